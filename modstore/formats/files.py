"""Getting at a file's content, whether or not it is gzipped."""

import gzip
import hashlib
import zlib
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path

from bs4 import UnicodeDammit

from modstore.errors import InputError

MAX_BYTES = 2 << 30
_CHUNK_BYTES = 32 << 20


@dataclass(frozen=True)
class InputFile:
    path: Path

    @property
    def label(self) -> str:
        """The file as messages name it."""
        return str(self.path)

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
        try:
            if self.path.stat().st_size > MAX_BYTES:
                raise self._too_large()
            return self.path.read_bytes()
        except OSError as error:
            problem = f"cannot be read ({error.strerror})"
            raise self.error(problem, "Check the path and its permissions.") from error

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.stored_bytes).hexdigest()

    def content(self) -> bytes:
        return self._unzip() if self.stored_bytes.startswith(b"\x1f\x8b") else self.stored_bytes

    @cached_property
    def text(self) -> str:
        """The content as text, with every line ending as a newline."""
        text = UnicodeDammit(self.content(), user_encodings=["utf-8", "cp1252"]).unicode_markup
        if not text or text.isspace():
            raise self.error("the file is empty", "Export or download it again.", 1)
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise self.error("this is not text", "Give a text file, plain or gzipped.", line)
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def _unzip(self) -> bytes:
        """Measure first, keeping nothing, so that a compression bomb cannot fill the memory."""
        size, lines, last = 0, 1, b""
        try:
            with gzip.open(BytesIO(self.stored_bytes)) as stream:
                while chunk := stream.read1(_CHUNK_BYTES):
                    size, lines, last = size + len(chunk), lines + chunk.count(b"\n"), chunk
                    if size > MAX_BYTES:
                        raise self._too_large()
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            problem = "the gzip data is truncated or damaged"
            raise self.error(problem, "Copy or download the file again.", lines) from error
        return last if size == len(last) else gzip.decompress(self.stored_bytes)

    def _too_large(self) -> InputError:
        problem = f"the content is larger than the limit of {MAX_BYTES >> 30} GiB"
        return self.error(problem, "Keep only the organism or samples that you need.")
