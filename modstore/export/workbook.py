"""An Excel workbook, in which text is always a text cell."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from modstore.errors import UsageError
from modstore.export.selected import rows_of

_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS = 1_048_576, 16_384, 32_767
_CUT = " … (cut short: Excel takes no more)"


def write_workbook(sheets: Mapping[str, pa.Table], path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    for name, table in sheets.items():
        if len(table) >= _MAX_ROWS or table.num_columns > _MAX_COLUMNS:
            raise UsageError(
                f"There are {len(table):,} rows of {name} in {table.num_columns:,} columns, and "
                f"Excel takes {_MAX_ROWS - 1:,} in {_MAX_COLUMNS:,}. Write .tsv or .parquet."
            )
    # An archive that fails on the disk is left open, and prints a traceback as Python ends.
    archive = BytesIO()
    with TemporaryDirectory(prefix=path.name, dir=path.parent) as scratch:
        book = Workbook(archive, {"constant_memory": True, "tmpdir": scratch})
        for name, table in sheets.items():
            _write_sheet(book, name, table)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError, which says why.
    path.write_bytes(archive.getbuffer())


def _write_sheet(book: Any, name: str, table: pa.Table) -> None:
    sheet = book.add_worksheet(name)
    # The text format keeps OCT1 from becoming a date even when someone edits the cell.
    text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
    for column, heading in enumerate(table.column_names):
        longest = max((len(str(cell)) for cell in table[heading][:200].to_pylist()), default=0)
        is_text = pa.types.is_string(table[heading].type)
        sheet.set_column(
            column, column, max(len(heading) + 3, min(longest + 1, 45 if is_text else 11))
        )
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.num_columns - 1)
    for row, cells in enumerate(rows_of(table)):
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                _write_text(sheet, row, column, cell, text if row else bold)
            elif cell is not None:
                sheet.write_number(row, column, cell)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text) > _MAX_CHARACTERS:
        text = text[: _MAX_CHARACTERS - len(_CUT)] + _CUT
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup, unless in pieces.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)
