"""Delimited text as rows of trimmed cells, each row with its line number."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.errors import InputError
from modstore.formats.files import InputFile
from modstore.model import Indices, Mask

_DELIMITERS = "\t;, "
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_ROWS = pa.large_list(pa.large_string())
_CELLS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Table:
    """Row `i` is `cells[starts[i] : starts[i] + widths[i]]`. Empty rows are gone."""

    file: InputFile
    cells: pa.Array
    starts: Indices
    widths: Indices
    lines: Indices
    delimiter: str

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Mask | Indices) -> Table:
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def row(self, index: int) -> list[str]:
        cells: list[str] = self.cells.slice(self.starts[index], self.widths[index]).to_pylist()
        return cells

    def column(self, index: int) -> pa.Array:
        """A column's cells, empty where a row is too short."""
        return self.block([index])

    def block(self, columns: Sequence[int]) -> pa.Array:
        """The cells of several columns, row after row."""
        offsets = np.asarray(columns)
        places = self.starts[:, None] + offsets
        places[self.widths[:, None] <= offsets] = len(self.cells) - 1
        return self.cells.take(places.ravel())

    @cached_property
    def usual_width(self) -> int:
        return int(np.bincount(self.widths).argmax()) if len(self) else 0

    def error(self, row: int, problem: str, remedy: str) -> InputError:
        return self.file.error(problem, remedy, int(self.lines[row]))

    def require(self, holds: Mask | pa.Array, problem: str, remedy: str) -> None:
        """Refuse the first row for which `holds` is false."""
        failures = np.flatnonzero(~np.asarray(holds))
        if len(failures):
            raise self.error(failures[0], problem, remedy)

    def require_width(self, width: int) -> None:
        """Refuse rows with fewer than `width` cells. If the last is one, the file was cut off."""
        short = np.flatnonzero(self.widths < width)
        if len(short):
            problem = f"the row has {self.widths[short[0]]} of {width} columns"
            if short[0] == len(self) - 1:
                remedy = "The file looks truncated: copy or download it again."
            else:
                remedy = "Complete the row, with empty cells for missing values."
            raise self.error(short[0], problem, remedy)


def read_table(
    file: InputFile, *, comment: str = "#", delimiter: str | None = None, quoted: bool = True
) -> Table:
    """Split a file into cells. Formats that have no quoting, such as GAF, pass `quoted=False`."""
    delimiter = delimiter or _find_delimiter(file.text, comment)
    chunks, lines = [], []
    for rows, numbers in _chunks(file, comment, delimiter, quoted):
        chunks.append(pa.array(rows, _ROWS))
        lines += numbers
    if not lines:
        raise file.error("there is nothing but comments", "Export or download it again.", 1)
    widths = np.concatenate([np.asarray(chunk.value_lengths()) for chunk in chunks])
    trimmed = [pc.utf8_trim_whitespace(chunk.flatten()) for chunk in chunks]
    # The empty cell at the end is what `block` gives for a cell that a row lacks.
    cells = pa.concat_arrays([*trimmed, pa.array([""], pa.large_string())])
    return Table(file, cells, np.cumsum(widths) - widths, widths, np.array(lines), delimiter)


def _chunks(
    file: InputFile, comment: str, delimiter: str, quoted: bool
) -> Iterator[tuple[list[list[str]], list[int]]]:
    """Yield rows and their line numbers a few at a time, since Python strings are large."""
    lines = ("" if line.startswith(comment) else line for line in text_lines(file.text))
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[list[str]] = []
    numbers: list[int] = []
    start = 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                rows.append(row)
                numbers.append(start)
            start = reader.line_num + 1
            if len(rows) * len(row) > _CELLS_AT_ONCE:
                yield rows, numbers
                rows, numbers = [], []
    except csv.Error as error:
        remedy = 'Close each quote ("), and double any quote inside a cell.'
        raise file.error(f"the row cannot be split into cells ({error})", remedy, start) from error
    yield rows, numbers


def text_lines(text: str) -> Iterator[str]:
    return (match[0] for match in _LINE.finditer(text))


def _find_delimiter(text: str, comment: str) -> str:
    """The first delimiter that most of the opening lines have."""
    content = (line for line in text_lines(text) if line.strip() and not line.startswith(comment))
    sample = [re.sub(r'"[^"]*"', "", line) for line in islice(content, 50)]
    having = Counter(mark for line in sample for mark in _DELIMITERS if mark in line)
    return next((mark for mark in _DELIMITERS if having[mark] > len(sample) / 2), "\t")


def header_key(header: str) -> str:
    """A column name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", header.casefold())


def find_column(header: Sequence[str], names: Sequence[str]) -> int | None:
    """The column with the first of `names` (as header keys) that the header has."""
    keys = [header_key(cell) for cell in header]
    return next((keys.index(name) for name in names if name in keys), None)


def split_cells(cells: pa.Array, separator: str = "|") -> pa.Array:
    """Each cell as a list of its trimmed parts, less the empty ones."""
    parts = pc.split_pattern(cells, separator)
    flat = pc.utf8_trim_whitespace(parts.flatten())
    is_kept = np.asarray(pc.not_equal(flat, ""))
    offsets = np.concatenate([[0], np.cumsum(is_kept)])[np.asarray(parts.offsets)]
    return pa.LargeListArray.from_arrays(offsets, flat.filter(is_kept))
