"""Real and simulated experiments as the default run mines them, with their tests."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pandas as pd

from benchmarks.data import REAL, gene_sets, real_data, yardstick
from benchmarks.harness import Table
from modstore.db.publish import staging
from modstore.ingest.inputs import store_input
from modstore.ingest.readers import expression_input
from modstore.miners.contract import Options
from modstore.model import Module
from modstore.workflow.runs import Dataset, load_dataset, plan_jobs, run_job

FIVE = REAL | {"T cells": ("human/tcell.tsv.gz", {"samples": "human/tcell_samples.tsv"}, "human")}


@cache
def simulator() -> ModuleType:
    """The experiments with a known answer, which lie beside the yardstick."""
    yardstick()
    return import_module("experiments")


def as_datasets(inputs: Iterator[tuple[object, dict]]) -> Iterator[Dataset]:
    """Each table, read with its options as `add` would read it."""
    with staging(None) as stage:
        for table, options in inputs:
            item = expression_input(table, "data", **options)
            with stage() as catalog:
                yield load_dataset(catalog, store_input(catalog, item, item.read()), [])


def real_dataset(name: str) -> tuple[Dataset, list[set[str]]]:
    """One of the five real experiments, and the known processes of its organism."""
    table, options, organism = FIVE[name]
    if "samples" in options:
        options = options | {"samples": real_data() / options["samples"]}
    (dataset,) = as_datasets(iter([(real_data() / table, options)]))
    return dataset, yardstick().read_gmt(real_data() / organism / "go_bp.gmt.gz")


def simulated(folder: Path, trouble: str, seeds: range, null: bool = False) -> Iterator[Dataset]:
    """The truth of the data set last given is in `folder`."""

    def written(seed: int) -> tuple[Path, dict]:
        simulator().write(folder, trouble, seed, null)
        return folder / "expression.tsv", {"samples": folder / "samples.tsv"}

    return as_datasets(map(written, seeds))


def mined(miner: str, dataset: Dataset, seed: int = 0) -> list[Module]:
    (job,) = plan_jobs([miner], {}, Options(seed=seed))
    return run_job(dataset, job).modules


def recovery(miner: str, folder: Path) -> Table:
    rows = []
    for trouble in simulator().TROUBLES:
        matches = [
            yardstick().match(
                gene_sets(dataset.profiles, mined(miner, dataset)),
                yardstick().read_gmt(folder / "truth.gmt"),
            )
            for dataset in simulated(folder, trouble, range(1, 6))
        ]
        means = pd.DataFrame(matches).mean()
        rows.append({"trouble": trouble, "modules": means["modules"], "f": means["f"]})
    return rows
