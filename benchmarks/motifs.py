"""Motifs: speed beside gseapy, growth, false alarms, and what Arabidopsis yields."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import real_data, write_series, yeast_store
from benchmarks.enrichment import gseapy_seconds
from benchmarks.harness import Table, command_cost, seconds
from modstore import Store
from tests.helpers import column, write

_BEST = """
SELECT conditions, module_id, n_genes, list(motif ORDER BY log10_p)[:3] AS motifs, min(log10_p_adjusted) AS p
FROM module_motifs JOIN (SELECT module_id, n_genes FROM modules) USING (module_id)
JOIN (SELECT module_id, string_agg(condition, ', ') AS conditions FROM module_conditions GROUP BY ALL)
    USING (module_id)
WHERE regexp_matches(array_to_string(list_append(words, motif), ' '), ?)
GROUP BY ALL ORDER BY p
"""  # noqa: E501


def measure(folder: Path) -> Iterator[Table]:
    yeast, store = real_data() / "yeast", yeast_store(folder, "ontology", "annotations")
    store.add("expression", yeast / "heat.tsv")
    n_modules = len(store.mine(miners="adaptive"))
    theirs, copy = gseapy_seconds(store), Store(folder / "copy.duckdb")

    def add_promoters():
        copy.path.unlink(missing_ok=True)
        shutil.copy(store.path, copy.path)
        copy.add("promoters", yeast / "promoters.fa.gz")

    ours = seconds(add_promoters)
    known = seconds(lambda: copy.add("motifs", yeast / "fungi.jaspar"), 1)
    yield [
        {"modules": n_modules, "gseapy, s": theirs, "adding the promoters, s": ours}
        | {"then 178 matrices, s": known, "`scan`, s": seconds(copy.scan, 1)}
    ]
    yield [_false_alarms(copy, folder)]
    yield [
        _growth(folder, n_genes, length)
        for n_genes, length in ((3000, 500), (30000, 500), (3000, 5000))
    ]
    yield _arabidopsis(folder)


def _false_alarms(store, folder):
    random = np.random.default_rng(1)
    genes = column(store, "SELECT DISTINCT gene FROM expression ORDER BY 1")
    sizes = np.geomspace(10, 1000, 400).astype(int)
    lists = [(n, "na", *random.choice(genes, size, replace=False)) for n, size in enumerate(sizes)]
    store.add("modules", write(folder / "random.gmt", *lists))
    found = store.sql("FROM module_motifs JOIN modules USING (module_id) WHERE label IS NOT NULL")
    return {
        "random lists of 10 to 1,000 genes": len(sizes),
        "with any motif": found.module_id.nunique(),
    }


def _growth(folder, n_genes, length):
    random, store = np.random.default_rng(2), Store(folder / f"{n_genes}-{length}.duckdb")
    store.add(
        "expression", write_series(folder / "e.tsv", random.normal(size=(n_genes, 2)), ["0h", "1h"])
    )
    genes = [f"G{row:06d}" for row in range(n_genes)]
    bases = np.frombuffer(b"ACGT", np.uint8)[random.integers(4, size=(n_genes, length))]
    bases[: n_genes // 5 : 2, 100:108] = np.frombuffer(b"TGACGTCT", np.uint8)
    store.add(
        "modules", pd.DataFrame({"gene": genes, "cluster": np.arange(n_genes) * 50 // n_genes})
    )
    records = (f">{gene}\n{row.tobytes().decode()}" for gene, row in zip(genes, bases, strict=True))
    time, peak = command_cost(
        "add", "promoters", write(folder / "p.fa", *records), "--store", store.path
    )
    return {"promoters": n_genes, "bases each": length, "the command, s": time, "peak GB": peak}


def _arabidopsis(folder):
    data, store = real_data() / "arabidopsis", Store(folder / "arabidopsis.duckdb")
    store.add("expression", data / "cold_heat.tsv.gz", samples=data / "cold_heat_samples.tsv")
    store.add("promoters", data / "promoters_chr1.fa.gz")
    store.mine()
    rows = []
    for name, pattern in (
        ("GAAnTTC", "GAA.TTC"),
        ("GAAnnTTC", "GAA..TTC|TTC..GAA"),
        ("ACCGAC", "ACCGAC|GTCGGT"),
    ):
        found = store.sql(_BEST, [pattern])
        best = found.iloc[0] if len(found) else {"conditions": "", "motifs": [], "p": ""}
        rows.append(
            {
                "sought": name,
                "modules with it": len(found),
                "the best's conditions": best["conditions"],
            }
            | {"as": ", ".join(best["motifs"]), "log10 adjusted p": best["p"]}
        )
    return rows
