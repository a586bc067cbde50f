"""Cells as numbers."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.table import Table
from modstore.model import Floats
from modstore.notices import examples

_MISSING = ["", "NA", "N/A", "n/a", "na", "NaN", "nan", "NAN", "null", "NULL", "None", "#N/A"]
_NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"


def read_numbers(table: Table, columns: Sequence[int]) -> Floats:
    """Return the columns as a matrix, with NaN where a value is missing."""
    cells = table.block(columns)
    cells = pc.if_else(pc.is_in(cells, pa.array(_MISSING, cells.type)), None, cells)
    is_number = np.asarray(pc.match_substring_regex(cells, _NUMBER).fill_null(True))
    if not is_number.all():
        place = int(is_number.argmin())
        row, column = divmod(place, len(columns))
        raise table.error(
            row,
            f"{examples([cells[place]])} in column {columns[column] + 1} is not a number",
            "Correct it, or leave the cell empty if the value is missing.",
        )
    values: Floats = cells.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    return values.reshape(len(table), len(columns))
