import pytest
from hypothesis import given
from hypothesis import strategies as st

from modstore.errors import InputError
from modstore.formats.annotations.reader import read_annotations
from modstore.formats.files import InputFile
from modstore.formats.tables.reference_rows import Remarks
from tests.helpers import gaf_row, write

ONE, TWO, THREE, FOUR, FIVE = TERMS = [f"GO:000000{number}" for number in range(1, 6)]
GENE2GO = "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory"


def pairs(*rows, name="terms.txt", remarks=None):
    found = read_annotations(InputFile(write(name, *rows)), remarks or Remarks()).pairs
    return {(row["gene"], row["term"]) for row in found.to_pylist()}


def gene2go_row(gene, term, taxon=9606, qualifier="enables"):
    return [taxon, gene, term, "IDA", qualifier, "a term", "-", "Function"]


@given(st.sets(st.tuples(st.sampled_from(["NA", "nan", "A,1", "B.2"]), st.sampled_from(TERMS))))
def test_every_format_comes_back(drawn):
    drawn = drawn | {("G1", ONE)}
    rows, genes = sorted(drawn), sorted({gene for gene, _ in drawn})
    lists = [(gene, ";".join(term for one, term in rows if one == gene)) for gene in genes]
    sets = [(term, "na", *(gene for gene, one in rows if one == term)) for term in TERMS]
    assert pairs(*(gaf_row(*row) for row in rows)) == drawn
    assert pairs(GENE2GO, *(gene2go_row(*row) for row in rows)) == drawn
    assert pairs(*rows) == pairs(*lists) == pairs(("Wer", "Was"), *rows) == drawn
    assert pairs(("term", "gene"), *(row[::-1] for row in rows)) == drawn
    assert pairs(*sets, name="sets.gmt") == drawn


@pytest.mark.parametrize("width", [15, 16, 17])
@pytest.mark.parametrize("qualifier", ["NOT", "NOT|enables", "contributes_to|NOT"])
def test_a_negated_row_is_left_out(qualifier, width):
    rows = [gaf_row("A", ONE, qualifier=qualifier), gaf_row("B", ONE, qualifier="enables")]
    assert pairs("!gaf-version: 2.2", *(row[:width] for row in rows)) == {("B", ONE)}


@pytest.mark.parametrize("place", [1, 2, 9, 10])
def test_a_locus_id_is_found_in_any_column(place):
    row = gaf_row("locus:21", ONE, symbol="TDP1")
    row[place] = "F8M21|AT5G15170" if place == 10 else "AT5G15170"
    assert pairs(row) == {("AT5G15170", ONE)}


def test_a_bare_number_in_a_gaf_is_no_entrez_id():
    assert pairs(gaf_row("2003", ONE, symbol="Asip", database="RGD")) == {("RGD:2003", ONE)}


@pytest.mark.parametrize("header", [[], [GENE2GO], ["#Format: tax_id GeneID GO_ID Evidence"]])
def test_gene2go(header):
    rows = [gene2go_row(1, ONE), gene2go_row(2, TWO, qualifier="NOT enables")]
    assert pairs(*header, *rows) == {("1", ONE)}


def test_taxa_are_never_mixed_silently():
    mouse = gene2go_row(999, ONE, taxon=10090)
    with pytest.raises(InputError, match=r"line 3: the file mixes 2 taxa.*10090"):
        pairs(GENE2GO, gene2go_row(1, ONE), mouse)
    human = [gene2go_row(1, ONE)] * 30
    assert pairs(GENE2GO, *human, mouse, remarks=(remarks := Remarks())) == {("1", ONE)}
    assert remarks.left_out == ["1 row of other taxa"]


def test_gaps_in_a_table():
    rows = ["entrez_id,symbol,go_id", f"1,A,{ONE}", f"2,NA,{TWO}", "3,C,", "4,D,NA"]
    assert pairs(*rows) == {("A", ONE), ("2", TWO)}


def test_bad_rows_of_a_gaf_are_set_aside_but_a_cut_one_is_refused(caplog):
    rows = [gaf_row(f"G{number}", ONE) for number in range(200)]
    assert len(pairs("!", rows[0][:4], *rows, gaf_row("X", "oops"))) == 200
    assert "lines 2, 203" in caplog.messages[0]
    with pytest.raises(InputError, match=r"line 201: .*truncated"):
        pairs(*rows, rows[0][:9])


def test_an_id_that_was_cut_short_is_refused():
    with pytest.raises(InputError, match="line 2: the term is not an id"):
        pairs(("A", ONE), ("B", f"{TWO};GO:00"))


def test_obsolete_merged_and_absent_terms_beside_sets_that_need_no_ontology(store):
    stanzas = [
        f"[Term]\nid: {ONE}\nname: live\nalt_id: {TWO}",
        f"[Term]\nid: {THREE}\nname: replaced\nis_obsolete: true\nreplaced_by: {ONE}",
        f"[Term]\nid: {FOUR}\nname: gone\nis_obsolete: true",
    ]
    store.add("ontology", write("go.obo", *stanzas))
    added = store.add("annotations", write("go.tsv", *zip("ABCDE", TERMS, strict=True)))
    assert added["matches"][0].endswith(
        "5 terms, 2 merged into or replaced by others, "
        f"1 left out as obsolete ('{FOUR}'), 1 left out as not in the ontology ('{FIVE}')"
    )
    store.add("annotations", write("paths.tsv", "gene\tpathway", "E\tUrea, and more"))
    assert store.sql(
        "SELECT source, gene_id, term FROM annotations ORDER BY ALL"
    ).values.tolist() == [
        *(["go", gene, ONE] for gene in "ABC"),
        ["paths", "E", "Urea, and more"],
    ]


@pytest.mark.parametrize(
    ("cell", "terms"),
    [
        ("ko00010,ko00020", ["ko00010", "ko00020"]),
        ("IPR000719; PF00069;", ["IPR000719", "PF00069"]),
        ("1.1.1.1,2.7.1.-", ["1.1.1.1", "2.7.1.-"]),
        ("Glycine, serine and threonine metabolism", None),
        ("1,3-beta-glucan", None),
        ("PI5P, PP2A", None),
    ],
)
def test_ids_come_several_to_a_cell_and_titles_stay_whole(cell, terms):
    found = pairs("gene\tpathway", f"ADE5,7\t{cell}", f"B,C\t{cell}")
    assert found == {(gene, term) for gene in ("ADE5,7", "B", "C") for term in terms or [cell]}


def test_biomart_s_evidence_is_read():
    rows = ["ensembl_gene_id\tgo_id\tgo_linkage_type", f"A\t{ONE}\tIEA", f"B\t{TWO}\tND"]
    found = read_annotations(InputFile(write("mart.tsv", *rows)), Remarks()).pairs
    assert found.to_pylist() == [{"gene": "A", "term": ONE, "evidence": "IEA"}]
