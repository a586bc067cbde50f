"""The adaptive miner: known biology, simulated experiments, planted modules, speed and growth."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from benchmarks.data import (
    as_profiles,
    gene_names,
    gene_sets,
    run_miner,
    yardstick,
)
from benchmarks.experiments import FIVE, mined, real_dataset, recovery
from benchmarks.harness import Table, process_cost
from benchmarks.peers import PEERS, centred

_SIGMAS = (0.3, 0.9, 1.3)
_PLANTED_SEEDS, _REAL_SEEDS = range(1, 6), range(3)
_GROWTH = """
import sys, time
from benchmarks.data import planted_courses, run_miner, with_courses
profiles = with_courses(planted_courses(int(sys.argv[1]), 6, 8))
start = time.process_time()
run_miner("adaptive", profiles)
print(time.process_time() - start)
"""


def measure(folder: Path) -> Iterator[Table]:
    biology = [_biology(name) for name in FIVE]
    mean = float(stats.gmean([row["over the baseline"] for row in biology]))
    last = dict.fromkeys(biology[0], "") | {"data": "geometric mean", "over the baseline": mean}
    yield [*biology, last]
    yield recovery("adaptive", folder)
    yield [_planted(design) for design in ("paper", "crowded", "uneven")]
    yield _growth()


def _biology(name: str) -> dict[str, object]:
    dataset, known = real_dataset(name)
    profiles = dataset.profiles
    means = pd.DataFrame(centred(profiles), [gene.upper() for gene in profiles.genes])
    baseline = max(yardstick().baselines(known, means).values())
    runs = [gene_sets(profiles, mined("adaptive", dataset, seed)) for seed in _REAL_SEEDS]
    fit = float(np.mean([yardstick().biology(run, known, set(means.index))["fit"] for run in runs]))
    start = time.process_time()
    mined("adaptive", dataset)
    return {
        "data": name,
        "modules": " / ".join(str(len(run)) for run in runs),
        "fit": fit,
        "the better baseline": baseline,
        "over the baseline": fit / baseline,
        "CPU, s": time.process_time() - start,
    }


def _growth() -> Table:
    costs = [process_cost(_GROWTH, n_genes) for n_genes in (20_000, 200_000)]
    return [
        {
            "6 conditions × 8 times": what,
            "20,000 genes": small,
            "200,000 genes": large,
            "ratio": large / small,
        }
        for what, small, large in zip(("CPU, s", "peak GB"), *costs, strict=True)
    ]


def _planted(design: str) -> dict[str, object]:
    """The peers are told the number of modules, and FastICA's tails are cut to that many."""
    scores: dict[str, list[float]] = {name: [] for name in (*PEERS, "adaptive")}
    condition_overlaps = []
    for sigma in _SIGMAS:
        for seed in _PLANTED_SEEDS:
            table, samples, truth, labels = yardstick().plant(design, sigma, seed)
            profiles = as_profiles(table, samples)
            modules = run_miner("adaptive", profiles)
            found = {"adaptive": gene_sets(profiles, modules)} | {
                peer: gene_names(
                    profiles, find(profiles, centred(profiles), len(truth), seed)[: len(truth)]
                )
                for peer, find in PEERS.items()
            }
            for name, sets in found.items():
                scores[name].append(yardstick().match(sets, truth)["f"])
            for genes, label in zip(truth, labels, strict=True) if sigma == _SIGMAS[0] else ():
                best = np.argmax([yardstick().jaccard(genes, each) for each in found["adaptive"]])
                planted = set(label.partition(":")[2].split(","))
                condition_overlaps.append(
                    yardstick().jaccard(planted, set(modules[best].conditions))
                )
    means = {
        name: np.reshape(each, (len(_SIGMAS), -1)).mean(axis=1) for name, each in scores.items()
    }
    return {
        "f at sigma 0.3 / 0.9 / 1.3": design,
        **{name: " / ".join(f"{mean:.3f}" for mean in each) for name, each in means.items()},
        "Jaccard of conditions at 0.3": float(np.mean(condition_overlaps)),
    }
