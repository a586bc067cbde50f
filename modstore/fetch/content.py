"""Looking into a downloaded file: is it whole, is it what was asked for, and which release?"""

import gzip
import hashlib
import re
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader
from pathlib import Path

from modstore.fetch.model import DownloadError, Resource, TransientError, too_large
from modstore.notices import examples

_PIECE_BYTES = 1 << 20
_WEB_PAGE = re.compile(rb"\s*<(!doctype|html|head|body|\?xml)", re.IGNORECASE)
_DAMAGED = "the file is truncated or damaged"


def digest(path: Path, algorithm: str = "sha256") -> str:
    with path.open("rb") as stream:
        hasher = hashlib.file_digest(stream, lambda: hashlib.new(algorithm, usedforsecurity=False))
    return hasher.hexdigest()


def lines(path: Path) -> Iterator[bytes]:
    """Give each line, or the start of a very long one."""
    with _open(path) as stream:
        while line := (piece := stream.readline(_PIECE_BYTES)):
            while piece and not piece.endswith(b"\n"):
                piece = stream.readline(_PIECE_BYTES)
            yield line


def unpacked_opening(resource: Resource, body: BufferedReader) -> Iterator[bytes]:
    """The lines of a gzipped answer, up to the one at which the resource ends."""
    if not (start := body.peek(200)).startswith(b"\x1f"):
        raise _something_else(resource, start)
    try:
        with gzip.open(body) as stream:
            while (line := stream.readline(_PIECE_BYTES)) and not line.startswith(resource.until):
                yield line
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise TransientError(resource.url, _DAMAGED) from error


def verify(resource: Resource, path: Path) -> str | None:
    """Refuse anything but the whole resource. Return the release that it states."""
    start, end = _ends(resource, path)
    is_page = bool(_WEB_PAGE.match(start)) and not resource.name.endswith(".html")
    if is_page or not re.search(resource.opening, start, re.MULTILINE):
        raise _something_else(resource, start)
    if not re.search(resource.closing, end, re.MULTILINE):
        raise TransientError(resource.url, _DAMAGED)
    if resource.md5 and digest(path, "md5") != resource.md5:
        raise TransientError(resource.url, "the file does not have its published checksum")
    stated = resource.release_pattern and re.search(resource.release_pattern, start, re.MULTILINE)
    return stated[1].decode(errors="replace").strip()[:80] if stated else resource.release


def _open(path: Path) -> BufferedIOBase:
    with path.open("rb") as stream:
        is_gzipped = stream.read(2) == b"\x1f\x8b"
    return gzip.open(path) if is_gzipped else path.open("rb")


def _ends(resource: Resource, path: Path) -> tuple[bytes, bytes]:
    """Read to the end, where gzip checks its sum, and keep only the first and last pieces."""
    try:
        with _open(path) as stream:
            start = end = stream.read(_PIECE_BYTES)
            while (piece := stream.read(_PIECE_BYTES)) and stream.tell() <= resource.max_bytes:
                end = end[-1000:] + piece
            if stream.tell() > resource.max_bytes:
                raise too_large(resource)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise TransientError(resource.url, _DAMAGED) from error
    return start, end


def _something_else(resource: Resource, start: bytes) -> DownloadError:
    if not start:
        return TransientError(resource.url, "the answer is empty")
    words = " ".join(start[:200].decode(errors="replace").split())
    answer = "a web page" if _WEB_PAGE.match(start) else examples([words])
    remedy = "Open the address in a browser: the service may be down, or the network want a login."
    return DownloadError(resource.url, f"the answer is {answer}, not what was asked for", remedy)
