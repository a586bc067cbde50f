"""Importing an expression table beside `pandas.read_csv`, and how that grows with its rows."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.harness import Table, command_cost, seconds
from modstore import Store

_N_SAMPLES = 500


def measure(folder: Path) -> Iterator[Table]:
    yield [_compare(folder, n_genes) for n_genes in (6_000, 60_000)]


def _compare(folder: Path, n_genes: int) -> dict[str, object]:
    values = np.random.default_rng(0).normal(8, 2, (_N_SAMPLES, n_genes)).round(4)
    names = [f"c{n // 20}_{n // 2 % 10}h_rep{n % 2}" for n in range(_N_SAMPLES)]
    table = pa.table([[f"G{row}" for row in range(n_genes)], *values], ["gene", *names])
    path, store = folder / "table.tsv", Store(folder / "store.duckdb")
    csv.write_csv(
        table, path, csv.WriteOptions(delimiter="\t", quoting_style="none", quoting_header="none")
    )

    def add() -> None:
        store.path.unlink(missing_ok=True)
        store.add("expression", path)

    theirs, ours = seconds(partial(pd.read_csv, path, sep="\t", index_col=0)), seconds(add)
    command, peak = command_cost("add", "expression", path, "--store", folder / f"{n_genes}.duckdb")
    return {
        f"genes × {_N_SAMPLES} samples": n_genes,
        "pandas.read_csv, s": theirs,
        "`Store.add`, s": ours,
        "times as long": ours / theirs,
        "the command, s": command,
        "its peak GB": peak,
    }
