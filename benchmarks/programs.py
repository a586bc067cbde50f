"""How well the programs sum up real experiments, and recover simulated ones."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import gene_sets, yardstick
from benchmarks.experiments import FIVE, mined, real_dataset, recovery
from benchmarks.harness import Table
from benchmarks.peers import centred
from modstore.workflow.runs import Dataset


def measure(folder: Path) -> Iterator[Table]:
    yield [_summary(name) for name in FIVE]
    yield recovery("programs", folder)


def _summary(name: str) -> dict[str, object]:
    dataset, known = real_dataset(name)
    profiles, programs = dataset.profiles, mined("programs", dataset)
    means = pd.DataFrame(centred(profiles), [gene.upper() for gene in profiles.genes])
    summary = yardstick().summary(gene_sets(profiles, programs), known, means)
    members = np.concatenate([program.genes for program in programs])
    return {"data": name} | summary | {"held": float(np.isin(_wanted(dataset), members).mean())}


def _wanted(dataset: Dataset) -> np.ndarray:
    """The significant genes that change 1.5-fold or, with no tests, the 1,000 strongest."""
    profiles = dataset.profiles
    if dataset.evidence is None:
        return np.argsort(-np.linalg.norm(centred(profiles), axis=1))[:1000]
    changes = np.hstack([course.values - course.values[:, :1] for course in profiles.courses])
    is_large = (np.abs(changes) >= np.log2(1.5)).any(axis=1)
    return np.flatnonzero(dataset.evidence.is_changing & is_large)
