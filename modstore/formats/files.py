"""Getting at a file's content, whether or not it is gzipped."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import ClassVar

from modstore.errors import InputError

MAX_BYTES = 1 << 30
MAX_ROWS = 50_000_000
GZIP_MARK, GZIP_ERRORS = b"\x1f\x8b", (EOFError, zlib.error, gzip.BadGzipFile)
_KEPT_BYTES = 64 << 20
_SIGNATURES = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1": "parquet",
    b"\x89HDF": "hdf5",
}


@dataclass(frozen=True)
class InputFile:
    """A file, or `data` that stands for one. `worksheet` and `decimal` settle ambiguities."""

    path: Path
    data: bytes | None = field(default=None, repr=False, compare=False)
    worksheet: str | None = None
    decimal: str | None = None
    max_bytes: ClassVar[int] = MAX_BYTES

    @property
    def label(self) -> str:
        """The file as messages name it."""
        return str(self.path)

    @property
    def is_on_disk(self) -> bool:
        return self.data is None

    @property
    def default_name(self) -> str:
        """The file's name, less `.gz` and one extension."""
        return self._unzipped_name.stem

    @property
    def extension(self) -> str:
        return self._unzipped_name.suffix.lower()

    @property
    def _unzipped_name(self) -> Path:
        return Path(self.path.stem if self.path.suffix.lower() == ".gz" else self.path.name)

    def error(self, problem: str, remedy: str, line: int | None = None) -> InputError:
        return InputError(self.label, problem, remedy, line)

    @cached_property
    def stored_bytes(self) -> bytes:
        """Read once, so that the hash is of the very bytes that are parsed."""
        if self.data is not None:
            return self.data
        with self.opened() as stream:
            return stream.read()

    @contextmanager
    def opened(self) -> Iterator[BufferedReader]:
        try:
            if self.path.stat().st_size > self.max_bytes:
                raise self.too_large()
            with self.path.open("rb") as stream:
                yield stream
        except OSError as error:
            problem = f"cannot be read ({error.strerror})"
            raise self.error(problem, "Check the path and its permissions.") from error

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.stored_bytes).hexdigest()

    def streamed_sha256(self) -> str:
        """The same, without keeping the file in memory."""
        with self.opened() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    @cached_property
    def content(self) -> bytes:
        return self._unzip() if self.stored_bytes.startswith(GZIP_MARK) else self.stored_bytes

    @property
    def container(self) -> str:
        """`workbook`, `parquet`, `hdf5` or `text`."""
        # A table may well begin with the gene PAR1; Parquet goes on in binary.
        is_gene = self.content.startswith(b"PAR1") and b"\0" not in self.content[:1000]
        return "text" if is_gene else _SIGNATURES.get(self.content[:4], "text")

    @property
    def is_text(self) -> bool:
        return self.container == "text"

    @cached_property
    def text(self) -> str:
        """The content as text, with every line ending as a newline."""
        from bs4 import UnicodeDammit

        text = UnicodeDammit(self.content, user_encodings=["utf-8", "cp1252"]).unicode_markup
        if not text or text.isspace():
            raise self.error("the file is empty", "Export or download it again.", 1)
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise self.error("this is not text", "Give a text file, plain or gzipped.", line)
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def _unzip(self) -> bytes:
        """Measure first, keeping little, so that a compression bomb cannot fill the memory."""
        size, lines, chunks = 0, 1, []
        try:
            with gzip.open(BytesIO(self.stored_bytes)) as stream:
                while chunk := stream.read1(1 << 20):
                    size, lines = size + len(chunk), lines + chunk.count(b"\n")
                    if size > MAX_BYTES:
                        raise self.too_large()
                    if lines > MAX_ROWS:
                        raise self.too_large(f"{MAX_ROWS:,} rows")
                    if size <= _KEPT_BYTES:
                        chunks.append(chunk)
        except GZIP_ERRORS as error:
            raise self.damaged(lines) from error
        if size <= _KEPT_BYTES:
            return b"".join(chunks)
        with gzip.open(BytesIO(self.stored_bytes)) as stream:
            return stream.read(size)

    def damaged(self, line: int | None = None) -> InputError:
        problem = "the gzip data is truncated or damaged"
        return self.error(problem, "Copy or download the file again.", line)

    def too_large(self, what: str | None = None) -> InputError:
        what = what or f"{self.max_bytes >> 30} GiB, unzipped"
        problem = f"the content is larger than the limit of {what}"
        return self.error(problem, "Keep only the organism or samples that you need.")
