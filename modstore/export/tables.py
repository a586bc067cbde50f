"""One table as a file."""

from pathlib import Path

import pyarrow as pa

from modstore.export.selected import rows_of
from modstore.export.workbook import write_workbook
from modstore.output import write_delimited

TABLE_FORMATS = (".tsv", ".csv", ".xlsx", ".parquet")


def write_table(table: pa.Table, name: str, extension: str, path: Path) -> None:
    """`name` is that of the sheet, in a workbook."""
    if extension == ".xlsx":
        write_workbook({name: table}, path)
    elif extension == ".parquet":
        import pyarrow.parquet as pq

        with path.open("wb") as binary:  # Python's own errors say plainly that a disk is full.
            pq.write_table(table, binary)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            write_delimited(file, rows_of(table), "\t" if extension == ".tsv" else ",")
