"""The supplementary table: a row for each gene, with its program, tests and changes."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from modstore.db.catalog import Catalog, Row


def gene_table(catalog: Catalog, dataset: Row) -> pa.Table:
    table = catalog.table("export/genes", input_id=dataset["input_id"])
    genes = table["gene"]
    for heading, column in (*_tests(catalog, dataset, genes), *_changes(catalog, dataset, genes)):
        table = table.append_column(heading, column)
    return table


def _tests(
    catalog: Catalog, dataset: Row, genes: pa.ChunkedArray
) -> Iterator[tuple[str, pa.Array]]:
    for test in catalog.table("export/gene_tests", dataset=dataset["name"]).to_struct_array():
        name = "_".join(filter(None, (test["test"].as_py(), test["condition"].as_py())))
        yield from _columns(test, ("p_value", "p_adjusted"), name, genes)


def _changes(
    catalog: Catalog, dataset: Row, genes: pa.ChunkedArray
) -> Iterator[tuple[str, pa.Array]]:
    for point in catalog.table("export/gene_changes", dataset=dataset["name"]).to_struct_array():
        time = f"{point['time'].as_py():.15g}{point['time_unit'].as_py() or ''}"
        name = f"{point['condition'].as_py()}_{time}"
        yield from _columns(point, ("change", "standard_error"), name, genes)


def _columns(
    lists: pa.StructScalar, quantities: tuple[str, ...], name: str, genes: pa.ChunkedArray
) -> Iterator[tuple[str, pa.Array]]:
    """Each quantity that any gene has, in the order of `genes`."""
    places = pc.index_in(genes, lists["genes"].values)
    for quantity in quantities:
        values = lists[quantity].values
        if values.null_count < len(values):
            yield f"{quantity}_{name}", values.take(places)
