"""What a GEO series matrix says of its samples, whether or not it holds their values."""

from dataclasses import dataclass

import numpy as np

from modstore.formats.expression.sheet import Sheet
from modstore.formats.files import InputFile
from modstore.formats.tables.table import Table, read_table

_BEGIN, _END = "!series_matrix_table_begin", "!series_matrix_table_end"
_TITLE = "sample title"


@dataclass(frozen=True)
class Series:
    """`header` is the table's line of accessions, and `body` its rows of values."""

    header: Table
    body: Table
    accessions: list[str]
    titles: list[str] | None
    characteristics: dict[str, list[str]]

    def sheet(self, rows: list[int]) -> Sheet:
        columns = ({_TITLE: self.titles} if self.titles else {}) | self.characteristics
        cells = [[column[row] for row in rows] for column in columns.values()]
        line = int(self.header.lines[0])
        return Sheet(list(columns), cells, self.header.file, np.full(len(rows), line), line)


def is_series_matrix(file: InputFile) -> bool:
    return file.is_text and file.text[:100].lstrip().startswith(("!Series_", "!Sample_"))


def read_series(file: InputFile) -> Series:
    # GEO does not escape quotes inside its descriptions, so they are only taken off the ends.
    table = read_table(file, delimiter="\t", quoted=False, tidy=False)
    labels = table.column(0).to_pylist()
    if _BEGIN not in labels or _END not in labels[labels.index(_BEGIN) :]:
        raise table.error(-1, f"there is no {_END}", "The file looks truncated: download it again.")
    begin = labels.index(_BEGIN)
    header, body = table[begin + 1 : begin + 2], table[begin + 2 : labels.index(_END, begin)]
    described = [(labels[row], _values(table, row)) for row in range(begin)]
    accessions = _values(header, 0) or dict(described).get("!Sample_geo_accession", [])
    described = [(label, cells) for label, cells in described if len(cells) == len(accessions)]
    titles = dict(described).get("!Sample_title")
    return Series(header, body, accessions, titles, _characteristics(described, len(accessions)))


def sheet_cells(file: InputFile) -> list[str]:
    """Whatever in a sample sheet, or in a series matrix given as one, may name a sample."""
    if is_series_matrix(file):
        series = read_series(file)
        return series.accessions + (series.titles or [])
    cells: list[str] = read_table(file).cells.to_pylist()
    return cells


def _values(table: Table, row: int) -> list[str]:
    return [cell.strip('"').strip() for cell in table.row(row)[1:]]


def _characteristics(
    described: list[tuple[str, list[str]]], n_samples: int
) -> dict[str, list[str]]:
    """Cells are `tag: value`, and one line may hold different tags for different samples."""
    fields: dict[str, list[str]] = {}
    for label, cells in described:
        if label.startswith("!Sample_characteristics_ch"):
            channel = "" if label.endswith("1") else " (channel 2)"
            for sample, cell in enumerate(cells):
                tag, colon, value = cell.partition(":")
                if colon:
                    fields.setdefault(tag.strip() + channel, [""] * n_samples)[sample] = (
                        value.strip()
                    )
    return fields
