"""The header of an expression table, and what its columns hold."""

import re
from dataclasses import dataclass

import numpy as np

from modstore.formats.expression.sample_names.mentions import Strength, likely_time
from modstore.formats.tables.cells import Table
from modstore.formats.tables.numbers import holds_numbers
from modstore.formats.tables.table import header_key
from modstore.model import Mask
from modstore.notices import examples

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
_LABEL = re.compile(
    r"\D*(gene|probe|symbol|name|time|protein|transcript|feature|spot|accession|hour|minute|day)\D*"
    r"|\D*ids?|unnamed0|"
)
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


def require_header(columns: Columns) -> None:
    """Refuse a table whose first row is a gene's. Times may be bare numbers too."""
    corner, numeric = columns.headings[0], np.flatnonzero(columns.is_numeric[1:]) + 1
    if columns.keys[0] in _CORNERS or _LABEL.fullmatch(columns.keys[0]) or not len(numeric):
        return
    if not holds_numbers(columns.header, numeric.tolist()).all():
        return
    cells = [columns.headings[index] for index in numeric]
    times = [float(cell) for cell in cells if re.fullmatch(r"-?\d+(\.\d+)?", cell)]
    distinct = list(dict.fromkeys(times))
    is_in_order = len(times) == len(cells) and len(distinct) > 1 and distinct == sorted(distinct)
    names = columns.body[:1000].column(0).to_pylist()
    if not is_in_order or 0 not in times or _shape(corner) in map(_shape, names):
        problem = f"there is no header: the first row looks like the values of {examples([corner])}"
        remedy = (
            "Add a row that names the samples. If this is that row, head its first column gene."
        )
        raise columns.header.error(0, problem, remedy)


def _shape(name: str) -> str:
    """What names of one kind share: `A0A` for both YAL001C and YBR12W."""
    return re.sub(r"\d+", "0", re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", name)))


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
    return is_label and not all(map(likely_time, first[1:])) and all(map(likely_time, second[1:]))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """One heading from two rows. A merged cell has its text in its first column only."""
    upper = [*upper, *[""] * (len(lower) - len(upper))]
    lower = [*lower, *[""] * (len(upper) - len(lower))]
    filled = upper[1:2]
    for cell in upper[2:]:
        filled.append(cell or filled[-1])
    times = [likely_time(cell) for cell in filled]
    if len(set(lower[1:])) == 1 and all(time and time.strength > Strength.NUMBER for time in times):
        return upper  # The lower row is the unit of the values.
    if len(set(filled)) == len(filled) and not any(times) and all(map(likely_time, lower[1:])):
        return lower  # The upper row has the samples' ids.
    return [
        lower[0] or upper[0],
        *(f"{a} {b}".strip() for a, b in zip(filled, lower[1:], strict=True)),
    ]
