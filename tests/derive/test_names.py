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


def gene_ids(store):
    return dict(store.sql("SELECT name, gene_id FROM gene_names").values)


def test_only_ensembl_ids_lose_their_versions(store):
    store.add("expression", expression("ENSG00000000003.14", "H1.2", "H1.3", "AT1G01010.1"))
    store.add("names", write("map.tsv", "ENSG00000000003.9\tTSPAN6"))
    assert set(gene_ids(store).values()) == {"TSPAN6", "H1.2", "H1.3", "AT1G01010.1"}


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 3, 1)])
def test_probes_join_a_network_of_symbols(store, order):
    hgnc = ["hgnc_id,symbol,prev_symbol,entrez_id", "HGNC:1,NEW1,OLD1,12", "HGNC:2,MYC,,13"]
    probes = ["1_at,OLD1", "2_at,NEW1", "3_at,MYC /// NOVEL", "4_at,NOVEL", "12,OTHER"]
    files = [
        ("expression", expression("1_at", "2_at", "3_at", "4_at", "12")),
        ("names", write("map.csv", *probes)),
        ("names", write("hgnc.csv", *hgnc)),
        ("network", write("net.tsv", "MYC\tNEW1", "MYC\tOTHER")),
    ]
    for index in order:
        store.add(*files[index])
    assert gene_ids(store) == {"1_at": "NEW1", "2_at": "NEW1", "4_at": "NOVEL", "12": "OTHER"} | {
        name: name for name in ("3_at", "MYC", "NEW1", "OTHER")
    }
    ambiguous = column(store, "SELECT name FROM gene_names WHERE matched_by = 'ambiguous'")
    assert ambiguous == ["3_at"]


def test_an_alias_of_two_genes_is_reported(store, names):
    store.add("names", names)
    added = store.add("expression", expression("TWICE", "TFC3"))
    assert "1 ambiguous ('TWICE')" in added["matches"][0]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("human", ["network", "names", "annotations"])
def test_mouse_beside_human_is_said_in_any_order(store, caplog, human, step):
    rows = {
        "network": ["MYC\tFOS"],
        "names": ["hgnc_id,symbol", "HGNC:1,MYC", "HGNC:2,FOS"],
        "annotations": [gaf_row("P1", "GO:1", symbol="MYC", database="UniProtKB")],
    }
    files = [("expression", expression("Myc", "Fos")), (human, write("human.txt", *rows[human]))]
    for kind, file in files[::step]:
        store.add(kind, file)
    assert "only when case is ignored" in caplog.text


def test_a_mouse_map_beside_human_names_is_said_aloud(store, caplog):
    store.add("names", write("human.csv", "hgnc_id,symbol", "HGNC:1,MYC"))
    store.add("names", write("mouse.csv", "1_at,Myc"))
    store.add("expression", expression("1_at"))
    assert "1 join those of other files only when case is ignored" in caplog.text
    assert gene_ids(store) == {"1_at": "MYC"}


@pytest.mark.parametrize("kind", ["expression", "network", "annotations", "names"])
def test_dates_are_listed_and_never_guessed_at(store, caplog, kind):
    dates = ["1-Dec", "Set-01", "2020-03-01", "2020-09-02 00:00:00", "3/1/2020", "02. Mrz", "43891"]
    genes = [*dates, "DEC1", "SEPT1", "set-16", "mar-1", "Oct-4", "7SK"]
    files = {
        "expression": lambda: expression(*genes),
        "network": lambda: write("net.tsv", *(("R1", gene) for gene in genes)),
        "annotations": lambda: write("sets.gmt", ("S", "na", *genes)),
        "names": lambda: write("map.tsv", *((f"{n}_at", gene) for n, gene in enumerate(genes))),
    }
    store.add(kind, files[kind]())
    assert f"into dates: {', '.join(map(repr, sorted(dates)))}." in caplog.text
    assert all(name == gene_id for name, gene_id in gene_ids(store).items())
