"""Paths and Python objects as inputs."""

import os
from pathlib import Path
from typing import Any

from modstore.errors import UsageError, unknown
from modstore.formats.files import InputFile
from modstore.formats.network.graph import edge_table
from modstore.formats.objects import HeldObject, frame_table


def as_file(source: Any, worksheet: str | None = None, decimal: str | None = None) -> InputFile:
    if decimal not in (None, ".", ","):
        raise unknown("decimal mark", str(decimal), ".,")
    if isinstance(source, str | os.PathLike):
        return InputFile(Path(source), None, worksheet, decimal)
    path = Path(type(source).__name__)
    if hasattr(source, "columns") and hasattr(source, "reset_index"):
        return HeldObject(path, decimal=decimal, held=frame_table(source))
    if hasattr(source, "obs") and hasattr(source, "layers"):
        return HeldObject(path, held=source.to_memory() if source.isbacked else source)
    if hasattr(source, "is_directed"):
        return HeldObject(path, held=edge_table(source))
    raise UsageError(f"Give a path, a pandas DataFrame, AnnData or a networkx graph, not a {path}.")
