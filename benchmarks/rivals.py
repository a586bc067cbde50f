"""Whole jobs, beside the tools that people use for them now."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import modstore
from benchmarks.data import YEAST, real_data
from benchmarks.harness import SkipError, Table, seconds

_MODSTORE = Path(sys.executable).with_name("modstore")
_HUMAN = {
    "names": "human/hgnc.txt.gz",
    "network": "human/collectri.csv",
    "ontology": "go/go-basic_2022.obo.gz",
    "annotations": "human/go_annotations.tsv.gz",
}


def measure(folder: Path) -> Iterator[Table]:
    compileall.compile_dir(Path(modstore.__file__).parent, quiet=1)  # As installing does.
    yield list(_start_up(folder))
    if not (clust := os.environ.get("MODSTORE_BENCHMARK_CLUST")):
        raise SkipError(
            "set MODSTORE_BENCHMARK_CLUST to Clust 1.18's command, from a venv of its own"
        )
    yield list(_heat(folder, clust))
    if not shutil.which("Rscript"):
        raise SkipError("install R and DESeq2, such as Debian's r-bioc-deseq2")
    yield [_t_cells(folder)]


def _command(*arguments, **variables):
    command = list(map(str, arguments))
    subprocess.run(command, check=True, capture_output=True, env=os.environ | variables)


def _row(job, rival, theirs, ours):
    return {
        "job": job,
        "against": rival,
        "theirs, s": theirs,
        "ours, s": ours,
        "times as fast": theirs / ours,
    }


def _start_up(folder):
    store = modstore.Store(folder / "small.duckdb")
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


def _run(folder, references, *options):
    """Seconds for a first run: a new store, and no templates left compiled by an earlier one."""
    named = [
        part for kind, file in references.items() for part in (f"--{kind}", real_data() / file)
    ]

    def run():
        own = Path(tempfile.mkdtemp(dir=folder))
        where = ("--store", own / "store.duckdb", "--out", own)
        _command(_MODSTORE, "run", *options, *named, *where, TMPDIR=str(own))

    return seconds(run, 5)


def _heat(folder, clust):
    """Clust gets the same values, and z-scores them."""
    table, inputs = real_data() / "yeast/heat.tsv", folder / "heat"
    inputs.mkdir()
    pd.read_csv(table, sep="\t", index_col=0).to_csv(inputs / "data.tsv", sep="\t")
    theirs = seconds(partial(_command, clust, inputs, "-n", 4, "-np", 2, "-o", folder / "clust"))
    to_html = _run(folder, YEAST, table, "--format", "html")
    yield _row("Yeast heat, raw files to HTML", "Clust", theirs, to_html)
    yield _row("Yeast heat, with the PDF", "Clust", theirs, _run(folder, YEAST, table))


def _t_cells(folder):
    counts, sheet = real_data() / "human/tcell.tsv.gz", real_data() / "human/tcell_samples.tsv"
    script = Path(__file__).with_name("deseq2.R")
    theirs = seconds(partial(_command, "Rscript", script, counts, sheet, folder / "k.tsv"), 1)
    ours = _run(folder, _HUMAN, counts, "--samples", sheet, "--format", "html")
    return _row("T cells, raw files to HTML", "DESeq2 and k-means", theirs, ours)
