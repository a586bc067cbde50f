"""Finding every maximal bicluster, by splitting groups of genes one column at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from modstore.miners.ccc.discretise import N_SYMBOLS, Symbols
from modstore.model import Indices, Mask


@dataclass(frozen=True)
class Window:
    """The maximal biclusters over columns `start` to `stop`, exclusive."""

    start: int
    stop: int
    sizes: Indices
    examples: Indices  # One row of each bicluster.
    _groups: Indices
    _rows: Indices
    _group_of_row: Indices

    def members(self, chosen: Mask) -> list[Indices]:
        """The rows of the chosen biclusters."""
        if not chosen.any():
            return []
        is_wanted = np.isin(self._group_of_row, self._groups[chosen])
        order = np.argsort(self._group_of_row[is_wanted], kind="stable")
        return np.split(self._rows[is_wanted][order], np.cumsum(self.sizes[chosen])[:-1])


def maximal_biclusters(symbols: Symbols, min_rows: int = 2) -> Iterator[Window]:
    """Yield the biclusters that cannot grow left or right without losing a row."""
    columns = np.ascontiguousarray(symbols.T)
    for start in range(len(columns)):
        yield from _from_column(columns, start, min_rows)


def _from_column(columns: Symbols, start: int, min_rows: int) -> Iterator[Window]:
    rows = np.arange(columns.shape[1])
    group, n_groups = columns[start].astype(np.intp), N_SYMBOLS
    for stop in range(start + 1, len(columns) + 1):
        sizes = np.bincount(group, minlength=n_groups)
        is_alive = sizes >= min_rows
        if start:  # If a group extends left, so does every part of it.
            is_alive &= _disagree(group * N_SYMBOLS + columns[start - 1][rows], sizes)
        is_kept = is_alive[group]
        rows, group = rows[is_kept], (np.cumsum(is_alive) - 1)[group[is_kept]]
        if not len(rows):
            return
        sizes = sizes[is_alive]
        is_last = stop == len(columns)
        subgroup = group if is_last else group * N_SYMBOLS + columns[stop][rows]
        maximal = np.flatnonzero(sizes if is_last else _disagree(subgroup, sizes))
        examples = np.empty(len(sizes), np.intp)
        examples[group] = rows
        yield Window(start, stop, sizes[maximal], examples[maximal], maximal, rows, group)
        group, n_groups = subgroup, len(sizes) * N_SYMBOLS


def _disagree(subgroup: Indices, sizes: Indices) -> Mask:
    """Whether the rows of each group fall into more than one of its subgroups."""
    counts = np.bincount(subgroup, minlength=len(sizes) * N_SYMBOLS)
    is_split: Mask = np.logical_and.reduce([counts[s::N_SYMBOLS] < sizes for s in range(N_SYMBOLS)])
    return is_split
