"""Files too large to hold, such as a genome, read line by line."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from modstore.formats.files import InputFile

_LONGEST_LINE = 1 << 30


@dataclass(frozen=True)
class LargeFile(InputFile):
    max_bytes: ClassVar[int] = 16 << 30

    @cached_property
    def sha256(self) -> str:
        with self.opened() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    def lines(self) -> Iterator[str]:
        with self.opened() as stream:
            content = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
            size = 0
            try:
                with io.TextIOWrapper(content, "utf-8-sig", errors="replace") as text:
                    while line := text.readline(_LONGEST_LINE):
                        if (size := size + len(line)) > self.max_bytes:
                            raise self.too_large()
                        if len(line) == _LONGEST_LINE:
                            raise self.too_large("1 GiB in one line")
                        yield line
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise self.damaged() from error
