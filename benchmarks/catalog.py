"""The cookbook's questions, and adding a data set, in catalogs of 100 and 1,000 data sets."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import Table, command_cost, seconds
from modstore import Store
from modstore.db.publish import writing
from modstore.derive.names import resolve_names
from modstore.derive.refresh import refresh
from modstore.ingest.inputs import store_input
from modstore.ingest.readers import expression_input
from modstore.model import Mined, Module
from modstore.workflow.runs import load_dataset, store_run
from tests.cookbook import QUESTIONS
from tests.helpers import write

_N_GENES, _N_MODULES, _N_PROGRAMS, _PROGRAM_SIZE = 10_000, 50, 200, 100
_IDS = np.array([f"G{row:05d}" for row in range(_N_GENES)])
_SYMBOLS = np.array(["HSP12", "HSP26", "HSP42", "HSP78", "HSP104", *np.char.add("S", _IDS[5:])])
_COLUMNS = [f"{condition}_{hour}h" for condition in ("a", "b") for hour in range(6)]


def measure(folder: Path) -> Iterator[Table]:
    random = np.random.default_rng(0)
    # Half of each study's modules are noisy copies of programs that studies share.
    programs = [
        np.arange(_PROGRAM_SIZE),
        *(_some(random, _PROGRAM_SIZE) for _ in range(_N_PROGRAMS)),
    ]
    empty, small, large = (Store(folder / f"{name}.duckdb") for name in ("empty", "small", "large"))
    _add_references(empty, folder, programs, random)
    for source, store, numbers in ((empty, small, range(100)), (small, large, range(100, 1000))):
        shutil.copy(source.path, store.path)
        _add_studies(store, numbers, programs, random)
    yield [_question(question, small, large) for question in QUESTIONS]
    yield _adding(folder, empty, large, random)


def _some(random, size):
    return random.choice(_N_GENES, size, replace=False)


def _add_references(store, folder, programs, random):
    names = ["ribosome biogenesis", *(f"term {number}" for number in range(999))]
    sets = programs + [_some(random, 50) for _ in range(len(names) - len(programs))]
    factors = ["MSN2", *_IDS[-199:]]
    edges = [
        (tf, gene) for tf, genes in zip(factors, programs, strict=False) for gene in _IDS[genes]
    ]
    edges += zip(random.choice(factors, 20_000), random.choice(_IDS, 20_000), strict=True)
    pairs = zip(_IDS, _SYMBOLS, strict=True)
    store.add("names", write(folder / "names.tsv", ("id", "symbol"), *pairs))
    store.add("network", write(folder / "network.tsv", ("tf", "target"), *edges))
    rows = [(name, "na", *_IDS[genes]) for name, genes in zip(names, sets, strict=True)]
    store.add("annotations", write(folder / "sets.gmt", *rows))


def _table(random, genes):
    values = random.normal(0, 0.3, (_N_GENES, len(_COLUMNS)))
    values[:600] += random.normal(0, 1.5, (10, len(_COLUMNS))).repeat(60, 0)
    return pd.DataFrame(values.round(3), pd.Index(genes, name="gene"), _COLUMNS)


def _add_studies(store, numbers, programs, random):
    """Modules are generated, not mined, and then stored and annotated as mined ones are."""
    with writing(store.path) as catalog:
        for number in numbers:
            genes = _SYMBOLS if number % 2 else _IDS
            item = expression_input(_table(random, genes), f"study{number}" if number else "heat")
            input_id = store_input(catalog, item, item.read())
            if number < 2:
                resolve_names(catalog)
            data, row_of = load_dataset(catalog, input_id, []), genes.argsort().argsort()
            for seed in range(2 if number < 10 else 1):
                shared = [0, *random.integers(len(programs), size=_N_MODULES // 2 - 1)]
                sets = [np.r_[programs[i][:80], _some(random, 20)] for i in shared]
                sets += [_some(random, 100) for _ in range(_N_MODULES // 2)]
                modules = [Module("single", np.unique(row_of[s]), ("a",), 0, 5) for s in sets]
                store_run(catalog, data, "adaptive", {}, seed, Mined(modules, "Generated."))
            catalog.run("prepare/families", input_id=input_id)
        refresh(catalog)


def _question(question, small, large):
    tenth, whole = (seconds(partial(s.sql, QUESTIONS[question]), 5) for s in (small, large))
    return {
        "question": question,
        "100 data sets, s": tenth,
        "1,000, s": whole,
        "times": whole / tenth,
    }


def _adding(folder, empty, large, random):
    def copy():
        shutil.copyfile(large.path, folder / "copy")

    def flush():
        with (folder / "copy").open("rb") as file:
            os.fsync(file.fileno())

    rows = []
    for name, arguments in (("add", ("add", "expression")), ("run", ("run", "--format", "html"))):
        times = []
        for repeat in range(3):
            table = folder / f"{name}{repeat}.tsv"
            _table(random, _IDS).to_csv(table, sep="\t")
            shutil.copy(empty.path, blank := table.with_suffix(".duckdb"))
            (folder / "copy").unlink(missing_ok=True)
            options = (*arguments, table, *(("--out", folder) if name == "run" else ()), "--store")
            os.sync()
            costs = [command_cost(*options, path)[0] for path in (blank, large.path)]
            times.append([*costs, seconds(copy, 1), seconds(flush, 1)])
        alone, among, copying, flushing = map(float, np.median(times, axis=0))
        rows.append(
            {"command": name, "store, GB": large.path.stat().st_size / 1e9}
            | {"no data set, s": alone, "1,000, s": among, "one copy, s": copying}
            | {"flushing it, s": flushing, "extra, in copies": (among - alone) / copying}
            | {"in flushed copies": (among - alone) / (copying + flushing)}
        )
    return rows
