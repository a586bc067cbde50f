"""GCT 1.2 and 1.3. The second line gives the size, and 1.3 describes its samples."""

import re

import numpy as np

from modstore.formats.expression.measurements import Measurements, find_design, numbered, placed
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sheet import Sheet, with_attributes
from modstore.formats.files import InputFile
from modstore.formats.tables.numbers import read_numbers
from modstore.formats.tables.table import read_table

_MISSING = -666


def is_gct(file: InputFile) -> bool:
    return re.match(r"#1\.[23]\s", file.text) is not None


def read_gct(file: InputFile, options: DesignOptions) -> Measurements:
    table = read_table(file, comment="#1.", delimiter="\t", tidy=False)
    sizes = [int(cell) for cell in table.row(0) if re.fullmatch(r"[0-9]{1,9}", cell)]
    if len(sizes) not in (2, 4) or len(table) < 2 or not all(sizes[:2]):
        raise table.error(
            0, "the line does not give the table's size", "Export the GCT file again."
        )
    n_genes, n_samples, n_gene_fields, n_sample_fields = (
        sizes if len(sizes) == 4 else [*sizes, 1, 0]
    )
    first = 1 + n_gene_fields
    header, fields, body = table[1:2], table[2 : 2 + n_sample_fields], table[2 + n_sample_fields :]
    if len(body) != n_genes:
        problem = f"there are {len(body):,} genes, where line 2 says {n_genes:,}"
        raise table.error(
            -1, problem, "The file looks truncated or edited: get it again, or correct line 2."
        )
    table[1:].require_width(first + n_samples)
    names = header.row(0)[first:]
    if any(names[n_samples:]):
        raise header.error(
            0, f"there are more than the {n_samples:,} samples of line 2", "Correct line 2."
        )
    names = names[:n_samples]
    rows = [fields.row(index) for index in range(len(fields))]
    cells = [
        ["" if cell == str(_MISSING) else cell for cell in row[first : first + n_samples]]
        for row in rows
    ]
    line = int(header.lines[0])
    sheet = Sheet(
        [row[0] for row in rows], cells, file, np.full(n_samples, line), line, is_exhaustive=True
    )
    design = find_design(header, names, options, sheet if rows else None)
    design = with_attributes(design, sheet, numbered(names))
    chosen = placed(names, design)
    values = read_numbers(body, [first + place for place in chosen.values()])
    if len(sizes) == 4:
        values[values == _MISSING] = np.nan
    return Measurements(
        f"GCT {file.text[1:4]}", body.column(0).to_pylist(), list(chosen), values, design
    )
