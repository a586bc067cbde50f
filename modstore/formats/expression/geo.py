"""A GEO series matrix. The design comes from the samples' characteristics, or else their titles."""

from modstore.formats.expression.geo_samples import read_series
from modstore.formats.expression.measurements import (
    Measurements,
    design_from_series,
    find_design,
    numbered,
    placed,
)
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sheet import with_attributes
from modstore.formats.files import InputFile
from modstore.formats.tables.numbers import read_numbers

_NO_VALUES = (
    "For sequencing, GEO keeps the counts in other files, which `modstore fetch geo` brings or "
    "points to. Add a table of counts, and give this file as --samples."
)


def read_series_matrix(file: InputFile, options: DesignOptions) -> Measurements:
    series = read_series(file)
    names, body = series.accessions, series.body
    if not len(body):
        raise series.header.error(0, "the series matrix has an empty table", _NO_VALUES)
    body.require_width(len(names) + 1)
    rows = list(range(len(names)))
    if options.sheet is None:
        design = design_from_series(series, rows, names, options)
    else:
        design = find_design(series.header, names, options)
        design = with_attributes(design, series.sheet(rows), numbered(names))
    chosen = placed(names, design)
    values = read_numbers(body, [1 + place for place in chosen.values()])
    genes = [label.strip('"') for label in body.column(0).to_pylist()]
    return Measurements("a GEO series matrix", genes, list(chosen), values, design)
