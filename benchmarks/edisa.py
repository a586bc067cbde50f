"""EDISA's recovery of planted modules, its speed beside k-means, and its memory."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from benchmarks.data import (
    as_profiles,
    gene_sets,
    planted_courses,
    run_miner,
    store_of,
    with_courses,
    yardstick,
)
from benchmarks.harness import Table, command_cost, seconds

# The paper's tau_G at each level of noise.
_THRESHOLDS = {0.0: 0.1, 0.1: 0.1, 0.3: 0.1, 0.5: 0.1, 0.7: 0.15, 0.9: 0.2}
_SEEDS = range(1, 7)


def measure(folder: Path) -> Iterator[Table]:
    yield _speed(folder)
    yield _memory(folder)
    yield [_recovery(sigma, tau) for sigma, tau in _THRESHOLDS.items()]
    yield [
        {"seeds": len(_SEEDS), "planted modules with the right kind and conditions": _right_kinds()}
    ]


def _speed(folder: Path) -> Table:
    matrices = planted_courses(4500, 9, 6)
    store, profiles = store_of(folder, matrices), with_courses(matrices)
    kmeans = seconds(lambda: KMeans(50, n_init=10).fit(np.hstack(matrices)), 5)
    table = []
    for published in (True, False):
        alone = seconds(partial(run_miner, "edisa", profiles, published))
        saved = seconds(partial(store.mine, miners="edisa", published=published))
        table.append(
            {
                "EDISA": "published" if published else "default",
                "KMeans, s": kmeans,
                "the miner, s": alone,
                "times as long": alone / kmeans,
                "the same through `Store.mine`": saved / kmeans,
            }
        )
    return table


def _memory(folder: Path) -> Table:
    store = store_of(folder, planted_courses(50_000, 50, 12))
    costs = {
        name: command_cost("mine", "--miner=edisa", *flags, "--store", store.path)
        for name, flags in {"published": ["--published"], "default": []}.items()
    }
    return [
        {"50,000 × 50 × 12": name, "seconds": cost[0], "peak GB": cost[1]}
        for name, cost in costs.items()
    ]


def _recovery(sigma: float, tau: float) -> dict[str, object]:
    scores = {True: [], False: []}
    for seed in _SEEDS:
        table, samples, truth, _ = yardstick().plant("paper", sigma, seed)
        profiles = as_profiles(table, samples)
        for published, results in scores.items():
            modules = run_miner("edisa", profiles, published, tau_g=tau)
            results.append(yardstick().match(gene_sets(profiles, modules), truth))

    def mean(published: bool, measure: str) -> float:
        return float(np.mean([score[measure] for score in scores[published]]))

    return {
        "sigma": sigma,
        "tau_g": tau,
        "published: modules": round(mean(True, "modules")),
        "published: recovery": mean(True, "recovery"),
        "default: recovery": mean(False, "recovery"),
        "default: relevance": mean(False, "relevance"),
    }


def _right_kinds() -> str:
    n_right = n_planted = 0
    for seed in _SEEDS:
        table, samples, truth, labels = yardstick().plant("kinds", 0.3, seed)
        profiles = as_profiles(table, samples)
        modules = run_miner("edisa", profiles)
        found = list(zip(modules, gene_sets(profiles, modules), strict=True))
        for genes, label in zip(truth, labels, strict=True):
            best, _ = max(found, key=lambda pair: yardstick().jaccard(pair[1], genes))
            n_right += label == f"{best.kind}:{','.join(best.conditions)}"
            n_planted += 1
    return f"{n_right} of {n_planted}"
