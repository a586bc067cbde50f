"""An Excel workbook, in which text is always a text cell."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from modstore.errors import UsageError
from modstore.export.selected import Selected, rows_of

_MAX_ROWS = 1_048_576


def write_xlsx(selected: Selected, path: Path) -> None:
    from xlsxwriter import Workbook

    sheets = {
        "modules": selected.modules,
        "genes": selected.genes,
        "terms": selected.related("export/terms"),
        "regulators": selected.related("export/regulators"),
        "motifs": selected.related("export/motifs"),
    }
    for name, table in sheets.items():
        if len(table) >= _MAX_ROWS:
            raise UsageError(
                f"There are {len(table):,} rows of {name}, and Excel takes {_MAX_ROWS:,}. "
                "Export fewer runs, or write .tsv or .parquet."
            )
    with path.open("wb") as file, Workbook(file, {"constant_memory": True}) as book:
        for name, table in sheets.items():
            _write_sheet(book, name, table)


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
                sheet.write_string(row, column, cell, text if row else bold)
            elif cell is not None:
                sheet.write_number(row, column, cell)
