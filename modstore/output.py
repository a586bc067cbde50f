"""Writing files and cells that people will open in other programs."""

import csv
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TextIO

from modstore.errors import UsageError

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write, which takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error


def write_files(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    for name, data in contents.items():
        with replacing(folder / name) as draft:
            draft.write_bytes(data)
    return [folder / name for name in contents]


def xml_text(text: str) -> str:
    """Replace the control characters that XML cannot hold, even escaped."""
    return _NOT_XML.sub("\ufffd", text)


def inert(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def write_delimited(file: TextIO, rows: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerows(map(inert, row) for row in rows)


def distinct_names(columns: list[str]) -> list[str]:
    """Number repeated column names, since an object holds each key once."""
    names: list[str] = []
    for column in columns:
        candidates = [column, *(f"{column}_{number}" for number in range(1, len(columns) + 1))]
        names.append(next(name for name in candidates if name not in names))
    return names


def as_json(value: object) -> object:
    """JSON has no NaN or infinity, and only one kind of number."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return value
