"""Removing what people put around a table: titles, footnotes and empty columns."""

import numpy as np

from modstore.formats.tables.cells import Table, byte_offsets
from modstore.notices import count, inform

_LOOKED_AT = 60


def tidied(table: Table) -> Table:
    n_titles, n_notes = _n_titles(table), _n_footnotes(table)
    for number, place in ((n_titles, "above"), (n_notes, "below")):
        if number:
            inform(f"Skipped {count(number, 'line')} {place} the table in {table.file.label}.")
    table = table[n_titles : len(table) - n_notes]
    unseen = np.flatnonzero(~_filled(table[:_LOOKED_AT]).any(axis=0)).tolist()
    return table.without_columns([column for column in unseen if _is_empty(table, column)])


def _filled(table: Table) -> np.ndarray:
    """Rows x columns: whether a cell has anything in it."""
    width = int(table.widths.max(initial=1))
    return np.diff(byte_offsets(table.block(range(width)))).reshape(len(table), width) > 0


def _is_empty(table: Table, column: int) -> bool:
    return not np.diff(byte_offsets(table.column(column))).any()


def _n_titles(table: Table) -> int:
    filled = _filled(table[:_LOOKED_AT])
    n_filled, first = filled.sum(axis=1), filled.argmax(axis=1)
    full = n_filled.max()
    gaps = np.flatnonzero(np.diff(table.lines[:_LOOKED_AT]) > 1)
    for row in range(len(filled) - 1):
        # An upper header row of merged cells is sparse too, but it starts right of the names.
        is_header = n_filled[row] > 1 and first[row] > first[row + 1 :].min()
        is_sparse = n_filled[row] <= full / 2 and n_filled[row] < n_filled[row + 1 :].max()
        # A key and its value, set off from a narrow table by a blank line.
        is_apart = any(gap >= row and n_filled[row : gap + 1].max() <= 2 < full for gap in gaps[:3])
        if is_header or not (is_sparse or is_apart):
            return row
    return max(len(filled) - 1, 0)


def _n_footnotes(table: Table) -> int:
    """Lines of one cell after a blank line. Without that, one could be a row that was cut off."""
    last = table[-_LOOKED_AT:]
    n_filled = _filled(last).sum(axis=1)
    for start in (np.flatnonzero(np.diff(last.lines) > 1) + 1).tolist():
        if n_filled[start:].max() == 1 < n_filled[start - 1] and " " in "".join(last.row(start)):
            return len(last) - start
    return 0
