import pytest
from hypothesis import given
from hypothesis import strategies as st

from modstore.errors import InputError
from modstore.formats.files import InputFile
from modstore.formats.names.reader import read_names
from modstore.formats.tables.reference_rows import Remarks
from tests.helpers import sgd_row, write

HGNC = "hgnc_id\tsymbol\tstatus\talias_symbol\tprev_symbol\tentrez_id\tensembl_gene_id\tuniprot_ids"
GENE_INFO = "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome"


def records(*rows):
    """Each gene's symbol, other ids and aliases."""
    found = read_names(InputFile(write("names.txt", *rows)), Remarks()).to_pylist()
    return {r["id"]: (r["symbol"], set(r["other_ids"]), set(r["aliases"])) for r in found}


def info_row(number, symbol, tag="-", synonyms="-", references="-", taxon=9606):
    return [taxon, number, symbol, tag, synonyms, references, 1, "-", "-", "protein-coding", "-"]


def platform(*rows):
    opening = ["^Annotation", "!Annotation_platform = GPL1", "#ID = probe", "!platform_table_begin"]
    return [*opening, *rows, "!platform_table_end"]


def test_hgnc():
    rows = ['HGNC:1\tAB1\tApproved\t"X|Y"\tOLD\t7\tENSG1\t"P1|P2"', "HGNC:2\tZ\tEntry Withdrawn"]
    ids = {"HGNC:1", "7", "ENSG1", "P1", "P2"}
    assert records(HGNC, *rows) == {"AB1": ("AB1", ids, {"X", "Y", "OLD"})}


def test_a_custom_download_from_hgnc():
    rows = ["HGNC ID\tApproved symbol\tPrevious symbols\tNCBI Gene ID", "HGNC:1\tAB1\tX, Y\t7"]
    assert records(*rows) == {"AB1": ("AB1", {"HGNC:1", "7"}, {"X", "Y"})}


def test_gene_info():
    assert records(
        GENE_INFO,
        info_row(1, "AB1", "-", "X|Y", "MIM:138670|HGNC:HGNC:5|Ensembl:ENSG1"),
        info_row(2, "TFC3", "YAL001C"),
        info_row(3, "TWIN"),
        info_row(4, "TWIN"),
        info_row(5, "NEWENTRY"),
    ) == {
        "AB1": ("AB1", {"1", "HGNC:5", "ENSG1"}, {"X", "Y"}),
        "YAL001C": ("TFC3", {"2", "YAL001C"}, set()),
        "3": ("TWIN", {"3"}, set()),
        "4": ("TWIN", {"4"}, set()),
    }


@pytest.mark.parametrize("cell_format", ["{}\t", "{},", '"{}"\t'])
@pytest.mark.parametrize(
    "order",
    [range(11), range(10, -1, -1), [0, 1, 2, 3, 11, *range(4, 11)], [11, *range(11)], [2, 5, 4, 1]],
    ids=["published", "reversed", "one inserted", "one in front", "a few"],
)
def test_gene_info_is_read_by_its_headings(order, cell_format):
    later = ["map_location", "description", "type_of_gene", "Symbol_from_nomenclature_authority"]
    header = [*GENE_INFO.split("\t"), *later, "note"]
    row = [*info_row(1, "AB1", "-", "X|Y", "HGNC:HGNC:5|Ensembl:ENSG1"), "checked"]
    lines = ("".join(cell_format.format(cells[i]) for i in order)[:-1] for cells in (header, row))
    assert records(*lines) == {"AB1": ("AB1", {"1", "HGNC:5", "ENSG1"}, {"X", "Y"})}


@pytest.mark.parametrize("opening", [[], ["#Format: tax_id GeneID Symbol LocusTag Synonyms"]])
def test_gene_info_with_no_header_is_read_by_position(opening):
    row = info_row(1, "AB1", "-", "X", "Ensembl:ENSG1")
    assert records(*opening, row) == {"AB1": ("AB1", {"1", "ENSG1"}, {"X"})}


def test_probes_with_gene_info_joined_to_them_are_a_map():
    rows = ["probe_id\tGeneID\tSymbol\tdbXrefs", "1_at\t1\tAB1\t-", "2_at\t1\tAB1\t-"]
    assert records(*rows) == {"AB1": ("AB1", {"1_at", "2_at"}, set())}


def test_a_platform_with_orfs():
    rows = ["1_at\tTFC3\tYAL001C", "2_at\tTFC3\t", "3_at\tTFC3///VPS8\t", "4_at\t\t"]
    assert records(*platform("ID\tGene symbol\tPlatform_ORF", *rows), "^SAMPLE", "1_at\t5") == {
        "YAL001C": ("TFC3", {"1_at", "2_at", "3_at"}, set()),
        "VPS8": ("VPS8", {"3_at"}, set()),
    }


def test_a_platform_with_gene_assignments():
    rows = ["ID\tgene_assignment", '1\tNM_1 // AB1 // "a /// NM_2 // AB1 // b', "2\t---"]
    assert records("#ID = probe", *rows) == {"AB1": ("AB1", {"1"}, set()), "": (None, {"2"}, set())}


def test_entrez_ids_that_pandas_wrote_as_floats():
    expected = {"TP53": ("TP53", {"7157"}, set())}
    assert records("symbol,entrez_id", "TP53,7157.0") == records("7157.0,TP53") == expected


def test_a_first_gene_that_is_spelled_as_a_heading_is_kept():
    assert set(records("7018,TF", "7157,TP53")) == {"TF", "TP53"}


def test_the_gaps_that_r_writes_are_no_gene():
    assert set(records("probe,symbol", "1_at,NA", "2_at,NA", "3_at,nan")) == {"nan"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (platform("ID\tORF", "1_at\tYAL001C")[:-1], "truncated"),
        (platform("ID\tSEQUENCE", "1_at\tACGT"), "no genes or ORFs"),
        ([GENE_INFO, info_row(1, "A"), info_row(2, "B", taxon=10090)], "mixes 2 taxa"),
        (["tax_id,GeneID,Symbol", "9606,1,A", "10090,2,B"], "mixes 2 taxa"),
        (["tf\ttarget", "A\tB"], "this is a network"),
        ([f"R1\tG{number}" for number in range(9)], "as if this were a network"),
        (["A\tGO:0000001"], "terms or values"),
    ],
)
def test_refusals(rows, message):
    with pytest.raises(InputError, match=message):
        records(*rows)


SYMBOLS = st.sampled_from(["nan", "ADE5,7", "H1.2", "TRUE", "Dl", "dl"])


@given(st.lists(SYMBOLS, min_size=1))
def test_maps_come_back(symbols):
    rows = [(f"{number}_at", symbol) for number, symbol in enumerate(symbols)]
    expected = {s: (s, {probe for probe, one in rows if one == s}, set()) for s in symbols}
    assert records(*rows) == records(("Probe ID", "Gene"), *rows) == expected
    assert records(*(row[::-1] for row in rows)) == expected
    assert records(*platform(("ID", "Gene Symbol"), *rows)) == expected


@given(st.dictionaries(SYMBOLS, st.sets(SYMBOLS), min_size=1))
def test_nomenclatures_come_back(genes):
    rows = [(n, symbol, "|".join(aliases)) for n, (symbol, aliases) in enumerate(genes.items())]
    for lines in (
        [sgd_row(n, f"Y{n}", symbol, aliases) for n, symbol, aliases in rows],
        [GENE_INFO, *(info_row(n, symbol, "-", aliases) for n, symbol, aliases in rows)],
        [HGNC, *([f"HGNC:{n}", s, "Approved", aliases, "", n, "", ""] for n, s, aliases in rows)],
    ):
        assert {symbol: aliases for symbol, _, aliases in records(*lines).values()} == genes
