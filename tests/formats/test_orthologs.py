from pathlib import Path

import pytest

from modstore import InputError
from modstore.formats.files import InputFile
from modstore.formats.names.orthologs import read_orthologs
from modstore.formats.tables.reference_rows import Remarks
from tests.helpers import write

MOUSE, HUMAN = "ENSMUSG00000059552", "ENSG00000141510"
HCOP = "human_entrez_gene,human_ensembl_gene,hgnc_id,human_name,human_symbol,"
LAYOUTS = {
    "mgi": [
        "DB Class Key\tCommon Organism Name\tNCBI Taxon ID\tSymbol\tEntrezGene ID\tHGNC ID",
        "1\tmouse, laboratory\t10090\tTrp53\t22059\t",
        "2\tmouse, laboratory\t10090\tAlone\t5\t",
        "1\thuman\t9606\tTP53\t7157\tHGNC:11998",
    ],
    "biomart": [
        "Gene stable ID,Gene name,Human gene name,Human gene stable ID,Human homology type",
        "ENSMUSG00000000001,Alone,,,",
        f"{MOUSE},Trp53,TP53,{HUMAN},ortholog_one2one",
    ],
    "biomaRt": [
        "ensembl_gene_id,external_gene_name,mmusculus_homolog_associated_gene_name",
        f"{HUMAN},TP53,Trp53",
        "ENSG00000000001,ALONE,NA",
    ],
    "getLDS": ["MGI.symbol,HGNC.symbol", "Trp53,TP53"],
    "hcop": [
        f"{HCOP}mouse_entrez_gene,mouse_ensembl_gene,mgi_id,mouse_name,mouse_symbol,support",
        f'7157,{HUMAN},HGNC:11998,p53,TP53,22059,{MOUSE},MGI:98834,p53,Trp53,"OMA,NCBI"',
    ],
    "hcop of all species": [
        f"ortholog_species,{HCOP}ortholog_species_entrez_gene,ortholog_species_symbol,support",
        f"10090,7157,{HUMAN},HGNC:11998,p53,TP53,-,Trp53,OMA",
    ],
    "bare": ["Trp53\tTP53"],
    "headed": ["human,mouse", "TP53,Trp53", "ALONE,"],
    "annotated": ["mouse gene,note,human gene", "Trp53,checked,TP53"],
    "numbered": [",mouse,human", "0,Trp53,TP53", "1,Alone,"],
}


def read(*rows):
    return read_orthologs(InputFile(Path(write("orthologs.txt", *rows))), Remarks())


def pairs(found):
    return [{row["gene"], row["other_gene"]} for row in found.pairs.to_pylist()]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_pair(layout):
    assert pairs(read(*LAYOUTS[layout])) == [{"Trp53", "TP53"}]


def test_hcop_gives_ids_and_support():
    found = read(*LAYOUTS["hcop"])
    assert found.pairs["support"].to_pylist() == [2]
    assert {row["side"]: set(row["other_ids"]) for row in found.names.to_pylist()} == {
        "human": {"7157", HUMAN, "HGNC:11998"},
        "mouse": {"22059", MOUSE, "MGI:98834"},
    }


@pytest.mark.parametrize("mark", ["#", ""])
def test_ncbi_is_cut_down_to_the_usual_species(mark):
    rare = [f"9606\t7157\tOrtholog\t{taxon}\t{taxon}1" for taxon in range(500, 520)]
    header = f"{mark}tax_id\tGeneID\trelationship\tOther_tax_id\tOther_GeneID"
    assert pairs(read(header, *rare, "9606\t7157\tOrtholog\t10090\t22059")) == [{"7157", "22059"}]


@pytest.mark.parametrize(
    "rows",
    [
        ["gene,0h,1h,2h", "A,1,2,3"],
        ["A\tGO:0000001", "B\tGO:0000002"],
        ["Gene stable ID,Gene name", f"{MOUSE},Trp53"],
        LAYOUTS["biomart"][:2],
    ],
)
def test_other_tables_are_refused(rows):
    with pytest.raises(InputError, match="two columns: a gene and its orthologue"):
        read(*rows)
