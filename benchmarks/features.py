"""Every feature through each interface, on generated inputs of three sizes, with peak memory.

Each cell is measured in a process of its own, on a fresh copy of the store.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Table, command_cost, process_cost
from modstore import Store
from tests.generated import write_inputs

SIZES = (600, 6_000, 60_000)
_LIST = [f"S{row}" for row in range(40)]

_ADDED = {
    "expression": ("none", "data.tsv"),
    "names": ("bare", "names.tsv"),
    "network": ("mined", "network.tsv"),
    "annotations": ("mined", "terms.gaf"),
    "promoters": ("mined", "promoters.fa"),
    "modules": ("full", "other.gmt"),
}
_REFERENCES = "--network {d}/network.tsv --annotations {d}/terms.gaf --ontology {d}/terms.obo"

# For each feature: the store that it starts from, its command, and its call in Python.
_FEATURES = {
    "run": ("none", "run {d}/data.tsv --out {o} --format html " + _REFERENCES, None),
    **{
        f"add {kind}": (start, f"add {kind} {{d}}/{file}", f"add('{kind}', '{{d}}/{file}')")
        for kind, (start, file) in _ADDED.items()
    },
    "scan": ("sequence", "scan", "scan()"),
    **{
        f"mine {m}": ("bare", f"mine --miner {m}", f"mine(miners='{m}')")
        for m in ("programs", "adaptive", "edisa", "ccc")
    },
    "annotate": ("full", "annotate --correction bonferroni", "annotate(correction='bonferroni')"),
    "report HTML": ("full", "report --format html --out {o}", "report(formats='html', out='{o}')"),
    "report PDF": ("full", "report --format pdf --out {o}", None),
    "list modules": ("full", "list modules", "list('modules')"),
    "show": ("full", "show 1", "show(1)"),
    "explain": ("full", "explain S0 --module 1", "explain('S0', 1)"),
    "diff": ("full", "diff --run 1 --run 2", "diff(runs=[1, 2])"),
    "export xlsx": ("full", "export modules --out {o}.xlsx", "export_modules('{o}.xlsx')"),
    "export genes": ("full", "export genes --out {o}.tsv", None),
    "export activities": ("full", "export activities --out {o}.tsv", None),
    "remove": ("full", "remove run 1", "remove('run', 1)"),
    "sync": ("none", "sync --config {d}/modstore.toml", None),
}
_QUERIES = {
    "enrich": f"FROM enrich({_LIST}, 'data')",
    "rank regulators": f"FROM rank_regulators({_LIST}, 'network')",
    "snapshots": "FROM snapshots WHERE module_id = 1",
    "gene tests": "FROM gene_tests",
    "activities": "FROM activities",
    "module activity": "FROM module_activity(1)",
    "overlap": "FROM module_overlap(0.15)",
    "modules like a list": f"FROM modules_like({_LIST})",
}
_PAGES = {
    "list modules": ["/dataset?name=data"],
    "show": ["/modules/1"],
    "gene": ["/gene?name=S1"],
    "report HTML": ["/report.html?name=data"],
    "gene list": ["/api/gene-list", {"genes": _LIST}],
    "console": ["/api/sql", {"query": "FROM enrichment LIMIT 1000"}],
}

# Each prints the seconds of the call alone. Imports are done first, as in a running session.
_PYTHON = """
import logging, sys, time, pandas, modstore, modstore.workflow.importing, modstore.report.write
logging.disable(); store = modstore.Store(sys.argv[1]); start = time.perf_counter()
eval("store." + sys.argv[2]); print(time.perf_counter() - start)
"""
_SQL = """
import duckdb, sys, time
connection = duckdb.connect(sys.argv[1], read_only=True); start = time.perf_counter()
connection.execute(sys.argv[2]).fetchall(); print(time.perf_counter() - start)
"""


def measure(folder: Path) -> Iterator[Table]:
    costs: dict[tuple[str, str], list[tuple[float, float]]] = {}
    for n_genes in SIZES:
        for key, cost in _costs(folder / str(n_genes), n_genes):
            costs.setdefault(key, []).append(cost)
    yield [
        {"feature": feature, "through": interface}
        | {f"{n:,} genes, s": time for n, (time, _) in zip(SIZES, each, strict=True)}
        | {"times": each[2][0] / each[1][0], "peak GB": " / ".join(f"{gb:.2f}" for _, gb in each)}
        | {"times the memory": each[2][1] / each[1][1]}
        for (feature, interface), each in costs.items()
    ]


def _costs(folder, n_genes):
    stores, copy = _stores(folder, n_genes), folder / "copy.duckdb"

    def fresh(name):
        copy.unlink(missing_ok=True)
        return copy if name == "none" else shutil.copy(stores[name], copy)

    for feature, (start, command, call) in _FEATURES.items():
        places = {"d": folder, "o": folder / "out"}
        yield (
            (feature, "command"),
            command_cost(*command.format(**places).split(), "--store", fresh(start)),
        )
        if call:
            yield (feature, "Python"), process_cost(_PYTHON, fresh(start), call.format(**places))
    for feature, query in _QUERIES.items():
        yield (feature, "SQL"), process_cost(_SQL, stores["full"], query)
    for feature, request in _PAGES.items():
        yield (feature, "web"), _page_cost(stores["full"], *request)


def _stores(folder, n_genes):
    """Each store has all that the one before it has."""
    write_inputs(folder, n_genes)
    store, stores = Store(folder / "store.duckdb"), {}
    steps = {
        "bare": [("expression", "data.tsv"), ("ontology", "terms.obo")],
        "mined": [("names", "names.tsv"), ("modules", "modules.gmt")],
        "full": [("network", "network.tsv"), ("annotations", "terms.gaf")],
        "sequence": [("promoters", "promoters.fa"), ("motifs", "motifs.jaspar")],
    }
    for name, inputs in steps.items():
        for kind, file in inputs:
            store.add(kind, folder / file)
        if name == "full":
            store.mine(miners="ccc")
        stores[name] = shutil.copy(store.path, folder / f"{name}.duckdb")
    return stores


def _page_cost(path, address, body=None):
    """The second request of a new server, and that server's peak memory."""
    import psutil
    import requests

    command = [sys.executable, "-m", "modstore", "serve", "--port", "0", "--store", path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        site = server.stderr.readline().split(" at ")[1].split("/ ")[0]
        for _ in range(2):
            answer = requests.request("POST" if body else "GET", site + address, json=body)
            answer.raise_for_status()
        peak = _peak(server.pid) or psutil.Process(server.pid).memory_info().rss
        server.terminate()
    return answer.elapsed.total_seconds(), peak / 1e9


def _peak(pid):
    """Only Linux keeps the peak of a running process."""
    status = Path(f"/proc/{pid}/status")
    return status.exists() and 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])
