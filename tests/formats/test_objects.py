import sys

import anndata
import h5py
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from modstore.errors import InputError
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.formats.network.reader import read_network
from modstore.formats.tables.reference_rows import Remarks
from modstore.formats.tables.table import read_table
from modstore.ingest.sources import as_file

COUNTS = np.random.default_rng(0).poisson(9, (6, 4)).astype(np.float32)
LOGGED = np.log1p(COUNTS)
SCALED = (LOGGED - LOGGED.mean(axis=0)) / LOGGED.std(axis=0)


def read(source, scale=None, **options):
    return read_expression(as_file(source, **options), DesignOptions(), scale)


def cells(matrix, raw=None, **layers):
    observed = pd.DataFrame({"time": [0.0, 0, 2, 2, 8, 8], "cluster": [1, 2] * 3}, list("abcdef"))
    made = anndata.AnnData(matrix, observed, pd.DataFrame(index=list("ABCD")), layers=layers)
    if raw is not None:
        made.raw = anndata.AnnData(raw, observed, made.var)
    return made


def frame(dtype="float64"):
    values = np.random.default_rng(1).uniform(0, 900, (30, 3))
    table = pd.DataFrame(values, [f"G{row}" for row in range(30)], ["0h", "1h", "2h"])
    return (table.round() if "int" in dtype.lower() else table).astype(dtype)


@pytest.mark.parametrize("dtype", ["float64", "float32", "int32", "Int64", "Float64", "str"])
def test_a_frame_and_parquet_give_the_very_numbers_of_a_text_file(dtype):
    table = frame(dtype)
    if dtype != "int32":
        table.iloc[3, 1] = None
    table.to_csv("table.csv")
    table.to_parquet("table.parquet")
    before, wanted = table.copy(), read("table.csv")
    for source in (table, "table.parquet", table.T):
        found = read(source)
        assert (found.genes, found.samples) == (wanted.genes, wanted.samples)
        np.testing.assert_array_equal(found.values, wanted.values)
        found.values[:] = 0
    pd.testing.assert_frame_equal(table, before)


def test_the_decimal_mark_does_not_touch_numbers():
    np.testing.assert_array_equal(read(frame(), decimal=",").values, frame().to_numpy())


def test_ids_keep_their_digits_and_empty_rows_and_columns_go():
    ids = pd.array([2**60 + 1, None, 3], "Int64")
    given = pd.DataFrame({"a": [" x ", None, "y"], "": np.nan, "b": ids, "c": [1e12, None, 0.5]})
    table = read_table(as_file(given))
    rows = [["a", "b", "c"], ["x", str(2**60 + 1), "1000000000000"], ["y", "3", "0.5"]]
    assert [table.row(index) for index in range(len(table))] == rows
    assert table.lines.tolist() == [1, 2, 4]


def test_a_hash_follows_the_content_alone():
    table = frame()
    rebuilt = pd.concat([table[:7], table[7:]]).copy()
    assert as_file(table).sha256 == as_file(rebuilt).sha256
    assert as_file(cells(LOGGED, COUNTS)).sha256 == as_file(cells(LOGGED, COUNTS).copy()).sha256
    later = cells(COUNTS)
    later.obs["time"] += 1
    others = [table, table[::-1], table + 1e-9, table.add_prefix("a"), table.rename(str.lower)]
    others += [cells(COUNTS), later, cells(LOGGED), cells(LOGGED, COUNTS), cells(None, a=COUNTS)]
    others += [cells(sparse.csr_matrix(COUNTS)), cells(sparse.csr_matrix(COUNTS[::-1]))]
    assert len({as_file(each).sha256 for each in others}) == len(others)


def test_a_graph_is_its_list_of_edges():
    edges = [("#A", 'B"', {"weight": -0.5}), ("C", "D", {"weight": 2})]
    file = as_file(nx.DiGraph(edges))
    assert file.sha256 == as_file(nx.DiGraph(edges[::-1])).sha256
    found = [tuple(edge.values()) for edge in read_network(file, Remarks()).to_pylist()]
    assert [edge[:3] for edge in found] == [("#A", 'B"', 0.5), ("C", "D", 2)]
    assert found[0][3] == -1


@pytest.mark.parametrize("source", [pd.DataFrame(), frame()[:0], nx.DiGraph(), cells(None)])
def test_an_empty_object_is_refused(source):
    with pytest.raises(InputError):
        read(source)


@pytest.mark.parametrize(
    ("annotated", "scale", "used", "said"),
    [
        (cells(COUNTS, counts=COUNTS + 1), None, COUNTS, ""),
        (cells(LOGGED, spliced=COUNTS), None, LOGGED, ""),
        (cells(SCALED, LOGGED, counts=sparse.csc_matrix(COUNTS)), None, COUNTS, "layer 'counts'"),
        (cells(SCALED, sparse.csr_matrix(COUNTS)), None, COUNTS, "counts in .raw"),
        (cells(SCALED, LOGGED), None, LOGGED, "unscaled values in .raw"),
        (cells(None, logcounts=LOGGED, reads=COUNTS), None, COUNTS, "has no X"),
        (cells(LOGGED, counts=COUNTS), "log2", LOGGED, ""),
    ],
)
def test_the_counts_of_anndata_are_found_and_pooled(annotated, scale, used, said, caplog):
    annotated.write_h5ad("cells.h5ad")
    pool = np.sum if used is COUNTS else np.mean
    for source in (annotated, "cells.h5ad"):
        caplog.clear()
        found = read(source, scale)
        assert found.values == pytest.approx(pool(used.reshape(3, 2, 4), axis=1).T)
        assert [sample.time for sample in found.design.samples] == [0, 2, 8]
        assert said in caplog.text
        assert ("are used" in caplog.text) == bool(said)


def test_layers_with_an_equal_claim_are_named():
    with pytest.raises(InputError, match=r"layer 'a' or layer 'b'\. Copy the right one to X"):
        read(cells(None, a=COUNTS, b=COUNTS + 1))


def test_sparse_indices_beyond_the_matrix_are_refused():
    cells(sparse.csc_matrix(COUNTS)).write_h5ad("cells.h5ad")
    with h5py.File("cells.h5ad", "r+") as file:
        file["X/indices"][0] = 10**9
    with pytest.raises(InputError, match="not a readable h5ad"):
        read("cells.h5ad")


def test_a_damaged_file_and_a_missing_extra_are_explained(tmp_path, monkeypatch):
    (tmp_path / "cut.h5ad").write_bytes(b"\x89HDF\r\n")
    with pytest.raises(InputError, match="not a readable h5ad"):
        read("cut.h5ad")
    monkeypatch.setitem(sys.modules, "anndata", None)
    with pytest.raises(InputError, match="h5ad extra"):
        read("cut.h5ad")
