"""The adaptive miner beside k-means and FastICA: quality, speed and growth."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy import stats

from benchmarks.data import (
    REAL,
    as_profiles,
    gene_names,
    gene_sets,
    planted_courses,
    real_data,
    real_profiles,
    run_miner,
    store_of,
    yardstick,
)
from benchmarks.harness import Table, command_cost, seconds
from benchmarks.peers import PEERS, SWEEP, centred
from modstore.model import Profiles

_SIGMAS = (0.3, 0.9, 1.3)
_PLANTED_SEEDS, _REAL_SEEDS = range(1, 6), range(3)


def measure(folder: Path) -> Iterator[Table]:
    real = {name: real_profiles(folder, name) for name in REAL}
    yield [_speed(name, profiles) for name, profiles in real.items()]
    yield _growth(folder)
    biology = [_biology(name, profiles) for name, profiles in real.items()]
    mean = float(stats.gmean([row["over the best peer"] for row in biology]))
    yield [
        *biology,
        dict.fromkeys(biology[0], "") | {"fit": "geometric mean", "over the best peer": mean},
    ]
    yield [_planted(design) for design in ("paper", "crowded", "uneven")]


def _speed(name: str, profiles: Profiles) -> dict[str, object]:
    values = centred(profiles)
    rank = values.shape[1] - len(profiles.courses)
    sweeps = {"k-means": SWEEP, "FastICA": {min(k, rank) for k in SWEEP}}
    peers = seconds(
        lambda: [PEERS[peer](profiles, values, k, 0) for peer in PEERS for k in sweeps[peer]]
    )
    ours = seconds(partial(run_miner, "adaptive", profiles))
    return {
        "data": name,
        "both sweeps, s": peers,
        "adaptive, s": ours,
        "times as fast": peers / ours,
    }


def _growth(folder: Path) -> Table:
    stores = [store_of(folder, planted_courses(n_genes, 6, 8)) for n_genes in (20_000, 200_000)]
    calls = [seconds(partial(store.mine, miners="adaptive")) for store in stores]
    peaks = [command_cost("mine", "--miner=adaptive", "--store", store.path)[1] for store in stores]
    return [
        {
            "6 conditions × 8 times": what,
            "20,000 genes": small,
            "200,000 genes": large,
            "ratio": large / small,
        }
        for what, (small, large) in {
            "`Store.mine`, s": calls,
            "peak GB of the command": peaks,
        }.items()
    ]


def _biology(name: str, profiles: Profiles) -> dict[str, object]:
    known = yardstick().read_gmt(real_data() / REAL[name][2] / "go_bp.gmt.gz")
    measured, values = {gene.upper() for gene in profiles.genes}, centred(profiles)

    def fit(runs: Sequence[list[set[str]]]) -> float:
        return float(np.mean([yardstick().biology(sets, known, measured)["fit"] for sets in runs]))

    peers = {
        peer: max(
            fit([gene_names(profiles, find(profiles, values, k, seed)) for seed in _REAL_SEEDS])
            for k in SWEEP
        )
        for peer, find in PEERS.items()
    }
    ours = fit(
        [gene_sets(profiles, run_miner("adaptive", profiles, seed=seed)) for seed in _REAL_SEEDS]
    )
    return {
        "fit": name,
        **peers,
        "adaptive": ours,
        "over the best peer": ours / max(peers.values()),
    }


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
