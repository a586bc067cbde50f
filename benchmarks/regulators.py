"""How high each method ranks the regulator that an experiment perturbed, and p-values on noise."""

import gzip
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse, stats

from benchmarks.data import real_data
from benchmarks.harness import SkipError, Table
from modstore import Store

_NETWORKS = {
    "CollecTRI": "collectri.csv",
    "TRRUST": "trrust.tsv",
    "DoRothEA": "dorothea.tsv.gz",
    "JASPAR": "jaspar_network.tsv.gz",
}
_RANDOM_LISTS = 50

Experiment = tuple[str, list[str]]  # The perturbed regulator, and the other genes that changed.


def measure(folder: Path) -> Iterator[Table]:
    stores = {name: _network_store(folder, file) for name, file in _NETWORKS.items()}
    yield [row for name, store in stores.items() for row in _compare(name, store)]
    yield [_calibrate(name, store, size) for name, store in stores.items() for size in (20, 500)]


def read_experiments(path: Path, regulators: set[str]) -> list[Experiment]:
    """The experiments that perturbed one of the regulators."""
    with gzip.open(path, "rt") as lines:
        rows = [line.rstrip().split("\t") for line in lines]
    return [(row[1], sorted(set(row[2:]) - {row[1]})) for row in rows if row[1] in regulators]


def reciprocal_rank(scores: pd.Series, regulator: str) -> float:
    """A tie takes its worst rank, and a regulator with no score gets 0."""
    score = scores.get(regulator, np.nan)
    return 0.0 if np.isnan(score) else 1 / (scores >= score).sum()


def _network_store(folder: Path, file: str) -> Store:
    path = real_data() / "human" / file
    store = Store(folder / f"{file}.duckdb")
    store.add("network", path, name="network")
    return store


def _compare(name: str, store: Store) -> Iterator[dict[str, object]]:
    edges = store.sql("SELECT * FROM regulations")
    path = real_data() / "human/tf_perturbations.gmt.gz"
    experiments = read_experiments(path, set(edges["regulator"]))
    genes = pd.Index(np.union1d(edges["regulator"], edges["target"]))
    lists = pd.DataFrame(np.array([genes.isin(listed) for _, listed in experiments], float))
    lists.columns = genes
    methods = {
        "modstore": _modstore(store, experiments),
        "Fisher's test": _fisher(edges, lists),
        "decoupler's ULM": ulm(edges, lists),
        "TFRank": _tfrank(edges, lists),
    }
    for method, scores in methods.items():
        found = [reciprocal_rank(scores.iloc[i], truth) for i, (truth, _) in enumerate(experiments)]
        yield {
            "network": name,
            "experiments": len(experiments),
            "method": method,
            "mean reciprocal rank": float(np.mean(found)),
            "standard error": f"{stats.sem(found):.3f}",
            "in the top 10": f"{np.mean(np.array(found) >= 0.1):.1%}",
        }


def _rankings(store: Store, lists: list[list[str]]) -> list[pd.DataFrame]:
    query = "SELECT regulator, score, p_value, p_adjusted FROM rank_regulators(?, 'network')"
    with store.connect() as connection:
        return [connection.execute(query, [genes]).df().set_index("regulator") for genes in lists]


def _modstore(store: Store, experiments: list[Experiment]) -> pd.DataFrame:
    rankings = _rankings(store, [genes for _, genes in experiments])
    return pd.DataFrame([ranking["score"] for ranking in rankings])


def _matrix(edges: pd.DataFrame, genes: pd.Index, values: object) -> sparse.csr_array:
    places = genes.get_indexer(edges["regulator"]), genes.get_indexer(edges["target"])
    return sparse.csr_array((values, places), (len(genes), len(genes)))


def _fisher(edges: pd.DataFrame, lists: pd.DataFrame) -> pd.DataFrame:
    genes, members = lists.columns, lists.to_numpy()
    is_regulator = genes.isin(edges["regulator"])
    regulons = _matrix(edges, genes, np.ones(len(edges)))[is_regulator]
    hits = members @ regulons.T
    p = stats.hypergeom.sf(hits - 1, len(genes), regulons.sum(1), members.sum(1)[:, None])
    return pd.DataFrame(-p, columns=genes[is_regulator]).where(hits > 0)


def ulm(edges: pd.DataFrame, lists: pd.DataFrame) -> pd.DataFrame:
    try:
        import decoupler
    except ImportError as error:
        raise SkipError("install the `benchmark` extra") from error
    # The lists mix genes that rose and fell, so the edges' signs are left out.
    network = pd.DataFrame({"source": edges["regulator"], "target": edges["target"], "weight": 1.0})
    return decoupler.mt.ulm(lists.rename(index=str), network, tmin=1, empty=False)[0]


def _tfrank(edges: pd.DataFrame, lists: pd.DataFrame) -> pd.DataFrame:
    shares = edges["weight"] / edges.groupby("target")["weight"].transform("sum")
    walk, mass = _matrix(edges, lists.columns, shares), lists.to_numpy().T.copy()
    for _ in range(100):
        mass += 0.25 / 100 * (walk @ mass - mass)
    scores = pd.DataFrame(mass.T, columns=lists.columns)[edges["regulator"].unique()]
    return scores.where(scores > 0)


def _calibrate(name: str, store: Store, size: int) -> dict[str, object]:
    edges, random = store.sql("SELECT * FROM regulations"), np.random.default_rng(0)
    genes = np.union1d(edges["regulator"], edges["target"])
    lists = [random.choice(genes, size, replace=False).tolist() for _ in range(_RANDOM_LISTS)]
    rankings = _rankings(store, lists)
    p_values = pd.concat(rankings)["p_value"]
    n_tests = _RANDOM_LISTS * edges["regulator"].nunique()
    return {
        "network": name,
        "random genes": size,
        **{f"p ≤ {level}": f"{(p_values <= level).sum() / n_tests:.2%}" for level in (0.05, 0.01)},
        f"lists of {_RANDOM_LISTS} with an adjusted p ≤ 0.05": sum(
            bool((ranking["p_adjusted"] <= 0.05).any()) for ranking in rankings
        ),
    }
