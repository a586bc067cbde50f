"""Ranking the regulators of many lists beside decoupler's ULM, and the p-values of random lists."""

import gzip
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import real_data
from benchmarks.harness import SkipError, Table, seconds
from modstore import Store

_REAL_LISTS = 500
_RANDOM_LISTS = 200


def measure(folder: Path) -> Iterator[Table]:
    store = Store(folder / "human.duckdb")
    store.add("network", real_data() / "human/collectri.csv")
    edges = store.sql("FROM regulations")
    genes = pd.Index(np.union1d(edges["regulator"], edges["target"]))
    yield [_calibrate(store, genes, edges["regulator"].nunique(), size) for size in (20, 500)]
    yield list(_beside_ulm(store, genes, edges))


def ulm(edges: pd.DataFrame, lists: pd.DataFrame) -> pd.DataFrame:
    try:
        import decoupler
    except ImportError as error:
        raise SkipError("install the `benchmark` extra") from error
    # The lists mix genes that rose and fell, so the edges' signs are left out.
    network = pd.DataFrame({"source": edges["regulator"], "target": edges["target"], "weight": 1.0})
    return decoupler.mt.ulm(lists.rename(index=str), network, tmin=1, empty=False)[0]


def _beside_ulm(store: Store, genes: pd.Index, edges: pd.DataFrame) -> Iterator[dict[str, object]]:
    """decoupler is timed warm: its first call also compiles, for several seconds."""
    with gzip.open(real_data() / "human/tf_perturbations.gmt.gz", "rt") as lines:
        lists = [line.rstrip().split("\t")[2:] for line in islice(lines, _REAL_LISTS)]

    def matrix() -> pd.DataFrame:
        return pd.DataFrame(np.array([genes.isin(each) for each in lists], float), columns=genes)

    ulm(edges, ready := matrix())
    ours = seconds(lambda: store.rank_regulators(lists), 7)
    rivals = {
        "ULM, from the lists": seconds(lambda: ulm(edges, matrix()), 7),
        "ULM, its matrix ready": seconds(lambda: ulm(edges, ready), 7),
    }
    for rival, theirs in rivals.items():
        yield {
            f"{len(lists)} lists, against": rival,
            "theirs, s": theirs,
            "`Store.rank_regulators`, s": ours,
            "times as fast": theirs / ours,
        }


def _calibrate(store: Store, genes: pd.Index, n_regulators: int, size: int) -> dict[str, object]:
    random = np.random.default_rng(0)
    rows = store.rank_regulators([random.choice(genes, size, False) for _ in range(_RANDOM_LISTS)])
    shares = {
        f"p ≤ {level}": f"{(rows['p_value'] <= level).sum() / _RANDOM_LISTS / n_regulators:.2%}"
        for level in (0.05, 0.01)
    }
    n_false = rows.loc[rows["p_adjusted"] <= 0.05, "list"].nunique()
    return {
        "random genes": size,
        **shares,
        f"lists of {_RANDOM_LISTS} with an adjusted p ≤ 0.05": n_false,
    }
