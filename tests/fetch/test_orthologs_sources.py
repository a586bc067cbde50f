import gzip

import pytest

from modstore import UsageError
from modstore.fetch import DownloadError, fetch
from tests.fetch.service import static

HCOP = gzip.compress(b"human_entrez_gene\thuman_symbol\tmouse_symbol\n7157\tTP53\tTrp53\n")
NCBI = gzip.compress(b"#tax_id\tGeneID\trelationship\tOther_tax_id\tOther_GeneID\n")
MGI = b"DB Class Key\tNCBI Taxon ID\tSymbol\n1\t9606\tTP53\n"


@pytest.mark.parametrize(
    ("name", "path", "content"),
    [
        (None, "/hcop/human_mouse_hcop_fifteen_column.txt.gz", HCOP),
        ("Bos taurus", "/hcop/human_cattle_hcop_fifteen_column.txt.gz", HCOP),
        ("MGI", "/mgi/HOM_MouseHumanSequence.rpt", MGI),
        ("ncbi", "/ncbi_gene/gene_orthologs.gz", NCBI),
    ],
    ids=["default", "species", "mgi", "ncbi"],
)
def test_each_table_of_orthologues_is_fetched(service, name, path, content):
    service.files[path] = static(content)
    [fetched] = fetch("orthologs", name)
    assert (fetched.kind, fetched.path.read_bytes()) == ("orthologs", content)


def test_another_file_is_not_taken_for_orthologues(service):
    service.files["/mgi/HOM_MouseHumanSequence.rpt"] = static(b"Down for maintenance\n")
    with pytest.raises(DownloadError):
        fetch("orthologs", "mgi")


def test_an_organism_without_a_table_is_refused():
    with pytest.raises(UsageError, match="mouse"):
        fetch("orthologs", "tomato")
