"""Paths and Python objects as input files. An object becomes the bytes of a format that is read."""

import os
from io import BytesIO
from pathlib import Path
from typing import Any

from modstore.errors import UsageError, unknown
from modstore.formats.files import InputFile


def as_file(source: Any, worksheet: str | None = None, decimal: str | None = None) -> InputFile:
    if decimal not in (None, ".", ","):
        raise unknown("decimal mark", str(decimal), ".,")
    if isinstance(source, str | os.PathLike):
        return InputFile(Path(source), None, worksheet, decimal)
    path = Path(type(source).__name__)
    if hasattr(source, "obs") and hasattr(source, "X"):
        from modstore.formats.expression.single_cell import h5ad_bytes

        return InputFile(path, h5ad_bytes(InputFile(path), source))
    if hasattr(source, "is_directed"):
        from modstore.formats.network.graph import edge_list_text

        return InputFile(path, edge_list_text(source).encode())
    if hasattr(source, "columns") and hasattr(source, "reset_index"):
        return InputFile(path, _parquet_bytes(source), None, decimal)
    raise UsageError(f"Give a path, a pandas DataFrame, AnnData or a networkx graph, not a {path}.")


def _parquet_bytes(frame: Any) -> bytes:
    """An index that only counts the rows is left out. Levels of columns are joined."""
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    def heading(label: object) -> str:
        parts = label if isinstance(label, tuple) else [label]
        return "_".join(str(part) for part in parts if part not in (None, ""))

    has_text = not all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
    is_counter = (
        frame.index.name is None and pd.api.types.is_integer_dtype(frame.index) and has_text
    )
    levels = [] if is_counter else range(frame.index.nlevels)
    series = [frame.index.get_level_values(level) for level in levels]
    series += [column for _, column in frame.items()]
    arrays = [
        pa.array(
            each if pd.api.types.is_numeric_dtype(each) else each.astype("string"), from_pandas=True
        )
        for each in series
    ]
    buffer = BytesIO()
    pq.write_table(
        pa.table(arrays, [heading(each.name) for each in series]), buffer, compression="none"
    )
    return buffer.getvalue()
