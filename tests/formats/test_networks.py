from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from modstore.errors import InputError
from modstore.formats.files import InputFile
from modstore.formats.network.reader import read_network
from modstore.formats.tables.reference_rows import Remarks
from modstore.ingest.references import network_content
from modstore.ingest.sources import as_file
from tests.helpers import write

PLAIN = [("MYC", "FOS", 1, 0), ("MYC", "NA", 1, 0)]
SIGNED = [("MYC", "FOS", 1, 1), ("MYC", "NA", 1, -1)]
OMNIPATH = "source,target,source_genesymbol,target_genesymbol,is_stimulation,is_inhibition"
MANY = [f"R{number % 7}\tG{number}" for number in range(300)]


def edges(*rows, name="network.txt"):
    found = read_network(InputFile(write(name, *rows)), Remarks())
    return sorted(tuple(row.values()) for row in found.to_pylist())


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["MYC\tFOS", "MYC\tNA"], PLAIN),
        (["target;source;TF", "FOS;ChIP;MYC", "NA;ChIP;MYC"], PLAIN),
        (["tf\ttarget", "MYC\tFOS", "tf\ttarget", "MYC\tNA"], PLAIN),
        (["tf\ttarget", "1\tMYC\tFOS", "2\tMYC\tNA"], PLAIN),
        (['"source","target","weight"', '"MYC","FOS",1', '"MYC","NA",-1'], SIGNED),
        (["tf,confidence,target,mor", "MYC,A,FOS,1", "MYC,D,NA,-1"], SIGNED),
        (["MYC\tFOS\tActivation\t11;12", "MYC\tNA\tRepression\t13"], SIGNED),
        (["tf,target,what", "MYC,FOS,activates", "MYC,NA,inhibits"], SIGNED),
        ([OMNIPATH, "P1,P2,MYC,FOS,True,False", "P1,P3,MYC,NA,0,1"], SIGNED),
        ([OMNIPATH, "P1,P2,MYC,FOS,1,1", "P1,P3,MYC,NA,0,0"], PLAIN),
        (["TF\tGene\tInput", "MYC|MYC\tFOS\t1", "MYC\tNA|NA\t1", "MYC\tJUN\t0"], PLAIN),
        (["TF\tGene\tInput", "MYC\tFOS|NA\t1"], PLAIN),
        (["ID\tMYC (BHLHE39)\tJUN", "FOS\t1\t0", "NA\t-1\t0"], SIGNED),
        (["tf;target;weight;sign", "A;B;0,5;-1"], [("A", "B", 0.5, -1)]),
    ],
)
def test_layouts(rows, expected):
    assert edges(*rows) == expected


def test_gene_sets_as_regulons():
    assert edges("MYC\tna\tFOS\tNA", name="network.gmt") == PLAIN


@pytest.mark.parametrize(
    "header", ["Gene1\tGene2", "V1\tV2", "0\t1", "node_a\tnode_b", "TF\tbound", "Chef\tKnecht"]
)
def test_an_unknown_header_is_refused(header):
    with pytest.raises(InputError, match=r"line 1: .* looks like a header"):
        edges(header, *MANY)


def test_a_first_row_that_could_be_a_header_is_said_aloud(caplog):
    assert len(edges("K9\tL9", *MANY)) == 301
    assert "('K9', 'L9') is read as an edge" in caplog.messages[0]


def test_columns_that_seem_swapped_are_said_aloud(caplog):
    edges(*(row.split()[::-1] for row in MANY[:50]))
    assert "far more regulators" in caplog.messages[-1]


def test_a_column_that_might_be_weights_is_said_aloud(caplog):
    edges("tf,target,strength", "A,B,0.5")
    assert "To use 'strength', name the column `weight`" in caplog.messages[0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["A1\tGO:0000001", "A1\tGO:0000002"], "targets are term ids"),
        (["A1\t0.5\t1.5", "B1\t0.25\t2"], "targets are measurements"),
        ([f"P{number}\tG{number}" for number in range(200)], "table of names"),
        (["tf,target,sign", "A,B,1", "A,C,sideways"], "line 3: column 3 holds no sign"),
        (["tf,target", "A,B", "A,ADE5,7", "A,C"], "line 3: the row has more than 2"),
        ([*MANY, "R1"], "line 301: .*truncated"),
        ([*MANY, *["R1\t"] * 9, *MANY], "line 301: the edge has no target, and 9 of 609"),
    ],
)
def test_refusals(rows, message):
    with pytest.raises(InputError, match=message):
        edges(*rows)


def test_a_few_bad_rows_are_set_aside(store, caplog):
    added = store.add("network", write("net.tsv", *MANY, "R1", "\tG1", *MANY))
    assert added["contents"][0].startswith("600 edges")
    assert added["contents"][0].endswith("leaving out 2 bad rows")
    assert "lines 301, 302" in caplog.text


def test_a_last_row_cut_after_its_names_is_refused():
    Path("cut.tsv").write_text("tf\ttarget\tmor\nA\tB\t1\nA\tC\t1\nA\tD")
    with pytest.raises(InputError, match=r"line 4: .*truncated"):
        read_network(InputFile(Path("cut.tsv")), Remarks())


def test_repeated_edges_merge_and_signs_never_cancel_weights(store):
    rows = ["A,B,2,1", "A,B,3,-1", "A,C,1,0", "A,C,1,-1"]
    store.add("network", write("one.csv", "tf,target,weight,sign", *rows))
    store.add("network", write("two.csv", "A,B"))
    assert store.sql("FROM regulations ORDER BY ALL").values.tolist() == [
        ["one", "A", "B", 3, 0],
        ["one", "A", "C", 1, -1],
        ["two", "A", "B", 1, 0],
    ]


def graph_edges(graph):
    found = read_network(as_file(graph), Remarks()).select(
        ["regulator", "target", "weight", "sign"]
    )
    return sorted(tuple(edge.values()) for edge in found.to_pylist())


def test_an_undirected_graph_goes_both_ways():
    assert graph_edges(nx.Graph([("A", 7, {"weight": -2})])) == [
        ("7", "A", 2, -1),
        ("A", "7", 2, -1),
    ]


NAMES = st.sampled_from(["NA", "nan", "007", "ADE5,7", "tL(UAA)L", "to", "TF", "a b", 'q"', "#1"])
EDGES = st.dictionaries(
    st.tuples(NAMES, NAMES),
    st.tuples(st.floats(1e-9, 1e9), st.sampled_from([-1, 0, 1])),
    min_size=1,
)


@given(EDGES)
def test_a_graph_comes_back(drawn):
    graph = nx.DiGraph([(*ends, {"weight": w, "sign": s}) for ends, (w, s) in drawn.items()])
    assert graph_edges(graph) == sorted((*ends, *rest) for ends, rest in drawn.items())


@given(st.sets(st.tuples(st.sampled_from(["R1", "R2"]), st.sampled_from("ABCDE")), min_size=1))
def test_list_grid_and_sets_agree(pairs):
    expected = sorted((*pair, 1, 0) for pair in pairs)
    grid = [[gene, *(int((r, gene) in pairs) for r in ("R1", "R2"))] for gene in "ABCDE"]
    sets = [[r, "na", *(gene for one, gene in pairs if one == r)] for r in ("R1", "R2")]
    assert edges(*pairs) == edges(["ID", "R1", "R2"], *grid) == expected
    assert edges(*sets, name="sets.gmt") == expected


def test_notices_are_given_only_if_the_file_is_accepted(caplog):
    with pytest.raises(InputError, match="no target"):
        network_content(InputFile(write("bad.csv", "tf,target,strength", "A,,0.5", "A,B,0.5")))
    assert caplog.messages == []
    network_content(InputFile(write("good.csv", "tf,target,strength", "A,B,0.5")))
    assert ["has weight 1" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("up", "down"),
    [
        ("upregulates-expression", "downregulates-expression"),
        ("up-regulates quantity by repression", "down-regulates activity"),
        ("increases", "Transcriptional repression"),
        ("POSITIVE_REGULATION", "inactivates"),
        ("->", "-|"),
    ],
)
def test_effects_in_words_give_signs(up, down):
    rows = [f"MYC\t{up}\tFOS", f"MYC\t{down}\tNA"]
    assert edges("source\tinteraction\ttarget", *rows) == edges(*rows) == SIGNED


def test_an_effect_that_goes_both_ways_or_neither_has_no_sign():
    assert edges("tf,target,effect", "MYC,FOS,activation/repression", "MYC,NA,binds") == PLAIN


def test_real_signs_in_words(data):
    found = read_network(InputFile(data / "formats/collectri_sif.tsv"), Remarks())
    assert sorted(found["sign"].to_pylist()) == [-1] * 15 + [1] * 24


@pytest.mark.parametrize("heading", ["effect", "Interaction type", "relation"])
def test_effects_that_are_not_understood_are_said_aloud(heading, caplog):
    assert edges(f"tf,target,{heading}", "MYC,FOS,hebt", "MYC,NA,senkt") == PLAIN
    assert f"column '{heading}'" in caplog.text and "'hebt', 'senkt'" in caplog.text


@pytest.mark.parametrize("mark", [",", ", ", ";", "|"])
@pytest.mark.parametrize(
    "targets", [["B", "C", "E"], ["ADE5,7", "DUR1,2", "PIP1;2"], ["12", "7157"], ["A", "1700Rik"]]
)
def test_each_target_in_a_cell_gets_the_edge(mark, targets):
    found = edges("tf\ttargets", f"R\t{mark.join(targets)}", "S\tARG5,6", "S\tkinase, putative one")
    assert [edge[1] for edge in found] == [*sorted(targets), "ARG5,6", "kinase, putative one"]


def test_omnipath_s_dimers_are_two_regulators():
    sources = {"COMPLEX:1_2": "FOS_JUN", "COMPLEX:3_4": "Fosl1_Junb", "COMPLEX:5": "RELA"}
    sources |= {"P1": "JUN", "COMPLEX:6_7": "NFKB1_REL", "COMPLEX:8_9": "MAX_MYC"}
    found = edges(OMNIPATH, *(f"{key},P9,{name},IL6,1,0" for key, name in sources.items()))
    assert [edge[0] for edge in found] == ["AP1", "AP1", "JUN", "MAX_MYC", "NFKB", "NFKB"]
