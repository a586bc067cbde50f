"""The report on yeast stress with every miner, beside matplotlib and a plain WeasyPrint page."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from pypdf import PdfReader

from benchmarks.data import real_data, yeast_store
from benchmarks.harness import Table, seconds
from modstore.report.pdf import render_pdf


def measure(folder: Path) -> Iterator[Table]:
    data, store = real_data() / "yeast", yeast_store(folder, "network", "ontology", "annotations")
    design = {"samples": data / "stress_samples.tsv", "reference": "zero"}
    store.run(data / "stress.tsv.gz", **design, out=folder, formats="html")
    shown = store.list("modules").query("module_id == family_id").head(40)
    ours = seconds(lambda: store.report(out=folder, formats="html"))
    theirs = seconds(_plotting(store, shown, folder))
    size = (folder / "report.html").stat().st_size / 1e6
    yield [{"modules": len(shown), "HTML, MB": size, "modstore, s": ours, "matplotlib, s": theirs}]
    whole = seconds(lambda: store.report(out=folder, formats="pdf"), 1)
    n_pages = len(PdfReader(folder / "report.pdf").pages)
    rows = "".join("<tr>" + "".join(f"<td>cell {r} {c}</td>" for c in range(5)) for r in range(30))
    plain = seconds(lambda: render_pdf(f"<table>{rows}</table>"), 9)
    yield [
        {"PDF pages": n_pages, "s": whole, "s a page": whole / n_pages, "the plain page, s": plain}
        | {"times as long": whole / n_pages / plain}
    ]


def _plotting(store, modules, folder):
    """One set of axes a module, in just one of its conditions, with the values ready."""
    import matplotlib

    matplotlib.use("agg")
    import matplotlib.pyplot as plt

    query = "FROM expression JOIN module_genes USING (gene) WHERE condition = ? AND module_id = ?"
    tables = [
        store.sql(query, [module.conditions[0], module.module_id]).pivot_table(
            "value", "time", "gene"
        )
        for module in modules.itertuples()
    ]

    def plot():
        for table in tables:
            figure, axes = plt.subplots()
            axes.plot(table.index, table.to_numpy(), color="grey", linewidth=0.3)
            axes.plot(table.index, np.nanmean(table, axis=1))
            figure.savefig(folder / "profile.svg")
            plt.close(figure)

    return plot
