"""The user's cache: a folder for each address, with a record and the content that it names.

Content is filed under its hash, and the record is replaced last. So a crash, or another fetch at
the same time, cannot pair a record with the wrong content.
"""

import hashlib
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from modstore.errors import UsageError
from modstore.fetch.client import Client
from modstore.fetch.content import digest
from modstore.fetch.model import Download, DownloadError, Record, Resource, TransientError
from modstore.fetch.records import read_record, write_record
from modstore.notices import notify

_RECORD = "record.json"
_FRESH_FOR = timedelta(days=1)


class Cache:
    def __init__(self, client: Client, refresh: bool) -> None:
        self._client, self._refresh = client, refresh
        chosen = os.environ.get("MODSTORE_CACHE")
        self._root = Path(chosen) if chosen else user_cache_path("modstore", appauthor=False)
        # One round of retries is enough for a service, however many files a series has.
        self._outages: dict[str, TransientError] = {}

    def get(self, resource: Resource, kind: str | None = None) -> Download:
        known = self._usable(resource)
        if known and _is_fresh(resource, known):
            record = known
        else:
            record = self._update_or_keep(resource, known)
        path = self._folder(resource) / record.sha256
        return Download(resource.name, path, record, record is known, kind)

    def holds(self, resource: Resource) -> bool:
        return self._usable(resource) is not None

    def _folder(self, resource: Resource) -> Path:
        key = hashlib.sha256(resource.url.encode(errors="replace")).hexdigest()[:16]
        return self._root / f"{resource.name}-{key}"

    def _usable(self, resource: Resource) -> Record | None:
        folder = self._folder(resource)
        record = None if self._refresh else read_record(folder / _RECORD)
        try:
            return record if record and digest(folder / record.sha256) == record.sha256 else None
        except OSError:
            return None

    def _update_or_keep(self, resource: Resource, known: Record | None) -> Record:
        host = resource.url.split("/")[2]
        failure: DownloadError | None = self._outages.get(host)
        if failure is None:
            try:
                return self._update(resource, known)
            except DownloadError as error:
                failure = error
        if isinstance(failure, TransientError):
            self._outages[host] = failure
        if known is None:
            raise failure
        notify(
            f"{resource.url} could not be checked: {failure.problem}. "
            f"Using the copy cached on {known.downloaded_at[:10]}."
        )
        return known

    def _update(self, resource: Resource, known: Record | None) -> Record:
        try:
            self._root.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=self._root, prefix=".") as scratch:
                draft = Path(scratch) / "draft"
                record = self._client.download(resource, draft, known)
                if record is not known:
                    _keep(self._folder(resource), draft, record)
                return record
        except OSError as error:
            raise UsageError(
                f"The cache {self._root} cannot be written: {error.strerror or error}. "
                "Name another folder in MODSTORE_CACHE."
            ) from error


def _is_fresh(resource: Resource, known: Record) -> bool:
    """Whether to spare the service: the file cannot change, or to ask is to download it again."""
    if resource.md5:
        return True
    age = datetime.now(UTC) - datetime.fromisoformat(known.downloaded_at)
    return not (known.etag or known.last_modified) and age < _FRESH_FOR


def _keep(folder: Path, draft: Path, record: Record) -> None:
    folder.mkdir(exist_ok=True)
    previous = read_record(folder / _RECORD)
    draft.replace(folder / record.sha256)
    write_record(folder / _RECORD, record)
    if previous and previous.sha256 != record.sha256:
        (folder / previous.sha256).unlink(missing_ok=True)
