"""The terms and regulators of a user's own gene lists, many at once, with nothing stored."""

from collections.abc import Collection, Mapping
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from modstore.db.catalog import Catalog
from modstore.errors import UsageError, unknown
from modstore.formats.tables.reference_rows import whole_ids
from modstore.notices import examples
from modstore.query.selection import find_dataset

Lists = Collection[str] | Mapping[str, Collection[str]]


def enrich(catalog: Catalog, lists: Lists, dataset: str | None) -> pd.DataFrame:
    if not catalog.column("SELECT 1 FROM _base.gene_terms LIMIT 1"):
        raise UsageError("The store has no annotations. Add some with `modstore add annotations`.")
    dataset_id, lists = find_dataset(catalog, dataset)["input_id"], _plain(lists)
    return _named(_ask(catalog, "lists/enrich", lists, dataset_id=dataset_id), lists)


def rank_regulators(
    catalog: Catalog, lists: Lists, network: str | None, dataset: str | None, p_values: bool
) -> pd.DataFrame:
    rows = catalog.execute("SELECT input_id, network, regulators, symbols FROM _base.kernels")
    by_name = {row["network"]: row for row in rows}
    if not rows:
        raise UsageError("The store has no network. Add one with `modstore add network`.")
    if network is None and len(rows) > 1:
        raise UsageError(f"Name one of the store's networks: {', '.join(by_name)}.")
    if network is not None and network not in by_name:
        raise unknown("network", network, by_name)
    chosen = by_name[network] if network else rows[0]
    dataset_id = None if dataset is None else find_dataset(catalog, dataset)["input_id"]
    lists = _plain(lists)
    table = _ask(catalog, "lists/rank", lists, network_id=chosen["input_id"], dataset_id=dataset_id)
    if not p_values:
        table = table.drop(["p_value", "log10_p", "p_adjusted"])
    # Ranks have no gaps, so each row's place is known, and names can be put in without a sort.
    keys, order = np.asarray(table["module_id"]), np.empty(len(table), np.intp)
    sizes = np.bincount(keys)
    order[(np.cumsum(sizes) - sizes)[keys] + np.asarray(table["rank"]) - 1] = np.arange(len(table))
    table = table.take(order)
    places = np.asarray(table["regulator_index"]) - 1
    for name in ("symbol", "regulator"):
        table = table.add_column(1, name, pa.array(chosen[f"{name}s"]).take(places))
    return _named(table.drop("regulator_index"), lists)


def _plain(lists: Lists) -> Lists:
    """`groupby(...).apply(list)` gives a Series of lists, which is no Mapping."""
    is_nested = not isinstance(lists, Mapping) and any(
        map(pd.api.types.is_list_like, islice(lists, 1))
    )
    if not is_nested:
        return lists
    nested: Any = lists
    pairs: Any = nested.items() if isinstance(nested, pd.Series) else enumerate(nested)
    return dict(pairs)


def _ask(catalog: Catalog, query: str, lists: Lists, **values: object) -> pa.Table:
    """Run a query that reads the lists as the table given_lists."""
    each = list(lists.values()) if isinstance(lists, Mapping) else [lists]
    if any(isinstance(genes, str) for genes in each):
        raise UsageError("Give a list of genes, or a dict of such lists, and not one string.")
    keys = np.repeat(np.arange(len(each), dtype=np.int32), list(map(len, each)))
    given = list(chain.from_iterable(each))
    names = pa.array(map(str, given), pa.string())
    if given and isinstance(given[0], float):  # Entrez ids from a column with a gap.
        names = whole_ids(names)
    with catalog.holding("given_lists", pa.table({"module_id": keys, "name": names})):
        table = catalog.table(query, **values)
        if given and not len(table) and not catalog.row("lists/any_known")["is_known"]:
            raise UsageError(f"The store knows none of these genes (such as {examples(given)}).")
    return table


def _named(table: pa.Table, lists: Lists) -> pd.DataFrame:
    frame: pd.DataFrame = table.drop("module_id").to_pandas()
    if isinstance(lists, Mapping):
        frame.insert(
            0, "list", pd.Index(list(lists), tupleize_cols=False)[np.asarray(table["module_id"])]
        )
    return frame
