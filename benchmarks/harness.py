"""Timing, memory, data and tables, for every benchmark."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from modstore import Store

Table = Sequence[dict[str, object]]


class SkipError(Exception):
    pass


def real_data() -> Path:
    if not os.environ.get("MODSTORE_TEST_DATA"):
        raise SkipError("set MODSTORE_TEST_DATA to the folder of public data sets")
    return Path(os.environ["MODSTORE_TEST_DATA"])


def seconds(job: Callable[[], object], repeats: int = 3) -> float:
    """The median time of a job."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


# A forked child starts with its parent's peak memory, so a small process does the forking.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def command_cost(*arguments: object) -> tuple[float, float]:
    """Seconds and peak gigabytes of one `modstore` command, start-up included."""
    command = [
        sys.executable,
        "-c",
        _LAUNCHER,
        sys.executable,
        "-m",
        "modstore",
        *map(str, arguments),
    ]
    elapsed, peak = map(float, subprocess.check_output(command).split())
    return elapsed, peak * (1 if sys.platform == "darwin" else 1024) / 1e9


def write_series(path: Path, values: np.ndarray, columns: Sequence[str]) -> Path:
    genes = pd.Index([f"G{row:06d}" for row in range(len(values))], name="gene")
    pd.DataFrame(values.round(4), genes, columns).to_csv(path, sep="\t")
    return path


def yeast_store(folder: Path, *kinds: str) -> Store:
    """A store with yeast names, and the yeast references of the given kinds."""
    files = {
        "names": "yeast/SGD_features.tab.gz",
        "network": "yeast/yeastract_2010.tsv.gz",
        "ontology": "go/go_2012.obo.gz",
        "annotations": "yeast/sgd_2011.gaf.gz",
    }
    store = Store(folder / "yeast.duckdb")
    for kind in ("names", *kinds):
        store.add(kind, real_data() / files[kind])
    return store


def print_markdown(table: Table) -> None:
    def text(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.3g}" if abs(value) < 1000 else f"{value:,.0f}"
        return f"{value:,}" if isinstance(value, int) else str(value)

    rows = [list(table[0]), ["---"] * len(table[0]), *(row.values() for row in table)]
    print(*("| " + " | ".join(map(text, row)) + " |" for row in rows), "", sep="\n", flush=True)
