import resource
import shutil
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from modstore import Store, UsageError
from modstore.export.workbook import write_workbook
from tests.helpers import write, write_matrix

READERS = {
    "tsv": lambda path: pd.read_csv(path, sep="\t"),
    "csv": pd.read_csv,
    "parquet": pd.read_parquet,
    "xlsx": lambda path: pd.read_excel(path, "genes", engine="openpyxl"),
}
ODD = ["OCT1", "=1+1", "@SUM(A1)", "-2+3", "007", "1E5", "http://a.example/b", "a<&>\x07"]


@pytest.mark.parametrize("extension", READERS)
def test_tables_hold_each_gene_of_each_module_best_first(demo, extension):
    modules = demo.export_modules(f"out.{extension}")
    table = READERS[extension](f"out.{extension}")
    assert table.module_id.unique().tolist() == modules.module_id.tolist()
    stored = demo.sql("SELECT module_id, gene FROM module_genes")
    assert sorted(table[["module_id", "gene"]].values.tolist()) == sorted(stored.values.tolist())


def test_the_graph_joins_genes_and_regulators_to_modules(demo):
    modules = demo.export_modules("out.graphml", miner="ccc")
    graph = nx.read_graphml("out.graphml", force_multigraph=True)
    for module in modules.itertuples():
        edges = graph.in_edges(f"module:{module.module_id}", data="interaction")
        assert sum(kind == "member of" for *_, kind in edges) == module.n_genes
        regulators = {graph.nodes[start]["name"] for start, _, kind in edges if kind == "regulates"}
        assert pd.isna(module.regulators) or set(module.regulators.split(", ")) <= regulators


def test_no_name_becomes_a_formula_a_date_or_a_number(store):
    values = np.random.default_rng(0).normal(size=(len(ODD), 4))
    store.add("expression", write_matrix("data.tsv", values, genes=ODD))
    store.add("modules", write("sets.gmt", ("=label", "na", *ODD)))
    for extension in ("xlsx", "csv", "parquet", "graphml"):
        store.export_modules(f"out.{extension}")
    for extension in ("xlsx", "csv"):
        store.export_genes(f"genes.{extension}")
    genes = openpyxl.load_workbook("genes.xlsx")["genes"]
    assert {(cell.value, cell.data_type, cell.number_format) for cell in genes["A"]} > {
        (gene, "s", "@") for gene in ODD[:-1]
    }
    table = pd.read_csv("genes.csv", dtype=str)
    assert not table.symbol.str.match("[=@+-]").any()
    assert set(table.left_out) == {"programs were not mined"}
    book = openpyxl.load_workbook("out.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert {(cell.value, cell.data_type) for cell in book["genes"]["B"]} > {
        (g, "s") for g in ODD[:-1]
    }
    assert not pd.read_csv("out.csv", dtype=str).gene.str.match("[=@+-]").any()
    assert set(pd.read_parquet("out.parquet").gene) == set(ODD)
    assert len(nx.read_graphml("out.graphml")) == len(ODD) + 1


@pytest.mark.parametrize("extension", [*READERS, "gmt", "graphml"])
def test_a_run_with_no_module_exports_an_empty_file(store, extension):
    store.add(
        "expression", write_matrix("noise.tsv", np.random.default_rng(0).normal(size=(40, 4)))
    )
    store.mine(miners="ccc")
    assert store.export_modules(f"out.{extension}").empty
    assert store.path.with_name(f"out.{extension}").exists()


@pytest.mark.parametrize("extension", READERS)
def test_the_gene_table_agrees_with_the_views(demo, command, extension):
    status, out, _ = command("export", "genes", "--store", demo.path, "--out", f"g.{extension}")
    assert (status, out) == (0, f"Wrote 2,000 genes to g.{extension}\n")
    table = READERS[extension](f"g.{extension}").set_index("gene")
    assert table.index.is_unique
    assert table.symbol["DG0100"] == "SYN100"
    for (test, condition), rows in demo.sql("FROM gene_tests").groupby(
        ["test", "condition"], dropna=False
    ):
        name = test if pd.isna(condition) else f"{test}_{condition}"
        for value in ("p_value", "p_adjusted"):
            np.testing.assert_allclose(table.loc[rows.gene, f"{value}_{name}"], rows[value])
    changes = demo.sql("FROM gene_changes WHERE condition <> 'control'")
    for (condition, time), rows in changes.groupby(["condition", "time"]):
        for value in ("change", "standard_error"):
            heading = f"{value}_{condition}_{time:g}min"
            np.testing.assert_allclose(table.loc[rows.gene, heading], rows[value])
    programs = demo.list("modules", miner="programs")
    members = demo.sql("FROM module_genes").merge(programs, on="module_id")
    placed = table.loc[members.gene]
    assert placed.program.tolist() == members.module_id.tolist()
    assert placed.function.tolist() == members.function.tolist()
    np.testing.assert_allclose(placed.score, members.score)
    reasons = demo.sql("SELECT gene, reason FROM left_out WHERE run_id = 1")
    assert table.left_out.dropna().to_dict() == dict(reasons.values)
    assert (table.program.isna() == table.left_out.notna()).all()


def test_the_workbook_lists_the_genes_of_terms_and_regulators(demo):
    demo.export_modules("out.xlsx", miner="programs")
    sheets = pd.read_excel("out.xlsx", None, engine="openpyxl")
    members = demo.sql("FROM module_genes")
    links = {
        "term": demo.sql("SELECT term AS source, gene_id FROM annotations"),
        "regulator": demo.sql("SELECT regulator AS source, target AS gene_id FROM regulations"),
    }
    for kind, linked in links.items():
        expected = members.merge(linked).groupby(["module_id", "source"]).symbol.agg(sorted)
        assert len(sheets[f"{kind}s"]) >= 5
        for _, row in sheets[f"{kind}s"].iterrows():
            assert row.genes.split(", ") == expected[row.module_id, row[kind]]
    assert (len(sheets["responses"]), len(sheets["differences"])) == (5 * 5, 5 * 10)


def test_a_cell_holds_markup_as_text_and_says_if_it_was_cut():
    write_workbook({"a": pa.table({"text": ["<r><t>x</t></r>", "y" * 40_000]})}, Path("a.xlsx"))
    _, markup, long = (cell.value for cell in openpyxl.load_workbook("a.xlsx")["a"]["A"])
    assert markup == "<r><t>x</t></r>"
    assert len(long) == 32_767
    assert "cut short" in long


def test_no_input_and_no_store_is_overwritten(demo):
    inputs = demo.path.parent / "inputs"
    store = Store(shutil.copy(demo.path, "store.parquet"))
    store.add("modules", write("sets.gmt", ("a", "na", "DG0100", "DG0101")))
    Path("link.csv").symlink_to(shutil.copy(inputs / "synthetic_network.tsv", "renamed.tsv"))
    shutil.copy(inputs / "synthetic_samples.tsv", ".")
    write("synthetic_demo.tsv", "edited since")
    for name in (
        *("store.parquet", "sets.gmt", "renamed.tsv", "link.csv"),
        *("synthetic_samples.tsv", "synthetic_demo.tsv"),
    ):
        before = Path(name).read_bytes()
        for export in (store.export_genes, store.export_modules):
            with pytest.raises(UsageError, match="another name"):
                export(name)
        assert Path(name).read_bytes() == before
    assert len(store.export_genes(write("earlier.tsv", "an earlier export"))) == 2000


@pytest.mark.parametrize("extension", ["tsv", "xlsx", "parquet"])
def test_a_write_that_runs_out_of_room_says_so_and_leaves_the_old_file(demo, extension):
    old = write(f"genes.{extension}", "old")
    done = subprocess.run(
        [sys.executable, "-m", "modstore", "export", "genes", "--store", demo.path, "--out", old],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        capture_output=True,
        text=True,
    )
    assert done.stderr == f"modstore: error: {old} cannot be written: File too large.\n"
    assert done.returncode == 1
    assert list(Path.cwd().iterdir()) == [old]
    assert old.read_text() == "old\n"
