"""What the HTML report's search knows about genes."""

from collections.abc import Sequence

from modstore.db.catalog import Catalog, Row


def gather_search(
    catalog: Catalog, dataset: Row, runs: Sequence[Row], module_ids: list[int]
) -> Row:
    table = catalog.table("report/holders", module_ids=module_ids)
    return dict(zip(*table.to_pydict().values(), strict=True))
