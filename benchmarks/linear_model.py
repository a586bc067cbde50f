"""The linear model beside limma and DESeq2, and how its cost grows."""

import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

from benchmarks.harness import SkipError, Table, command_cost, seconds
from modstore.statistics.evidence import weigh
from modstore.statistics.layout import Layout
from modstore.statistics.linear_model import LinearModel
from tests.designs import in_order, layout_of, noise_for, plant, sheet_of

_RIVALS = """
suppressMessages({library(limma); library(DESeq2)})
counts <- as.matrix(read.delim("counts.tsv", row.names = 1))
sheet <- transform(read.delim("sheet.tsv", stringsAsFactors = TRUE), time = factor(time))
values <- log2(counts + 4)
design <- model.matrix(~ condition + condition:time, sheet)
fit <- function() eBayes(lmFit(values, design)[, grep(":", colnames(design))], trend = TRUE)
data <- DESeqDataSetFromMatrix(counts, sheet, ~ condition + condition:time)
test <- function() DESeq(data, test = "LRT", reduced = ~ condition, quiet = TRUE)
cat(median(replicate(7, system.time(fit())[["elapsed"]])), system.time(test())[["elapsed"]])
"""


def measure(folder: Path) -> Iterator[Table]:
    yield _growth()
    yield _through_the_store(folder)
    yield _beside_rivals(folder)


def _test_time(layout: Layout, values: np.ndarray) -> np.ndarray:
    model = LinearModel(layout)
    return model.fit(values).log_p(model.time_effect())


def _experiment(n_genes: int, gaps: float, **design):
    random, sheet = np.random.default_rng(0), sheet_of(times=range(5), **design)
    table = noise_for(sheet, random, n_genes, shared=0.2)
    plant(table, sheet, slice(n_genes // 50), [0, 1, 2, 1, 0], "b")
    return sheet, table.mask(random.random(table.shape) < gaps)


def _growth() -> Table:
    rows = []
    for label, gaps, design in (
        ("75 samples", 0, {"conditions": "abc", "n": 5}),
        ("500 samples, 100 subjects, 5% missing", 0.05, {"n": 50, "subjects": "nested"}),
    ):
        sheet, table = _experiment(60_000, gaps, **design)
        values = np.ascontiguousarray(in_order(table, layout := layout_of(sheet)))
        few, many = (seconds(partial(_test_time, layout, values[:n])) for n in (6000, 60_000))
        rows.append(
            {"design": label, "6,000 genes, s": few, "60,000 genes, s": many, "ratio": many / few}
        )
    return rows


def _through_the_store(folder: Path) -> Table:
    sheet, table = _experiment(60_000, 0.05, n=50, subjects="nested")
    csv.write_csv(pa.table(table.round(3).reset_index()), file := folder / "large.csv")
    sheet.to_csv(samples := folder / "samples.csv", index=False)
    commands = {
        "`add expression`": ("add", "expression", file, "--samples", samples),
        "`mine --miner ccc`, with every test": ("mine", "--miner", "ccc"),
    }
    rows = []
    for label, arguments in commands.items():
        elapsed, peak = command_cost(*arguments, "--store", folder / "large.duckdb")
        rows.append({"60,000 genes x 500 samples": label, "seconds": elapsed, "peak GB": peak})
    return rows


def _beside_rivals(folder: Path) -> Table:
    if not shutil.which("Rscript"):
        raise SkipError("the comparison needs R, with limma and DESeq2")
    sheet, table = _experiment(20_000, 0, conditions="abc", n=5)
    counts = (2**table).apply(np.random.default_rng(0).poisson)
    counts.to_csv(folder / "counts.tsv", sep="\t")
    sheet.to_csv(folder / "sheet.tsv", sep="\t", index=False)
    printed = subprocess.check_output(["Rscript", "-"], input=_RIVALS, cwd=folder, text=True)
    limma, deseq = map(float, printed.split())
    values = np.ascontiguousarray(np.log2(in_order(counts, layout := layout_of(sheet)) + 4))
    times = {
        "The fit and the test of time": seconds(partial(_test_time, layout, values), 7),
        "Every test, the shuffles and hidden factors": seconds(partial(weigh, layout, values), 7),
    }
    return [
        {
            "20,000 genes x 75 samples": job,
            "seconds": time,
            f"times as fast as limma ({limma:.3g} s)": limma / time,
            f"as DESeq2 ({deseq:.3g} s)": deseq / time,
        }
        for job, time in times.items()
    ]
