"""Matching the rows of a sample sheet to the columns of a table."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from modstore.formats.expression.geo_samples import Series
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
    _mention_omitted(columns, found)
    return list(filter(None, found))


def match_series(series: Series, columns: Sequence[str]) -> dict[int, str]:
    """The table's column for each sample of a GEO series that has one, by accession or title."""
    by_accession = [re.findall(r"GSM\d+|$", column.upper())[0] for column in columns]
    titles = series.titles or []
    found = max(
        _paired(series.accessions, by_accession, columns),
        _paired(list(map(_loosely, titles)), list(map(_loosely, columns)), columns),
        _paired(list(map(_as_r_spells, titles)), columns, columns),
        key=len,
    )
    if not found:
        raise series.header.error(
            0,
            f"no sample of this series ({examples(series.accessions)}) is a column of the "
            f"expression table ({examples(columns)})",
            "Head each column with its sample's GSM accession or title.",
        )
    # NCBI leaves the samples that align poorly out of its counts.
    if absent := [name for row, name in enumerate(series.accessions) if row not in found]:
        notify(f"The table lacks {count(len(absent), 'sample')} of the series: {examples(absent)}.")
    _mention_omitted(columns, list(found.values()))
    return found


def _paired(samples: list[str], keys: Sequence[str], columns: Sequence[str]) -> dict[int, str]:
    """A key that two samples or two columns share pairs nothing."""
    seen, column_of = Counter([*samples, *keys]), dict(zip(keys, columns, strict=True))
    return {
        row: column_of[key]
        for row, key in enumerate(samples)
        if key in column_of and seen[key] == 2
    }


def _mention_omitted(columns: Sequence[str], found: Sequence[str | None]) -> None:
    if omitted := [column for column in columns if column not in found]:
        notify(
            f"Left out {count(len(omitted), 'column')} that the sheet omits: {examples(omitted)}."
        )


def _loosely(name: str) -> str:
    return as_seen(name).casefold()


def _as_r_spells(name: str) -> str:
    """R turns punctuation in column names into dots, and puts X before a digit."""
    return re.sub(r"^(?=\d)", "X", re.sub(r"[^\w.]", ".", name))
