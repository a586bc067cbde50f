"""Rows of text cells, each row with its line number, whatever kind of file they came from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from modstore.errors import InputError
from modstore.formats.files import MAX_ROWS, InputFile
from modstore.model import Indices, Mask

MAX_CELLS = 200_000_000
MAX_COLUMNS = 500_000


@dataclass(frozen=True)
class Table:
    """Cell `j` of row `i` is `cells[starts[i] + offsets[j]]`. The last of `cells` is empty."""

    file: InputFile
    cells: pa.Array
    starts: Indices
    widths: Indices
    lines: Indices
    delimiter: str
    offsets: Indices

    @classmethod
    def of(
        cls, file: InputFile, cells: pa.Array, widths: Indices, lines: Indices, delimiter: str
    ) -> Table:
        """Make a table of trimmed cells, row after row, leaving out the empty rows."""
        require_size(file, len(widths), int(widths.max(initial=0)), len(cells))
        if not len(cells) or cells[-1].as_py():
            cells = pa.concat_arrays([cells, pa.array([""], cells.type)])
        starts = np.cumsum(widths, dtype=np.intp) - widths
        ends = byte_offsets(cells)
        table = cls(file, cells, starts, widths, lines, delimiter, np.arange(widths.max(initial=1)))
        return table[ends[starts + widths] > ends[starts]]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Mask | Indices) -> Table:
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def without_columns(self, columns: Sequence[int]) -> Table:
        widths = self.widths - np.searchsorted(sorted(columns), self.widths)
        return replace(self, offsets=np.delete(self.offsets, columns), widths=widths)

    def row(self, index: int) -> list[str]:
        cells: list[str] = self.cells.take(
            self.starts[index] + self.offsets[: self.widths[index]]
        ).to_pylist()
        return cells

    def column(self, index: int) -> pa.Array:
        """A column's cells, empty where a row is too short."""
        return self.block([index])

    def block(self, columns: Sequence[int]) -> pa.Array:
        """The cells of several columns, row after row."""
        wanted = np.asarray(columns, np.intp)
        places = self.starts[:, None] + self.offsets.take(wanted, mode="clip")
        places[self.widths[:, None] <= wanted] = len(self.cells) - 1
        return self.cells.take(places.ravel())

    @cached_property
    def usual_width(self) -> int:
        """The commonest width; of several, the widest."""
        counts = np.bincount(self.widths, minlength=1)
        return len(counts) - 1 - int(counts[::-1].argmax())

    def error(self, row: int, problem: str, remedy: str) -> InputError:
        return self.file.error(problem, remedy, int(self.lines[row]))

    def require(self, holds: Mask | pa.Array, problem: str, remedy: str) -> None:
        """Refuse the first row for which `holds` is false."""
        failures = np.flatnonzero(~np.asarray(holds, bool))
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


def require_size(file: InputFile, n_rows: int, n_columns: int, n_cells: int) -> None:
    limits = {
        "rows": (n_rows, MAX_ROWS),
        "columns": (n_columns, MAX_COLUMNS),
        "cells": (n_cells, MAX_CELLS),
    }
    for what, (number, limit) in limits.items():
        if number > limit:
            raise file.too_large(f"{limit:,} {what}")


def byte_offsets(cells: pa.Array) -> Indices:
    """Where each cell of a large-string array starts, and the last one ends."""
    return np.frombuffer(cells.buffers()[1], np.int64)[cells.offset : cells.offset + len(cells) + 1]
