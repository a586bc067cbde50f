"""Sample sheets of many designs, and values to go with them."""

from itertools import product

import numpy as np
import pandas as pd

from modstore.model import Sample
from modstore.statistics.layout import Layout


def sheet_of(conditions="ab", times=(0, 1, 2), n=3, subjects=None, is_lent=False):
    """`subjects` is None, "crossed" with the conditions or "nested" in them."""
    sheet = pd.DataFrame(product(conditions, times, range(n)), columns=["condition", "time", "k"])
    owner = sheet.condition.mask(is_lent & (sheet.time == times[0]), "start")
    sheet.insert(0, "sample", owner + "_" + sheet.time.astype(str) + "_" + sheet.k.astype(str))
    if subjects:
        sheet["subject"] = (sheet.condition if subjects == "nested" else "s") + sheet.k.astype(str)
    return sheet.drop(columns="k")


def layout_of(sheet, control=None):
    rows = sheet.rename(columns={"sample": "name"}).to_dict("records")
    return Layout.of([Sample(**row) for row in rows], control)


def noise_for(sheet, random, n_genes=300, shared=0.0):
    """Genes x samples, with a level for each gene, subject and batch. Genes may share noise."""
    once = sheet.drop_duplicates("sample")
    spreads = 0.25 * np.sqrt(6 / random.chisquare(6, (n_genes, 1)))
    values = random.normal(8, 1.5, (n_genes, 1)) + random.normal(0, spreads, (n_genes, len(once)))
    loadings = random.normal(0, shared, (n_genes, 2)) * (random.random((n_genes, 2)) < 0.3)
    values += loadings @ random.normal(size=(2, len(once)))
    for kind in ("subject", "batch"):
        if kind in once:
            dummies = pd.get_dummies(once[kind], dtype=float).to_numpy().T
            values += random.normal(0, 0.4, (n_genes, len(dummies))) @ dummies
    genes = pd.Index([f"G{row:05d}" for row in range(n_genes)], name="gene")
    return pd.DataFrame(values, genes, once["sample"].tolist())


def plant(table, sheet, genes, changes, conditions=None):
    """Add a change for each time to some rows, in some conditions or in all."""
    once = sheet.drop_duplicates("sample").set_index("sample").loc[table.columns]
    shifts = once.time.map(dict(zip(sorted(set(sheet.time)), changes, strict=True)))
    table.iloc[genes] += shifts * once.condition.isin(list(conditions or once.condition))


def in_order(table, layout):
    return table[[sample.name for sample in layout.samples]].to_numpy()
