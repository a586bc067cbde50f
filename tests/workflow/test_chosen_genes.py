import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from modstore import ModstoreError, Store
from modstore.formats.files import InputFile
from modstore.formats.tables.gene_list import read_gene_list
from tests.helpers import column, write, write_matrix
from tests.inbox import GENES, make_inbox

RESULTS = ["baseMean", "log2FoldChange", "pvalue", "padj"]


def listed(*rows):
    return read_gene_list(InputFile(write("genes.txt", *rows)))


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        (["IL2", "NA", "FOS"], [["IL2", "NA", "FOS"]]),
        (["gene", "IL2", "FOS"], [["IL2", "FOS"]]),
        (["IL2"], [["IL2"]]),
        (["IL2, FOS"], [["IL2", "FOS"]]),
        (["3558", "2353.0"], [["3558", "2353"]]),
        (['"","x"', '"1","IL2"', '"2","FOS"'], [["IL2", "FOS"]]),
        (["IL2\t1.5", "FOS\t2"], [["IL2", "FOS"]]),
        ([RESULTS, ["IL2", 9, 2, 0.001, 0.09], ["FOS", 9, 2, 0, 0]], [["IL2", "FOS"]]),
        ([["", *RESULTS], [3558, 9, 2, 0.001, 0.01], [2353, 9, 2, 0, 0]], [["3558", "2353"]]),
        ([["", "gene_id", "FDR"], [1, 3558, 0.01], [2, 2353, 0]], [["3558", "2353"]]),
        ([["", "symbol"], ["E1", "IL2"], ["E2", "FOS"]], [["E1", "E2"], ["IL2", "FOS"]]),
        ([["gene", "-log10(padj)"], ["IL2", 30], ["FOS", 2]], [["IL2", "FOS"]]),
    ],
)
def test_lists_and_filtered_tables_are_read_whole(rows, columns):
    read = listed(*rows)
    assert (read.columns, read.remark) == (columns, "")


@pytest.mark.parametrize("heading", ["padj", "adj.P.Val", "FDR", "q-value", "p_val_adj"])
def test_an_unfiltered_table_gives_its_significant_rows(heading):
    read = listed(f"gene;{heading}", "IL2;1,5E-8", "ACTB;0,98", "XIST;NA", "FOS;0,04")
    assert read.columns == [["IL2", "FOS"]]
    assert "only the 2 of its 4 rows" in read.remark


@pytest.mark.parametrize(("heading", "least"), [("PValue", 0.001), ("padj", 0.3)])
def test_an_unfiltered_table_with_no_clear_choice_is_refused(heading, least):
    with pytest.raises(ModstoreError, match="not filtered"):
        listed(["gene", heading], ["IL2", least], ["ACTB", 0.98])


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    """Genes 0-39 rise, 40-79 fall and 80-119 pulse."""
    folder = tmp_path_factory.mktemp("chosen")
    values = np.random.default_rng(0).normal(8, 0.2, (400, 15))
    for at, shape in enumerate([[0, 0, 1, 2, 3], [0, -2, -3, -3, -3], [0, 3, 1, 0, 0]]):
        values[40 * at : 40 * at + 40] += np.repeat(shape, 3)
    names = [f"{hour}h_rep{number}" for hour in range(5) for number in (1, 2, 3)]
    store = Store(folder / "store.duckdb")
    store.add("expression", write_matrix(folder / "study.tsv", values, names))
    return store


def test_only_the_chosen_genes_are_mined(added, store, command):
    shutil.copy(added.path, store.path)
    file = write("hits.txt", *(gene.lower() for gene in GENES[:80]), "Unheard1")
    status, _, messages = command("mine", "--genes", file)
    assert status == 0
    assert "lacks 1: " in messages
    assert "Unheard1" in messages
    assert column(store, "SELECT DISTINCT gene FROM module_genes ORDER BY 1") == GENES[:80]
    assert len(column(store, "SELECT gene FROM gene_tests WHERE condition IS NULL")) == 400
    query = "SELECT DISTINCT gene FROM left_out WHERE reason LIKE '%--genes' ORDER BY 1"
    assert column(store, query) == GENES[80:]
    hashes = {json.loads(each)["genes_sha256"] for each in column(store, "SELECT params FROM runs")}
    assert hashes == {hashlib.sha256(file.read_bytes()).hexdigest()}


def test_python_takes_a_list_or_a_frame(added, store):
    shutil.copy(added.path, store.path)
    frame = pd.DataFrame({"padj": [0.001] * 80 + [0.9] * 320}, GENES)
    for genes in (frame, frame.index[:80]):
        modules = store.mine(miners="edisa", genes=genes)
        found = {gene for key in modules.module_id for gene in store.show(key).genes.gene}
        assert found == set(GENES[:80])
    with pytest.raises(ModstoreError, match="none of its genes"):
        store.mine(genes=["Unheard1"])
    with pytest.raises(ModstoreError, match="at least one"):
        store.mine(genes=[])


def test_sync_mines_again_when_the_choice_changes():
    options = 'miners = ["ccc"]\ndrop = "5h"\nkeep = "0h"\ngenes = "inbox/hits.tsv"\ndecoys = true'
    config, store = make_inbox(".", 1, options), Store("catalog.duckdb")
    config.write_text(config.read_text().replace('reports = "out"', ""))

    def sync():
        assert {entry.status for entry in store.sync().entries} <= {"done"}
        return [
            json.loads(each) for each in column(store, "SELECT params FROM runs ORDER BY run_id")
        ]

    write("inbox/hits.tsv", *GENES[:200])
    assert len(sync()) == len(sync()) == 1
    assert column(store, "SELECT sample FROM samples WHERE excluded IS NOT NULL") == ["5h"]
    write("inbox/hits.tsv", *GENES[:300])
    assert len({each["genes_sha256"] for each in sync()}) == 2
    Path("inbox/hits.tsv").unlink()
    for key, line in (("genes_sha256", 'genes = "inbox/hits.tsv"'), ("decoys", "decoys = true")):
        config.write_text(config.read_text().replace(line, ""))
        before, after = sync()[-2:]
        assert before.keys() - after.keys() == {key}
