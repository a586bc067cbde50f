"""A pass with nothing to do, and two workers beside one."""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import Table, command_cost, seconds
from modstore import Store
from tests.inbox import make_inbox, results

_N_GENES, _N_MODULES = 10_000, 12


def measure(folder: Path) -> Iterator[Table]:
    yield [_idle(folder / "idle")]
    yield [_parallel(folder / formats, formats, n) for formats, n in (("html", 24), ("pdf", 10))]


def _inbox(folder: Path, n_tables: int, options: str) -> Path:
    config = make_inbox(folder, 0, options)
    genes = pd.Index([f"G{row:04d}" for row in range(_N_GENES)], name="gene")
    columns = [f"{condition}_{hour}h" for condition in ("cold", "heat") for hour in range(6)]
    for number in range(n_tables):
        random = np.random.default_rng(number)
        values = random.normal(0, 0.3, (_N_GENES, len(columns)))
        values[: _N_MODULES * 60] += random.normal(0, 1.5, (_N_MODULES, len(columns))).repeat(60, 0)
        table = pd.DataFrame(values.round(3), genes, columns)
        table.to_csv(folder / "inbox" / f"study{number}.tsv", sep="\t")
    return config


def _idle(folder: Path) -> dict[str, object]:
    config, store = _inbox(folder, 50, 'miners = ["ccc"]'), Store()
    store.sync(config, jobs=2)

    def hash_inputs() -> None:
        for path in folder.rglob("*.tsv"):
            with path.open("rb") as stream:
                hashlib.file_digest(stream, "sha256")

    commands = (("sync", "--config", config), ("sql", "select 1", "--store", store.path))
    idle, query = np.median([[command_cost(*c)[0] for c in commands] for _ in range(9)], axis=0)
    hashing = seconds(hash_inputs)
    return {
        "data sets": 50,
        "idle `sync`, s": float(idle),
        '`sql "select 1"`, s': float(query),
        "hashing, s": hashing,
        "times as long as the query, hashing apart": float((idle - hashing) / query),
    }


def _parallel(folder: Path, formats: str, n_tables: int) -> dict[str, object]:
    config = _inbox(folder, n_tables, "")
    config.write_text(config.read_text().replace('["html"]', f'["html", "{formats}"]'))
    times, found = [], set()
    for jobs in (1, 2):
        store = Store(folder / f"{jobs}.duckdb")
        shutil.rmtree(folder / "out", ignore_errors=True)
        times.append(
            command_cost("sync", "--config", config, "--store", store.path, "--jobs", jobs)[0]
        )
        found.add(results(store))
    return {
        "every miner": f"{n_tables} data sets, "
        + ("HTML" if formats == "html" else "HTML and PDF"),
        "one worker, s": times[0],
        "two, s": times[1],
        "times as fast": times[0] / times[1],
        "same results": "yes" if len(found) == 1 else "no",
    }
