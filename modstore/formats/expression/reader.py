"""Telling which format and layout an expression file has."""

from modstore.errors import InputError
from modstore.formats.expression.bulk import LARGE_BYTES, Bulk, opening, read_bulk
from modstore.formats.expression.by_sample import has_samples_as_rows, read_by_sample
from modstore.formats.expression.gct import is_gct, read_gct
from modstore.formats.expression.geo import read_series_matrix
from modstore.formats.expression.geo_samples import is_series_matrix
from modstore.formats.expression.header import Columns, read_columns
from modstore.formats.expression.long import long_columns, read_long
from modstore.formats.expression.measurements import Measurements
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sheet import describes_samples
from modstore.formats.expression.single_cell import read_anndata
from modstore.formats.expression.wide import (
    FLAG_HEADINGS,
    SYMBOLS_HEADING,
    find_gene_column,
    read_wide,
)
from modstore.formats.files import InputFile
from modstore.formats.tables.table import read_table
from modstore.notices import quiet


def read_expression(
    file: InputFile, options: DesignOptions, scale: str | None = None
) -> Measurements:
    if file.container in ("hdf5", "anndata"):
        return read_anndata(file, options, scale)
    if file.is_text and len(file.content) > LARGE_BYTES and (large := _in_bulk(file, options)):
        return read_wide(large[0], options, large[1])
    if file.is_text and is_gct(file):
        return read_gct(file, options)
    if is_series_matrix(file):
        return read_series_matrix(file, options)
    columns = read_columns(read_table(file))
    if found := long_columns(columns, options):
        return read_long(columns, *found, options)
    if has_samples_as_rows(columns, options):
        return read_by_sample(columns, options)
    return read_wide(columns, options)


def _in_bulk(file: InputFile, options: DesignOptions) -> tuple[Columns, Bulk] | None:
    """Read the file in bulk if its opening is that of a wide table."""
    start = opening(file)
    try:
        if is_gct(start) or is_series_matrix(start):
            return None
        with quiet():
            columns = read_columns(read_table(start))
            # The opening of a long table may not repeat a gene yet.
            may_be_long = (
                options.time
                or columns.is_numeric.sum() < 4
                or any(map(describes_samples, columns.headings))
            )
            if (
                may_be_long
                # Bulk reads no text but the names.
                or {*FLAG_HEADINGS, SYMBOLS_HEADING}.intersection(columns.keys[1:])
                or long_columns(columns, options)
                or has_samples_as_rows(columns, options)
            ):
                return None
            bulk = read_bulk(file, columns, find_gene_column(columns))
    except InputError:  # The whole file decides what is wrong, if anything is.
        return None
    return (columns, bulk) if bulk else None
