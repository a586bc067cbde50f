"""Handing a cached file to the user, without touching any file of theirs."""

import os
import shlex
import shutil
from collections.abc import Iterable
from dataclasses import asdict
from itertools import chain, count
from pathlib import Path

from modstore.fetch.content import digest
from modstore.fetch.model import Download, Fetched
from modstore.fetch.records import read_record, write_record
from modstore.notices import inform, notify
from modstore.output import replacing


def deliver(downloads: Iterable[Download], out: Path) -> list[Fetched]:
    """Each file is handed over as it arrives, so that a later failure does not lose it."""
    paths: dict[str, Path] = {}
    fetched = []
    for download in downloads:
        fetched.append(_copy(download, out))
        paths[download.name] = fetched[-1].path
        _announce(download, paths[download.name], [paths[name] for name in download.sheets])
    return fetched


def _copy(download: Download, out: Path) -> Fetched:
    path = _place(download, out)
    if path.name != download.name:
        notify(f"{out / download.name} is a different file, and is left as it is.")
    if not os.path.lexists(path):
        with replacing(path) as draft:
            shutil.copyfile(download.path, draft)
    record_path = path.with_name(f"{path.name}.source.json")
    if not os.path.lexists(record_path) or read_record(record_path):
        write_record(record_path, download.record)
    return Fetched(
        **asdict(download.record), path=path, kind=download.kind, from_cache=download.from_cache
    )


def _place(download: Download, out: Path) -> Path:
    """The first name that is free or already holds this content."""
    stem, _, extensions = download.name.partition(".")
    sha256 = download.record.sha256
    tags = chain(["", f"-{sha256[:8]}"], (f"-{sha256[:8]}-{number}" for number in count(2)))
    paths = (out / f"{stem}{tag}.{extensions}" for tag in tags)
    return next(path for path in paths if not os.path.lexists(path) or _holds(path, sha256))


def _holds(path: Path, sha256: str) -> bool:
    try:
        return path.is_file() and digest(path) == sha256
    except OSError:
        return False


def _announce(download: Download, path: Path, sheets: list[Path]) -> None:
    record = download.record
    release = f"release {record.release}" if record.release else "no release stated"
    origin = "cached" if download.from_cache else "downloaded"
    inform(f"{path}: {release}, {origin} on {record.downloaded_at[:10]}")
    if not download.kind:
        return
    command = ["modstore", "add", download.kind, str(path)]
    if len(sheets) > 1:  # Each platform's samples make a data set of their own.
        for name, sheet in zip(download.sheets, sheets, strict=True):
            options = ["--samples", str(sheet), "--name", name.partition("_")[0]]
            inform(f"  {shlex.join(command + options)}")
        return
    if sheets:
        command += ["--samples", str(sheets[0])]
    if path.name != download.name:
        # Under its usual name it becomes a new version in the store, not a second source.
        command += ["--name", download.name.partition(".")[0]]
    inform(f"  {shlex.join(command)}")
