"""A GEO series matrix. The design comes from the samples' characteristics, or else their titles."""

import numpy as np

from modstore.formats.expression.measurements import Measurements, find_design, numbered, placed
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sheet import Sheet, with_attributes
from modstore.formats.files import InputFile
from modstore.formats.tables.cells import Table
from modstore.formats.tables.numbers import read_numbers
from modstore.formats.tables.table import read_table

_BEGIN, _END = "!series_matrix_table_begin", "!series_matrix_table_end"


def is_series_matrix(file: InputFile) -> bool:
    return file.text[:100].lstrip().startswith(("!Series_", "!Sample_"))


def read_series_matrix(file: InputFile, options: DesignOptions) -> Measurements:
    # GEO does not escape quotes inside its descriptions, so they are only taken off the ends.
    table = read_table(file, delimiter="\t", quoted=False, tidy=False)
    labels = table.column(0).to_pylist()
    if _BEGIN not in labels or _END not in labels[labels.index(_BEGIN) :]:
        raise table.error(-1, f"there is no {_END}", "The file looks truncated: download it again.")
    begin = labels.index(_BEGIN)
    end = labels.index(_END, begin)
    header, body = table[begin + 1 : begin + 2], table[begin + 2 : end]
    if not len(body):
        remedy = "For sequencing, GEO keeps the values in supplementary files: give one of those."
        raise table.error(begin, "the series matrix has an empty table", remedy)
    names = _values(header, 0)
    body.require_width(len(names) + 1)
    described = [(labels[row], _values(table, row)) for row in range(begin)]
    described = [(label, cells) for label, cells in described if len(cells) == len(names)]
    fields = _characteristics(described, len(names))
    line = int(header.lines[0])
    titles = next((cells for label, cells in described if label == "!Sample_title"), None)
    columns = ({"sample title": titles} if titles else {}) | fields
    sheet = Sheet(list(columns), list(columns.values()), file, np.full(len(names), line), line)
    design = find_design(header, names, options, sheet if fields else None, titles)
    design = with_attributes(design, sheet, numbered(names))
    chosen = placed(names, design)
    values = read_numbers(body, [1 + place for place in chosen.values()])
    genes = [label.strip('"') for label in labels[begin + 2 : end]]
    return Measurements("a GEO series matrix", genes, list(chosen), values, design)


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
