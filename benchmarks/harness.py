"""Timing, memory and tables, for every benchmark."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence

import numpy as np

Table = Sequence[dict[str, object]]


class SkipError(Exception):
    pass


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


def print_markdown(table: Table) -> None:
    def text(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.3g}" if abs(value) < 1000 else f"{value:,.0f}"
        return f"{value:,}" if isinstance(value, int) else str(value)

    rows = [list(table[0]), ["---"] * len(table[0]), *(row.values() for row in table)]
    print(*("| " + " | ".join(map(text, row)) + " |" for row in rows), "", sep="\n", flush=True)
