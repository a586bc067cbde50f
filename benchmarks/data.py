"""Real and generated inputs, and running a miner on them without a store."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
import pandas as pd

from benchmarks.harness import SkipError
from modstore import Store
from modstore.db.profiles import load_profiles
from modstore.derive.opening import reading
from modstore.miners.contract import Options
from modstore.miners.registry import MINERS
from modstore.model import Course, Indices, Module, Profiles
from modstore.synthetic.noise import around_first_point

# Each real data set: its table, its options, and its organism's folder.
REAL = {
    "heat": ("yeast/heat.tsv", {}, "yeast"),
    "stress": (
        "yeast/stress.tsv.gz",
        {"samples": "yeast/stress_samples.tsv", "reference": "zero"},
        "yeast",
    ),
    "EMT": ("human/emt.tsv.gz", {"samples": "human/emt_samples.tsv", "scale": "log10"}, "human"),
    "cold/heat": (
        "arabidopsis/cold_heat.tsv.gz",
        {"samples": "arabidopsis/cold_heat_samples.tsv"},
        "arabidopsis",
    ),
}
YEAST = {
    "names": "yeast/SGD_features.tab.gz",
    "network": "yeast/yeastract_2010.tsv.gz",
    "ontology": "go/go_2012.obo.gz",
    "annotations": "yeast/sgd_2011.gaf.gz",
}


def real_data() -> Path:
    if not os.environ.get("MODSTORE_TEST_DATA"):
        raise SkipError("set MODSTORE_TEST_DATA to the folder of public data sets")
    return Path(os.environ["MODSTORE_TEST_DATA"])


def write_series(path: Path, values: np.ndarray, columns: Sequence[str]) -> Path:
    genes = pd.Index([f"G{row:06d}" for row in range(len(values))], name="gene")
    pd.DataFrame(values.round(4), genes, columns).to_csv(path, sep="\t")
    return path


def yeast_store(folder: Path, *kinds: str) -> Store:
    """A store with yeast names, and the yeast references of the given kinds."""
    store = Store(folder / "yeast.duckdb")
    for kind in ("names", *kinds):
        store.add(kind, real_data() / YEAST[kind])
    return store


def yardstick() -> ModuleType:
    """The independent measures of module quality, which come with the public data."""
    path = real_data().parent / "tools" / "yardstick.py"
    if not path.exists():
        raise SkipError(f"{path} is missing")
    sys.path.insert(0, str(path.parent))
    return import_module("yardstick")


def as_profiles(table: pd.DataFrame, samples: pd.DataFrame) -> Profiles:
    """A table with no replicates, and its sheet, as a miner takes them."""
    courses = [
        Course(str(name), rows["time"].to_numpy(float), table[rows["sample"]].to_numpy())
        for name, rows in samples.groupby("condition")
    ]
    return Profiles(tuple(table.index), tuple(courses))


def run_miner(
    name: str, profiles: Profiles, published: bool = False, seed: int = 0, **given: object
) -> list[Module]:
    miner = MINERS[name]
    parameters = miner.configure(name, given, published)
    return miner.mine(profiles, None, parameters, Options(published, seed=seed)).modules


def gene_names(profiles: Profiles, sets: Sequence[Indices]) -> list[set[str]]:
    return [{profiles.genes[row].upper() for row in genes} for genes in sets]


def gene_sets(profiles: Profiles, modules: Sequence[Module]) -> list[set[str]]:
    return gene_names(profiles, [module.genes for module in modules])


def with_courses(matrices: Sequence[np.ndarray]) -> Profiles:
    courses = [
        Course(f"C{i:02d}", np.arange(m.shape[1], dtype=float), m) for i, m in enumerate(matrices)
    ]
    return Profiles(tuple(f"G{row:06d}" for row in range(len(matrices[0]))), tuple(courses))


def planted_courses(n_genes: int, n_conditions: int, n_times: int) -> list[np.ndarray]:
    """The EDISA paper's background, with a quarter of the genes in 20 modules of 3 conditions."""
    random = np.random.default_rng(0)
    matrices = [around_first_point(random, n_genes, n_times) for _ in range(n_conditions)]
    for rows in np.array_split(np.arange(n_genes // 4), 20):
        for index in random.choice(n_conditions, min(3, n_conditions), replace=False):
            matrices[index][rows] = random.normal(5, 1.5, n_times) + random.normal(
                0, 0.3, (len(rows), n_times)
            )
    return matrices


def store_of(folder: Path, matrices: Sequence[np.ndarray]) -> Store:
    columns = [f"C{i:02d}_{hour}h" for i, m in enumerate(matrices) for hour in range(m.shape[1])]
    name = "x".join(map(str, (len(matrices), *matrices[0].shape)))
    store = Store(folder / f"{name}.duckdb")
    store.add("expression", write_series(folder / f"{name}.tsv", np.hstack(matrices), columns))
    return store


def real_profiles(folder: Path, name: str) -> Profiles:
    table, options, _ = REAL[name]
    if "samples" in options:
        options = options | {"samples": real_data() / options["samples"]}
    store = Store(folder / f"{Path(table).stem}.duckdb")
    store.add("expression", real_data() / table, **options)
    with reading(store.path) as catalog:
        return load_profiles(catalog, 1)
