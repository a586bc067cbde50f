"""GO enrichment of several hundred real modules, beside gseapy on the same sets and background."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import gseapy
import pandas as pd

from benchmarks.data import real_data, yeast_store
from benchmarks.harness import Table, seconds
from modstore import Store

_MANY_LISTS = """
WITH own_lists AS (SELECT module_id AS list, gene FROM module_genes)
SELECT * FROM enrich_lists('own_lists', 'heat')
"""


def measure(folder: Path) -> Iterator[Table]:
    store = yeast_store(folder, "ontology", "annotations")
    stress = pd.read_csv(real_data() / "yeast/stress.tsv.gz", sep="\t", index_col=0)
    course = stress.iloc[:, :7].set_axis([f"{t}min" for t in (5, 10, 15, 20, 30, 40, 60)], axis=1)
    course.to_csv(folder / "heat.tsv", sep="\t")
    store.add("expression", folder / "heat.tsv")
    modules = store.mine(miners="ccc", published=True, keep_all=True, params={"ccc.min_genes": 10})
    lists = dict(store.sql("SELECT module_id, list(gene) FROM module_genes GROUP BY ALL").values)
    corrections = cycle(["bonferroni", "bh"])
    with store.connect() as connection:
        alone = seconds(lambda: connection.sql(_MANY_LISTS).to_arrow_table(), 5)
    times = {
        "gseapy.enrich": gseapy_seconds(store),
        "`Store.annotate`, with saving the store": seconds(
            lambda: store.annotate(correction=next(corrections)), 5
        ),
        "`Store.enrich`, from lists of names": seconds(lambda: store.enrich(lists), 7),
        "`enrich_lists` in SQL, on an open connection": alone,
    }
    yield [
        {
            f"{len(modules)} modules": job,
            "seconds": time,
            "times as fast": times["gseapy.enrich"] / time,
        }
        for job, time in times.items()
    ]


def gseapy_seconds(store: Store) -> float:
    """gseapy is handed sets that are already propagated, and cut to the terms that are tested."""
    sets = store.sql(
        "SELECT term, list(gene_id) AS genes FROM annotations "
        "WHERE gene_id IN (SELECT gene_id FROM expression) GROUP BY term HAVING count(*) >= 5"
    )
    gene_sets = {row.term: list(row.genes) for row in sets.itertuples()}
    background = set().union(*gene_sets.values())
    modules = store.sql(
        "SELECT list(DISTINCT gene_id) AS genes FROM module_genes GROUP BY module_id"
    )

    def enrich_all() -> None:
        for genes in modules["genes"]:
            gseapy.enrich(list(genes), gene_sets, background=background, outdir=None, no_plot=True)

    return seconds(enrich_all, 1)
