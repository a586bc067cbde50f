"""Results as files for other tools."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pyarrow as pa

from modstore.db.catalog import Catalog, Row
from modstore.errors import UsageError
from modstore.export.destination import destination
from modstore.export.genes import gene_table
from modstore.export.gmt import write_gmt
from modstore.export.graph import write_graphml
from modstore.export.selected import Selected
from modstore.export.tables import TABLE_FORMATS, write_table
from modstore.export.workbook import write_workbook

_MODULE_WRITERS: dict[str, Callable[[Selected, Path], None]] = {
    ".gmt": write_gmt,
    ".xlsx": lambda selected, path: write_workbook(selected.sheets, path),
    ".graphml": write_graphml,
}


def export_modules(catalog: Catalog, store: Path, modules: Sequence[Row], path: Path) -> None:
    """Write modules, in the order given, in the format that the path's extension names."""
    selected, extension = Selected(catalog, modules), path.suffix.lower()
    with destination(catalog, store, path, {*TABLE_FORMATS, *_MODULE_WRITERS}) as draft:
        if extension in _MODULE_WRITERS:
            _MODULE_WRITERS[extension](selected, draft)
        else:
            write_table(selected.genes_with_modules, "genes", extension, draft)


def export_genes(catalog: Catalog, store: Path, dataset: Row, path: Path) -> pa.Table:
    """Write a row for each gene of a data set, and return the table."""
    with destination(catalog, store, path, TABLE_FORMATS) as draft:
        table = gene_table(catalog, dataset)
        write_table(table, "genes", path.suffix.lower(), draft)
    return table


def export_activities(catalog: Catalog, store: Path, dataset: Row, path: Path) -> pa.Table:
    """Write a row for each regulator and term at each time, and return the table."""
    with destination(catalog, store, path, TABLE_FORMATS) as draft:
        table = catalog.table("export/activities", dataset=dataset["name"])
        if not len(table):
            raise UsageError(
                f"No regulator or term has 5 genes in {dataset['name']}. "
                "Add a network or annotations that name its genes."
            )
        write_table(table, "activities", path.suffix.lower(), draft)
    return table
