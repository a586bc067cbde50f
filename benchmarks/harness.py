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
output = subprocess.run(sys.argv[1:], check=True, capture_output=True).stdout.split()
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.stdout.flush(); sys.stdout.buffer.write(output[-1] if output else b"-")
"""


def _launch(*arguments: object) -> tuple[float, float, bytes]:
    """Seconds and peak gigabytes of a Python process, and the last word that it printed."""
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
    elapsed, peak, word = subprocess.check_output(command).split()
    return float(elapsed), float(peak) * (1 if sys.platform == "darwin" else 1024) / 1e9, word


def command_cost(*arguments: object) -> tuple[float, float]:
    """Seconds and peak gigabytes of one `modstore` command, start-up included."""
    return _launch("-m", "modstore", *arguments)[:2]


def process_cost(code: str, *arguments: object) -> tuple[float, float]:
    """The seconds that some code prints, and the peak gigabytes of its process."""
    _, peak, printed = _launch("-c", code, *arguments)
    return float(printed), peak


def print_markdown(table: Table) -> None:
    def text(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.3g}" if abs(value) < 1000 else f"{value:,.0f}"
        return f"{value:,}" if isinstance(value, int) else str(value)

    rows = [list(table[0]), ["---"] * len(table[0]), *(row.values() for row in table)]
    print(*("| " + " | ".join(map(text, row)) + " |" for row in rows), "", sep="\n", flush=True)
