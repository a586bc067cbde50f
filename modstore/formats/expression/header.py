"""The header of an expression table, and what its columns hold."""

from dataclasses import dataclass

import numpy as np

from modstore.formats.cells import Table
from modstore.formats.expression.times import parse_sample_name
from modstore.formats.numbers import holds_numbers
from modstore.formats.table import header_key
from modstore.model import Mask

GENE_HEADINGS = (
    *(
        "gene",
        "genes",
        "geneid",
        "genesymbol",
        "symbol",
        "genename",
        "ensemblgeneid",
        "orf",
        "yorf",
    ),
    *("locus", "probe", "probeid", "probeset", "idref", "feature", "featureid", "transcript"),
)
_CORNERS = {*GENE_HEADINGS, "id", "time", "timepoint", "timeh", "timemin", "replicate", "condition"}
SHAPE = "Give a table with a header, gene names in its first column and a column for each sample."


@dataclass(frozen=True)
class Columns:
    """A table whose rows are all as wide as its `headings`."""

    header: Table
    headings: list[str]
    body: Table
    is_numeric: Mask

    @property
    def keys(self) -> list[str]:
        return [header_key(heading) for heading in self.headings]


def read_columns(table: Table) -> Columns:
    headings, body = table.row(0), table[1:]
    if len(body) > 1 and _continues_header(table):
        headings, body = _joined(headings, table.row(1)), table[2:]
    if (
        len(body)
        and (body.widths[:-1] > len(headings)).all()
        and body.widths[0] == len(headings) + 1
    ):
        headings = ["", *headings]  # R leaves the row names without a heading.
    if len(headings) < 2:
        raise table.error(0, "this is not an expression table: it has one column", SHAPE)
    if not len(body):
        raise table.error(0, "there is a header but no genes", "Export the table again.")
    body.require_width(len(headings))
    body.require(body.widths == len(headings), "the row has more columns than the header", SHAPE)
    return Columns(table[:1], headings, body, holds_numbers(body, range(len(headings))))


def _continues_header(table: Table) -> bool:
    """Whether row 2 holds times, replicates or units, rather than the first gene."""
    first, second = table.row(0), table.row(1)
    columns = range(1, len(second))
    is_numeric, is_filled = holds_numbers(table[1:2], columns), np.array(second[1:], object) != ""
    is_text = (
        is_filled.any()
        and not is_numeric[is_filled].any()
        and holds_numbers(table[2:], columns).any()
    )
    if is_text:
        return True
    is_label = header_key(second[0]) in _CORNERS or not second[0]
    return (
        is_label
        and not all(map(parse_sample_name, first[1:]))
        and all(map(parse_sample_name, second[1:]))
    )


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """One heading from two rows. A merged cell has its text in its first column only."""
    upper = [*upper, *[""] * (len(lower) - len(upper))]
    lower = [*lower, *[""] * (len(upper) - len(lower))]
    filled = upper[1:2]
    for cell in upper[2:]:
        filled.append(cell or filled[-1])
    times = [parse_sample_name(cell) for cell in filled]
    if len(set(lower[1:])) == 1 and all(time and time.time.unit for time in times):
        return upper  # The lower row is the unit of the values.
    if (
        len(set(filled)) == len(filled)
        and not any(times)
        and all(map(parse_sample_name, lower[1:]))
    ):
        return lower  # The upper row has the samples' ids.
    return [
        lower[0] or upper[0],
        *(f"{a} {b}".strip() for a, b in zip(filled, lower[1:], strict=True)),
    ]
