"""A folder for `sync` to watch, and the checks that a store is whole."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

GENES = [f"G{row:04d}" for row in range(400)]
CONFIG = """
store = "catalog.duckdb"
reports = "out"
formats = ["html"]
settle = 0
schedule = "* * * * *"
[references]
networks = ["network.tsv"]
annotations = ["sets.gmt"]
[[datasets]]
path = "inbox/*.tsv"
"""


def make_inbox(folder, n_tables=2, options='miners = ["ccc"]'):
    """Return the configuration. In each table the first 60 genes rise and the next 60 fall."""
    folder = Path(folder).absolute()
    (folder / "inbox").mkdir(parents=True)
    edges = [f"TF{row // 60}\t{gene}\n" for row, gene in enumerate(GENES)]
    (folder / "network.tsv").write_text("".join(edges))
    (folder / "sets.gmt").write_text(gmt(rising=GENES[:60], falling=GENES[60:120], all=GENES))
    for number in range(n_tables):
        write_table(folder / "inbox" / f"study{number}.tsv", number)
    (folder / "modstore.toml").write_text(CONFIG + options)
    return folder / "modstore.toml"


def gmt(**sets):
    return "".join("\t".join([name, "na", *genes]) + "\n" for name, genes in sets.items())


def write_table(path, seed, genes=GENES, columns=None):
    values = np.random.default_rng(seed).normal(0, 0.15, (len(genes), 6))
    values[:60] += [0, 0, 1.5, 1.5, 3, 3]
    values[60:120] -= [0, 3, 3, 1.5, 0, 0]
    columns = columns or [f"{hour}h" for hour in range(6)]
    pd.DataFrame(values, pd.Index(genes, name="gene"), columns).to_csv(path, sep="\t")


def start(*arguments, **options):
    command = [sys.executable, "-m", "modstore", *map(str, arguments)]
    return subprocess.Popen(command, **{"stdout": subprocess.DEVNULL, "text": True} | options)


def results(store):
    """Every module of the latest runs with its genes, terms and regulators, free of ids."""
    return store.sql(
        """
        SELECT modules.dataset, modules.miner, rank, log10_p,
            (SELECT list(gene ORDER BY gene) FROM module_genes g WHERE g.module_id = modules.module_id),
            (SELECT list(term ORDER BY term) FROM enrichment e WHERE e.module_id = modules.module_id),
            (SELECT list(regulator ORDER BY r.rank) FROM regulators r WHERE r.module_id = modules.module_id)
        FROM modules JOIN runs USING (run_id) WHERE is_latest ORDER BY 1, 2, 3
        """  # noqa: E501
    ).to_csv()
