"""Whole jobs, beside the tools that people use for them now."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import YEAST, real_data
from benchmarks.harness import SkipError, Table, seconds
from modstore import Store

_MODSTORE = Path(sys.executable).with_name("modstore")


def measure(folder: Path) -> Iterator[Table]:
    yield list(_start_up(folder))
    if not (clust := os.environ.get("MODSTORE_BENCHMARK_CLUST")):
        raise SkipError(
            "set MODSTORE_BENCHMARK_CLUST to Clust 1.18's command, from a venv of its own"
        )
    yield [_heat(folder, clust)]
    yield [_emt(folder, clust)]


def _command(*arguments):
    subprocess.run(list(map(str, arguments)), check=True, capture_output=True)


def _row(job, rival, theirs, ours):
    return {
        "job": job,
        "against": rival,
        "theirs, s": theirs,
        "ours, s": ours,
        "times as fast": theirs / ours,
    }


def _start_up(folder):
    store = Store(folder / "small.duckdb")
    store.add("expression", real_data() / "yeast/heat.tsv")
    commands = {
        "": (sys.executable, "-c", "import duckdb"),
        '`modstore sql "select 1"`': (_MODSTORE, "sql", "select 1", "--store", store.path),
        "`modstore --help`": (_MODSTORE, "--help"),
    }
    rounds = [[seconds(partial(_command, *c), 1) for c in commands.values()] for _ in range(15)]
    bare, *ours = np.median(rounds, axis=0).tolist()
    for job, time in zip(list(commands)[1:], ours, strict=True):
        yield _row(job, '`python -c "import duckdb"`', bare, time)


def _beside_clust(job, folder, clust, table, options, repeats):
    """Clust gets the same values, replicates averaged, and z-scores them."""
    inputs = folder / job
    inputs.mkdir()
    table.to_csv(inputs / "data.tsv", sep="\t")
    theirs = seconds(
        partial(_command, clust, inputs, "-n", 4, "-np", 2, "-o", folder / "clust"), repeats
    )

    def ours():
        shutil.rmtree(folder / "own", ignore_errors=True)
        where = ("--store", folder / "own/store.duckdb", "--out", folder / "own")
        _command(_MODSTORE, "run", *options, *where, "--format", "html")

    return _row(f"{job}, raw files to HTML", "Clust", theirs, seconds(ours, 5))


def _heat(folder, clust):
    data = real_data()
    table = pd.read_csv(data / "yeast/heat.tsv", sep="\t", index_col=0)
    references = [part for kind, file in YEAST.items() for part in (f"--{kind}", data / file)]
    return _beside_clust(
        "Yeast heat", folder, clust, table, [data / "yeast/heat.tsv", *references], 3
    )


def _emt(folder, clust):
    human = real_data() / "human"
    design = human / "emt.tsv.gz", "--samples", human / "emt_samples.tsv", "--scale", "log10"
    store = Store(folder / "emt.duckdb")
    _command(_MODSTORE, "add", "expression", *design, "--store", store.path)
    table = store.sql("FROM expression").pivot_table("value", "gene", "time").add_prefix("t")
    references = (
        *("--network", human / "collectri.csv", "--annotations", human / "go_annotations.tsv.gz"),
        *("--ontology", real_data() / "go/go-basic_2022.obo.gz"),
    )
    return _beside_clust("EMT", folder, clust, table, [*design, *references], 1)
