"""Reading a table from text, a workbook, Parquet or a DataFrame, and finding its columns."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.objects import HeldObject
from modstore.formats.tables.cells import Table
from modstore.formats.tables.delimited import split_text
from modstore.formats.tables.tidying import tidied
from modstore.formats.tables.typed import parquet_cells, typed_cells
from modstore.formats.tables.workbook import workbook_cells

__all__ = ["Table", "find_column", "header_key", "read_table", "split_cells"]


def read_table(
    file: InputFile,
    *,
    comment: str = "#",
    delimiter: str | None = None,
    quoted: bool = True,
    tidy: bool = True,
) -> Table:
    """Read rows of trimmed cells, less the empty rows.

    Formats that have no quoting pass `quoted=False`. Those whose columns are at fixed places pass
    `tidy=False`, which keeps titles and empty columns.
    """
    if file.container == "workbook":
        table = workbook_cells(file)
    elif file.container == "parquet":
        table = parquet_cells(file)
    elif isinstance(file, HeldObject) and file.container == "arrow":
        table = typed_cells(file, file.held)
    else:
        table = split_text(file, comment, delimiter, quoted, tidy)
    if not len(table):
        raise file.error(
            "there are only comments or empty cells", "Export or download it again.", 1
        )
    return tidied(table) if tidy else table


def header_key(header: str) -> str:
    """A column name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", header.casefold())


def find_column(header: Sequence[str], names: Sequence[str]) -> int | None:
    """The column with the first of `names` (as header keys) that the header has."""
    keys = [header_key(cell) for cell in header]
    return next((keys.index(name) for name in names if name in keys), None)


def split_cells(cells: pa.Array, separator: str = "|") -> pa.Array:
    """Each cell as a list of its trimmed parts, less the empty ones."""
    parts = pc.split_pattern(cells, separator)
    flat = pc.utf8_trim_whitespace(parts.flatten())
    is_kept = np.asarray(pc.not_equal(flat, ""))
    offsets = np.concatenate([[0], np.cumsum(is_kept)])[np.asarray(parts.offsets)]
    return pa.LargeListArray.from_arrays(offsets, flat.filter(is_kept))
