"""Matching the rows of a sample sheet to the columns of a table."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from modstore.formats.expression.sheet import Sheet
from modstore.formats.expression.times import as_seen
from modstore.notices import count, examples, notify


def match_samples(sheet: Sheet, columns: Sequence[str]) -> list[str]:
    """Return the table's column for each row of the sheet."""
    known, times_seen = set(columns), Counter(_loosely(column) for column in columns)
    folded = {_loosely(name): name for name in columns if times_seen[_loosely(name)] == 1}

    def find(cell: str) -> str | None:
        exact = next((name for name in (cell, _as_r_spells(cell)) if name in known), None)
        return exact or folded.get(_loosely(cell))

    # The column of sample names is the one that names the most of the table's.
    cells = max(sheet.cells, key=lambda cells: len(set(filter(None, map(find, cells)))))
    found = [find(cell) for cell in cells]
    if absent := [row for row, name in enumerate(found) if name is None]:
        unclaimed = [column for column in columns if column not in found] or columns
        nearest = get_close_matches(cells[absent[0]], unclaimed, n=3, cutoff=0)
        others = f", nor for {count(len(absent) - 1, 'later row')}" if len(absent) > 1 else ""
        raise sheet.row_error(
            absent[0],
            f"the expression table has no column {examples([cells[absent[0]]])}{others}",
            f"The nearest are {examples(nearest)}. Correct the name, or delete the row.",
        )
    if omitted := [column for column in columns if column not in found]:
        notify(
            f"Left out {count(len(omitted), 'column')} that the sheet omits: {examples(omitted)}."
        )
    return list(filter(None, found))


def _loosely(name: str) -> str:
    return as_seen(name).casefold()


def _as_r_spells(name: str) -> str:
    """R turns punctuation in column names into dots, and puts X before a digit."""
    return re.sub(r"^(?=\d)", "X", re.sub(r"[^\w.]", ".", name))
