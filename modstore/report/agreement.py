"""Whether the activity of a module's regulators moves with the module or against it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from modstore.db.catalog import Catalog, Row

# Where nothing can be tested, a smaller score than this is too near nothing to have a direction.
LEAST_UNTESTED = 2


def agreements(
    catalog: Catalog, dataset: Row, module_ids: Sequence[int], symbols: Iterable[str]
) -> dict[int, list[Row]]:
    """For each module, a row for each of these regulators in each network; signed ones first."""
    found: dict[int, list[Row]] = defaultdict(list)
    if wanted := sorted(set(symbols)):
        asked = {"module_ids": module_ids, "symbols": wanted, "least_untested": LEAST_UNTESTED}
        for row in catalog.rows("report/agreements", **dataset, **asked):
            found[row["module_id"]].append(row)
    return found


def with_activity(regulators: Sequence[Row], found: Sequence[Row]) -> list[Row]:
    by_name = {(row["network"], row["symbol"]): row for row in found}
    return [row | {"activity": by_name.get((row["network"], row["symbol"]))} for row in regulators]
