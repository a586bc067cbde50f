"""In how many of 20 replicated experiments with no response any miner reports a module."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.data import real_data
from benchmarks.experiments import as_datasets, mined, simulated, simulator
from benchmarks.harness import Table
from modstore.miners.registry import MINERS
from modstore.workflow.runs import Dataset

_SEEDS = range(1, 21)
# Each real experiment: its table, its sheet, the column of times, and what they are dealt within.
SHUFFLED = {
    "EMT": ("human/emt.tsv.gz", "human/emt_samples.tsv", "time_h", []),
    "cold/heat": (
        *("arabidopsis/cold_heat.tsv.gz", "arabidopsis/cold_heat_samples.tsv"),
        *("time_h", ["condition"]),
    ),
    "fission": (
        "formats/fission_counts.tsv.gz",
        "formats/fission_samples.tsv",
        "minute",
        ["strain"],
    ),
    "mouse LPS": ("mouse/lps.tsv.gz", "mouse/lps_samples.tsv", "time_h", []),
    "resting T cells": (
        "human/tcell.tsv.gz",
        "human/tcell_samples.tsv",
        "Timepoint",
        ["Replicates"],
    ),
}


def measure(folder: Path) -> Iterator[Table]:
    nulls = {
        f"simulated, {trouble}": simulated(folder, trouble, _SEEDS, null=True)
        for trouble in simulator().TROUBLES
    }
    nulls |= {f"{name}, shuffled": as_datasets(shuffled(name)) for name in SHUFFLED}
    yield [{"data": name} | _findings(datasets) for name, datasets in nulls.items()]


def shuffled(name: str) -> Iterator[tuple[Path, dict]]:
    table, sheet_file, time, within = SHUFFLED[name]
    sheet = pd.read_csv(real_data() / sheet_file, sep="\t", dtype=str)
    if "Condition" in sheet:
        sheet = sheet[sheet["Condition"] == "ctr"]
    for seed in _SEEDS:
        yield real_data() / table, {"samples": simulator().shuffle(sheet, time, within, seed)}


def _findings(datasets: Iterator[Dataset]) -> dict[str, int]:
    found = [
        {
            "with a significant gene": dataset.evidence.is_changing.any(),
            "shows a response": dataset.evidence.responds,
            "with a module": any(mined(miner, dataset) for miner in MINERS),
        }
        for dataset in datasets
    ]
    return {heading: int(total) for heading, total in pd.DataFrame(found).sum().items()}
