"""All snapshots of a run, beside iterating each vector with scipy.sparse."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.data import real_data, yeast_store
from benchmarks.harness import Table, seconds
from modstore import Store

_SEEDS = """
WITH scaled AS (
    SELECT gene, time, (value - avg(value) OVER course) / stddev_pop(value) OVER course AS z
    FROM expression
    WINDOW course AS (PARTITION BY gene)
)
SELECT module_id, time, gene_id, abs(z) AS mass
FROM modules JOIN module_genes USING (module_id) JOIN scaled USING (gene)
WHERE run_id = ? AND time BETWEEN time_start AND time_end
"""


def measure(folder: Path) -> Iterator[Table]:
    store = yeast_store(folder, "network")
    store.add("expression", real_data() / "yeast/heat.tsv")
    yield [_compare(store, keep_all) for keep_all in (False, True)]


def _compare(store: Store, keep_all: bool) -> dict[str, object]:
    modules = store.mine(miners="ccc", published=True, keep_all=keep_all)
    run_id = int(modules["run_id"].iloc[0])
    walk, genes = _walk_matrix(store)
    seeds = store.sql(_SEEDS, [run_id]).groupby(["module_id", "time"])
    vectors = [
        rows.groupby("gene_id")["mass"].mean().reindex(genes, fill_value=0).to_numpy()
        for _, rows in seeds
    ]

    def iterate() -> None:
        for vector in vectors:
            for _ in range(100):
                vector = vector + 0.25 / 100 * (walk @ vector - vector)

    theirs = seconds(iterate)
    query = f"SELECT * FROM snapshots WHERE run_id = {run_id}"
    with store.connect() as connection:
        ours = seconds(lambda: connection.execute(query).df(), 9)
    with_opening = seconds(lambda: store.sql(query), 9)
    return {
        "modules": len(modules),
        "snapshots": len(vectors),
        "scipy.sparse, s": theirs,
        "SQL, s": ours,
        "times as fast": theirs / ours,
        "the same through `Store.sql`, which opens the store": theirs / with_opening,
    }


def _walk_matrix(store: Store) -> tuple[sparse.csr_array, pd.Index]:
    edges = store.sql("SELECT * FROM regulations")
    genes = pd.Index(np.union1d(edges["regulator"], edges["target"]))
    shares = edges["weight"] / edges.groupby("target")["weight"].transform("sum")
    places = genes.get_indexer(edges["regulator"]), genes.get_indexer(edges["target"])
    return sparse.csr_array((shares, places), (len(genes), len(genes))), genes
