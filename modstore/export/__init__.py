"""Modules as files for other tools."""

from collections.abc import Callable, Sequence
from pathlib import Path

from modstore.db.catalog import Catalog, Row
from modstore.errors import unknown
from modstore.export.graph import write_graphml
from modstore.export.selected import Selected
from modstore.export.tables import write_csv, write_gmt, write_parquet, write_tsv
from modstore.export.workbook import write_xlsx
from modstore.output import replacing

_WRITERS: dict[str, Callable[[Selected, Path], None]] = {
    ".gmt": write_gmt,
    ".tsv": write_tsv,
    ".csv": write_csv,
    ".xlsx": write_xlsx,
    ".parquet": write_parquet,
    ".graphml": write_graphml,
}


def export_modules(catalog: Catalog, modules: Sequence[Row], path: Path) -> None:
    """Write modules, in the order given, in the format that the path's extension names."""
    extension = path.suffix.lower()
    if extension not in _WRITERS:
        raise unknown("export format", extension, _WRITERS)
    with replacing(path) as draft:
        _WRITERS[extension](Selected(catalog, modules), draft)
