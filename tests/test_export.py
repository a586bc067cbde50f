import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest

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
