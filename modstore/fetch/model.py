"""What is asked of a service, what came back, and what can go wrong."""

from dataclasses import dataclass
from pathlib import Path

from modstore.errors import ModstoreError

MAX_BYTES = 2 << 30  # What the readers take.


@dataclass(frozen=True)
class Resource:
    """A file at a service, and how to tell that it has arrived whole.

    The patterns are searched for in the content, after any gzip: `opening` and `release_pattern`
    at its start, and `closing` at its end. With `until`, the file is gzipped, and only what comes
    before the first line with one of these starts is downloaded, and kept unpacked.
    """

    url: str
    name: str
    opening: bytes = b""
    closing: bytes = b""
    release_pattern: bytes | None = None
    release: str | None = None
    md5: str | None = None
    max_bytes: int = MAX_BYTES
    until: tuple[bytes, ...] = ()
    missing_statuses: tuple[int, ...] = (404, 410)
    if_missing: str = "The service may have moved it: download it in a browser instead."

    @property
    def is_gzipped(self) -> bool:
        return self.name.endswith(".gz") or bool(self.until)


@dataclass(frozen=True)
class Record:
    """Where a file came from, and which version it is. The time is in UTC, as ISO 8601."""

    url: str
    downloaded_at: str
    sha256: str
    release: str | None
    etag: str | None
    last_modified: str | None


@dataclass(frozen=True)
class Download:
    """A file in the cache. `kind` is what `modstore add` takes it as, if it is of any use there."""

    name: str
    path: Path
    record: Record
    from_cache: bool
    kind: str | None = None
    sheets: tuple[str, ...] = ()  # The names of the downloads that describe its samples.


@dataclass(frozen=True)
class Fetched(Record):
    """The user's copy of a file, with its record."""

    path: Path
    kind: str | None
    from_cache: bool


class DownloadError(ModstoreError):
    """A service did not give the file."""

    def __init__(self, url: str, problem: str, remedy: str = "Try again later.") -> None:
        super().__init__(url, problem, remedy)
        self.url, self.problem, self.remedy = url, problem, remedy

    def __str__(self) -> str:
        return f"{self.url}: {self.problem}. {self.remedy}"


class MissingError(DownloadError):
    """The service says that it has no such file."""


class TransientError(DownloadError):
    """Another attempt may succeed."""

    retry_after = 0.0


def too_large(resource: Resource) -> DownloadError:
    problem = f"the content is larger than the limit of {resource.max_bytes / 2**20:,g} MiB"
    return DownloadError(resource.url, problem, "Download it by hand and keep the part you need.")
