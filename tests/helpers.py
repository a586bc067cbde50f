"""Small inputs, built in the test's own folder."""

from pathlib import Path

import numpy as np
import pandas as pd

from modstore.miners.contract import Options
from modstore.miners.registry import MINERS
from modstore.model import Course, Profiles


def write(name, *rows):
    """Write rows, each a line of text or a sequence of cells, and return the path."""
    lines = [row if isinstance(row, str) else "\t".join(map(str, row)) for row in rows]
    path = Path(name).absolute()
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def write_matrix(name, values, columns=None, genes=None):
    columns = columns or [f"{hour}h" for hour in range(np.shape(values)[1])]
    genes = genes or [f"G{row:04d}" for row in range(len(values))]
    pd.DataFrame(values, pd.Index(genes, name="gene"), columns).to_csv(name, sep="\t")
    return Path(name).absolute()


def gaf_row(gene, term, evidence="IDA", qualifier="", symbol=None, synonyms="", database="DB"):
    claim = [qualifier, term, "REF:1", evidence, "", "P"]
    return [
        database,
        gene,
        symbol or gene,
        *claim,
        "",
        synonyms,
        "gene",
        "taxon:1",
        "20200101",
        "DB",
        "",
        "",
    ]


def sgd_row(number, orf, symbol="", aliases=""):
    return [f"S{number:09d}", "ORF", "Verified", orf, symbol, aliases, *[""] * 9, "a gene"]


def profiles_of(*matrices, reference="first"):
    courses = [
        Course(
            f"C{index:02d}",
            np.arange(values.shape[1], dtype=float),
            values,
            is_from_zero=reference == "zero",
        )
        for index, values in enumerate(matrices)
    ]
    return Profiles(
        tuple(f"G{row:05d}" for row in range(len(matrices[0]))),
        tuple(courses),
        None if reference in ("first", "zero") else reference,
    )


def mine(miner, profiles, published=False, keep_all=False, seed=0, **parameters):
    configured = MINERS[miner].configure(miner, parameters, published)
    return MINERS[miner].mine(profiles, None, configured, Options(published, keep_all, seed))


def column(store, query, *parameters):
    return store.sql(query, parameters).iloc[:, 0].tolist()
