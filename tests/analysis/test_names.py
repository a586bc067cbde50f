from itertools import permutations

import numpy as np
import pytest

from modstore import Store, UsageError
from tests.helpers import column, gaf_row, sgd_row, write, write_matrix


@pytest.fixture
def names():
    return write(
        "names.tab",
        sgd_row(1, "YAL001C", "TFC3", "FUN24|TWICE|abf1"),
        sgd_row(2, "YAL002W", "ABF1", "TWICE|TFC3"),
        sgd_row(3, "YAL003W", "YAL001C"),
    )


def expression(*genes):
    return write_matrix(
        "data.tsv", np.random.default_rng(0).normal(size=(len(genes), 3)), genes=list(genes)
    )


@pytest.mark.parametrize(
    ("name", "gene_id", "matched_by"),
    [
        ("YAL001C", "YAL001C", "id"),
        ("S000000003", "YAL003W", "id"),
        ("TFC3", "YAL001C", "symbol"),
        ("FUN24", "YAL001C", "alias"),
        ("abf1", "YAL001C", "alias"),
        ("Abf1", "YAL002W", "symbol"),
        ("TWICE", "TWICE", "ambiguous"),
        ("nan", "nan", "unknown"),
    ],
)
def test_the_order_of_resolution(store, names, name, gene_id, matched_by):
    store.add("expression", expression(name))
    store.add("names", names)
    assert store.sql("SELECT gene_id, matched_by FROM gene_names").values.tolist() == [
        [gene_id, matched_by]
    ]


def test_genes_that_differ_only_in_case_stay_apart(store):
    store.add("expression", expression("Dl", "dl", "Other"))
    store.add("network", write("net.tsv", "dl\tOTHER"))
    assert column(store, "SELECT DISTINCT gene_id FROM expression ORDER BY 1") == [
        "Dl",
        "Other",
        "dl",
    ]
    assert store.sql("SELECT regulator, target FROM regulations").values.tolist() == [
        ["dl", "Other"]
    ]


def test_the_order_of_adding_does_not_matter(names, tmp_path):
    files = {
        "names": names,
        "expression": expression("YAL001C", "ABF1", "Mystery"),
        "network": write("net.tsv", "Tfc3\tyal002w", "Tfc3\tMYSTERY", "NEW1\tFUN24"),
        "annotations": write("genes.gaf", gaf_row("S000000003", "GO:1", symbol="NEW1")),
    }
    results = set()
    for number, order in enumerate(list(permutations(files))[::5]):
        store = Store(tmp_path / f"{number}.duckdb")
        for kind in order:
            store.add(kind, files[kind])
        results.add(
            tuple(
                map(
                    tuple,
                    store.sql("SELECT regulator, target FROM regulations ORDER BY ALL").values,
                )
            )
        )
    assert results == {(("YAL001C", "Mystery"), ("YAL001C", "YAL002W"), ("YAL003W", "YAL001C"))}


def test_matches_by_case_alone_are_said_aloud(store, caplog):
    store.add("expression", expression("Myc", "Fos", "Jun"))
    store.add("network", write("human.tsv", "MYC\tFOS", "MYC\tJUN"))
    assert "Most names in human match only when case is ignored" in caplog.text


def test_a_reference_that_joins_nothing_is_an_error_with_examples(store):
    with pytest.raises(UsageError, match=r"'YAL001C'.*shares no gene with network net.*'MYC'"):
        store.run(expression("YAL001C", "YAL002W"), network=write("net.tsv", "FOS\tMYC"))
    assert not store.path.exists()


def test_annotations_without_their_ontology_are_an_error(store):
    with pytest.raises(UsageError, match="Add the ontology"):
        store.run(expression("A", "B"), annotations=write("genes.gaf", gaf_row("A", "GO:1")))
