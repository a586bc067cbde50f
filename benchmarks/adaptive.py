"""The adaptive miner: known biology, simulated experiments, planted modules, speed and growth."""

import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from benchmarks.data import (
    REAL,
    as_profiles,
    gene_names,
    gene_sets,
    real_data,
    run_miner,
    yardstick,
)
from benchmarks.harness import Table, process_cost
from benchmarks.peers import PEERS, centred
from modstore import Store
from modstore.derive.opening import reading
from modstore.miners.contract import Options
from modstore.model import Module
from modstore.workflow.runs import Dataset, load_dataset, plan_jobs, run_job

_REAL = REAL | {"T cells": ("human/tcell.tsv.gz", {"samples": "human/tcell_samples.tsv"}, "human")}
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
    biology = [_biology(folder, name) for name in _REAL]
    mean = float(stats.gmean([row["over the baseline"] for row in biology]))
    last = dict.fromkeys(biology[0], "") | {"data": "geometric mean", "over the baseline": mean}
    yield [*biology, last]
    yield _simulated(folder)
    yield [_planted(design) for design in ("paper", "crowded", "uneven")]
    yield _growth()


def _dataset(folder: Path, table: Path, **options: object) -> Dataset:
    store = Store(folder / f"{table.parent.name}_{table.stem}.duckdb")
    store.add("expression", table, **options)
    with reading(store.path) as catalog:
        return load_dataset(catalog, 1, [])


def _mined(dataset: Dataset, seed: int = 0) -> list[Module]:
    (job,) = plan_jobs(["adaptive"], {}, Options(seed=seed))
    return run_job(dataset, job).modules


def _biology(folder: Path, name: str) -> dict[str, object]:
    table, options, organism = _REAL[name]
    if "samples" in options:
        options = options | {"samples": real_data() / options["samples"]}
    dataset = _dataset(folder, real_data() / table, **options)
    profiles, known = (
        dataset.profiles,
        yardstick().read_gmt(real_data() / organism / "go_bp.gmt.gz"),
    )
    means = pd.DataFrame(centred(profiles), [gene.upper() for gene in profiles.genes])
    baseline = max(yardstick().baselines(known, means).values())
    runs = [gene_sets(profiles, _mined(dataset, seed)) for seed in _REAL_SEEDS]
    fit = float(np.mean([yardstick().biology(run, known, set(means.index))["fit"] for run in runs]))
    start = time.process_time()
    _mined(dataset)
    return {
        "data": name,
        "modules": " / ".join(str(len(run)) for run in runs),
        "fit": fit,
        "the better baseline": baseline,
        "over the baseline": fit / baseline,
        "CPU, s": time.process_time() - start,
    }


def _simulated(folder: Path) -> Table:
    measures, experiments = yardstick(), import_module("experiments")
    rows = []
    for trouble in experiments.TROUBLES:
        matches = []
        for seed in _PLANTED_SEEDS:
            experiments.write(place := folder / f"{trouble}{seed}", trouble, seed)
            dataset = _dataset(folder, place / "expression.tsv", samples=place / "samples.tsv")
            found = gene_sets(dataset.profiles, _mined(dataset))
            matches.append(measures.match(found, measures.read_gmt(place / "truth.gmt")))
        means = pd.DataFrame(matches).mean()
        rows.append({"trouble": trouble, "modules": means["modules"], "f": means["f"]})
    return rows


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
