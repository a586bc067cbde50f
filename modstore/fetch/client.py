"""One download over HTTP, with its retries."""

from datetime import UTC, datetime
from http import HTTPStatus
from io import BufferedReader
from pathlib import Path
from time import sleep
from typing import Self

import requests
import urllib3
from tqdm import tqdm

from modstore.errors import UsageError
from modstore.fetch.content import digest, unpacked_opening, verify
from modstore.fetch.model import (
    DownloadError,
    MissingError,
    Record,
    Resource,
    TransientError,
    too_large,
)
from modstore.notices import inform
from modstore.version import __version__

_PAUSES = (1.0, 2.0, 4.0)
_LONGEST_PAUSE = 60.0
_LONGEST_TIMEOUT = 3600.0
_TRANSIENT_STATUSES = {408, 429, 500, 502, 503, 504}
_CHUNK_BYTES = 1 << 16
_NETWORK_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError)


class Client:
    def __init__(self, timeout: float) -> None:
        if not 0 < timeout <= _LONGEST_TIMEOUT:
            raise UsageError(f"Give a timeout above 0 and up to {_LONGEST_TIMEOUT:g} seconds.")
        self._timeout = timeout
        self._session = requests.Session()
        # GO refuses urllib's default.
        self._session.headers["User-Agent"] = f"modstore/{__version__}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def download(self, resource: Resource, draft: Path, known: Record | None) -> Record:
        """Write the resource to `draft`, or return `known` itself if that is still current."""
        # urllib3's own retries end with the headers, and so miss a body that breaks off.
        for pause in _PAUSES:
            try:
                return self._attempt(resource, draft, known)
            except TransientError as error:
                if error.retry_after > _LONGEST_PAUSE:
                    raise
                seconds = max(pause, error.retry_after)
                inform(f"{resource.url}: {error.problem}. Trying again in {seconds:.0f} s.")
                sleep(seconds)
        return self._attempt(resource, draft, known)

    def _attempt(self, resource: Resource, draft: Path, known: Record | None) -> Record:
        try:
            with self._request(resource, known) as response:
                if known and response.status_code == HTTPStatus.NOT_MODIFIED:
                    return known
                if response.status_code != HTTPStatus.OK:
                    raise _refusal(resource, response)
                (_save_opening if resource.until else _save)(resource, response, draft)
        except _NETWORK_ERRORS as error:
            raise _failure(resource.url, error, self._timeout) from error
        return Record(
            url=resource.url,
            downloaded_at=datetime.now(UTC).isoformat(timespec="seconds"),
            release=verify(resource, draft),
            sha256=digest(draft),
            etag=response.headers.get("ETag"),
            last_modified=response.headers.get("Last-Modified"),
        )

    def _request(self, resource: Resource, known: Record | None) -> requests.Response:
        url, headers = resource.url, _headers(resource, known)
        try:
            return self._session.get(url, headers=headers, stream=True, timeout=self._timeout)
        except (OSError, ValueError) as error:  # Not all that requests raises is of its own class.
            raise _failure(url, error, self._timeout) from error


def _headers(resource: Resource, known: Record | None) -> dict[str, str]:
    headers = {
        "Accept-Encoding": "identity" if resource.is_gzipped else "gzip",
        "If-None-Match": known.etag if known else None,
        "If-Modified-Since": known.last_modified if known else None,
    }
    return {name: value for name, value in headers.items() if value}


def _save(resource: Resource, response: requests.Response, draft: Path) -> None:
    length = response.raw.length_remaining
    if length and length > resource.max_bytes:
        raise too_large(resource)
    # Some servers call a .gz file's own compression an encoding. It must stay as it is.
    chunks = response.raw.stream(_CHUNK_BYTES, decode_content=not resource.is_gzipped)
    bar = tqdm(
        desc=resource.name, total=length, unit="B", unit_scale=True, leave=False, disable=None
    )
    with bar, draft.open("wb") as stream:
        for chunk in chunks:
            stream.write(chunk)
            if stream.tell() > resource.max_bytes:
                raise too_large(resource)
            # The length counts bytes as they are sent, before any decoding.
            bar.update(response.raw.tell() - bar.n if length else len(chunk))


def _save_opening(resource: Resource, response: requests.Response, draft: Path) -> None:
    # GzipFile reads on after the body's end, which must give no bytes and not an error.
    response.raw.auto_close = False
    with draft.open("wb") as stream:
        for line in unpacked_opening(resource, BufferedReader(response.raw)):
            stream.write(line)
            if stream.tell() > resource.max_bytes:
                raise too_large(resource)


def _refusal(resource: Resource, response: requests.Response) -> DownloadError:
    status = response.status_code
    if status in resource.missing_statuses:
        return MissingError(resource.url, f"there is no such file ({status})", resource.if_missing)
    problem = f"the service answered {status} {response.reason}".strip()
    if status not in _TRANSIENT_STATUSES:
        return DownloadError(resource.url, problem, "Try the address in a browser.")
    seconds = _retry_after(response)
    wish = f" and asks for a pause of {seconds:,.0f} s" if seconds else ""
    error = TransientError(resource.url, problem + wish)
    error.retry_after = seconds
    return error


def _retry_after(response: requests.Response) -> float:
    try:
        return urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return 0


def _failure(url: str, error: Exception, timeout: float) -> DownloadError:
    if isinstance(error, requests.exceptions.SSLError):
        remedy = "If your network has its own certificate, name it in REQUESTS_CA_BUNDLE."
        return DownloadError(url, "no secure connection could be made", remedy)
    if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
        remedy = "Try again later, or with a longer --timeout."
        return TransientError(url, f"the service was silent for {timeout:g} s", remedy)
    if isinstance(error, requests.ConnectionError):
        remedy = "Check your connection, and HTTPS_PROXY if your network needs a proxy."
        return TransientError(url, "the service cannot be reached", remedy)
    if isinstance(error, ValueError | requests.TooManyRedirects):
        return DownloadError(url, "the address leads nowhere", "Try it in a browser.")
    if isinstance(error, _NETWORK_ERRORS):
        return TransientError(url, "the download broke off")
    return DownloadError(url, str(error), "Check REQUESTS_CA_BUNDLE.")
