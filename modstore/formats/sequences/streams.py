"""Files too large to hold, such as a genome, read line by line."""

import gzip
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from modstore.formats.files import GZIP_ERRORS, GZIP_MARK, InputFile

_LONGEST_LINE = 1 << 30


@dataclass(frozen=True)
class LargeFile(InputFile):
    max_bytes: ClassVar[int] = 16 << 30

    @cached_property
    def sha256(self) -> str:
        return self.streamed_sha256()

    def lines(self) -> Iterator[str]:
        with self.opened() as stream:
            content = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == GZIP_MARK else stream
            size = 0
            try:
                with io.TextIOWrapper(content, "utf-8-sig", errors="replace") as text:
                    while line := text.readline(_LONGEST_LINE):
                        if (size := size + len(line)) > self.max_bytes:
                            raise self.too_large()
                        if len(line) == _LONGEST_LINE:
                            raise self.too_large("1 GiB in one line")
                        yield line
            except GZIP_ERRORS as error:
                raise self.damaged() from error
