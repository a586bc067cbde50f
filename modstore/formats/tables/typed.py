"""Tables whose columns have types, from Parquet or a DataFrame. Their numbers stay numbers."""

import re
from collections.abc import Sequence
from io import BytesIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import MAX_BYTES, InputFile
from modstore.formats.tables.cells import Table, require_size
from modstore.formats.tables.workbook import DAMAGED
from modstore.model import Floats, Indices, Mask

_EXACT_BELOW = 2**53  # A float holds every smaller whole number.


class TypedCells:
    """Serves as a `Table`'s cells, and spells a number only when it is asked for as text.

    Row 0 is the header. `slots` has each column's place among the numbers, or among the texts.
    """

    def __init__(self, table: pa.Table) -> None:
        self.height, self.width = len(table) + 1, table.num_columns
        self.is_numeric = np.array([_holds_floats(column) for column in table.columns], bool)
        self.slots = np.where(
            self.is_numeric, self.is_numeric.cumsum(), (~self.is_numeric).cumsum()
        )
        self.slots -= 1
        self.values = np.empty((self.is_numeric.sum(), len(table)))
        self.is_filled = np.zeros(self.height, bool)
        self.is_filled[0] = any(name.strip() for name in table.column_names)
        texts = [_trimmed(pa.array(table.column_names, pa.large_string()))]
        for index, column in enumerate(table.columns):
            if self.is_numeric[index]:
                self.values[self.slots[index]] = _floats(column)
            else:
                texts.append(_trimmed(column.cast(pa.large_string()).combine_chunks()))
                self.is_filled[1:] |= np.asarray(pc.not_equal(texts[-1], ""))
        self.is_filled[1:] |= ~np.isnan(self.values).all(axis=0)
        self.texts = pa.concat_arrays([*texts, pa.array([""], pa.large_string())])

    def __len__(self) -> int:
        return self.height * self.width + 1

    def to_pylist(self) -> list[str]:
        return self.take(np.arange(len(self))).to_pylist()

    def take(self, places: Indices) -> pa.Array:
        rows, columns = np.divmod(places, self.width)
        is_body = (rows > 0) & (rows < self.height)
        is_number = is_body & self.is_numeric[columns]
        slots = self.slots[columns]
        in_texts = np.select(
            [rows == 0, is_body & ~is_number],
            [columns, self.width + slots * (self.height - 1) + rows - 1],
            len(self.texts) - 1,
        )
        numbers = self.values[slots[is_number], rows[is_number] - 1]
        return pc.replace_with_mask(self.texts.take(in_texts), is_number, _spelled(numbers))


def stored_numbers(table: Table, columns: Sequence[int]) -> Floats | None:
    """A copy of these columns, if they are all held as numbers."""
    cells, wanted = table.cells, table.offsets.take(np.asarray(columns, np.intp), mode="clip")
    if not isinstance(cells, TypedCells) or not cells.is_numeric[wanted].all():
        return None
    rows = table.starts // cells.width - 1
    if (rows < 0).any() or (table.widths <= max(columns, default=0)).any():
        return None
    return np.ascontiguousarray(cells.values[cells.slots[wanted], rows[:, None]])


def typed_cells(file: InputFile, table: pa.Table) -> Table:
    """Line 1 is the header, as it would be in a CSV file."""
    require_size(file, len(table), table.num_columns, len(table) * table.num_columns)
    cells = TypedCells(table)
    rows = np.flatnonzero(cells.is_filled)
    widths = np.full(len(rows), cells.width)
    return Table(file, cells, rows * cells.width, widths, rows + 1, "\t", np.arange(cells.width))


def parquet_cells(file: InputFile) -> Table:
    """A pandas index comes first, as it would in a CSV file."""
    import pyarrow.parquet as pq

    try:
        source = pq.ParquetFile(BytesIO(file.content))
        size = source.metadata
        require_size(file, size.num_rows, size.num_columns, size.num_rows * size.num_columns)
        n_bytes = sum(size.row_group(i).total_byte_size for i in range(size.num_row_groups))
        if n_bytes > 2 * MAX_BYTES:
            raise file.too_large()
        table = source.read()
        index = (table.schema.pandas_metadata or {}).get("index_columns", [])
        stored = table.column_names
        order = sorted(range(len(stored)), key=lambda place: stored[place] not in index)
        header = [re.sub(r"^__index_level_\d+__$", "", stored[place]) for place in order]
        return typed_cells(file, table.select(order).rename_columns(header))
    except (pa.ArrowException, OSError, KeyError, ValueError) as error:
        raise file.error(f"this is not a readable Parquet table ({error})", DAMAGED, 1) from error


def _holds_floats(column: pa.ChunkedArray) -> bool:
    if pa.types.is_integer(column.type):  # Longer numbers are ids, and must keep every digit.
        return not (np.abs(_floats(column)) >= _EXACT_BELOW).any()
    return pa.types.is_floating(column.type)


def _floats(column: pa.ChunkedArray) -> Floats:
    if column.type == pa.float32():
        # Widening would make 0.10000000149 of what a CSV file of the same table has as 0.1.
        column = column.cast(pa.string())
    return column.cast(pa.float64(), safe=False).to_numpy()


def _trimmed(texts: pa.Array) -> pa.Array:
    return pc.utf8_trim_whitespace(texts.fill_null(""))


def _spelled(numbers: Floats) -> pa.Array:
    """Whole numbers are written in full, since they may be ids."""
    texts = pa.array(numbers, from_pandas=True).cast(pa.large_string()).fill_null("")
    is_whole: Mask = (numbers == np.trunc(numbers)) & (np.abs(numbers) < _EXACT_BELOW)
    whole = pa.array(numbers[is_whole].astype(np.int64)).cast(pa.large_string())
    return pc.replace_with_mask(texts, is_whole, whole)
