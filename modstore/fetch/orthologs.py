"""Where tables of orthologues are published."""

from modstore.errors import unknown
from modstore.fetch.addresses import address
from modstore.fetch.choices import common_name
from modstore.fetch.model import Resource

# HCOP's word for each organism that it pairs with human.
_HCOP = {
    **{name: name for name in ("mouse", "rat", "zebrafish", "chicken", "dog", "pig")},
    **{name: name for name in ("chimpanzee", "macaque")},
    **{"cow": "cattle", "fly": "fruitfly", "worm": "c.elegans", "xenopus-tropicalis": "xenopus"},
    **{"yeast": "s.cerevisiae", "pombe": "s.pombe"},
}


def orthologs(given: str) -> Resource:
    """An organism's orthologues in human, from HCOP, or the whole table of `mgi` or `ncbi`."""
    name = common_name(given) or given.strip().lower()
    if name == "mgi":
        file = "HOM_MouseHumanSequence.rpt"
        url = address("MODSTORE_MGI_URL", file)
        return Resource(url, file, opening=rb"\A.*\tNCBI Taxon ID\t", closing=rb"\n\Z")
    if name == "ncbi":
        file = "gene_orthologs.gz"
        url = address("MODSTORE_NCBI_GENE_URL", file)
        return Resource(url, file, opening=rb"\A#tax_id\tGeneID\trelationship\t")
    if name not in _HCOP:
        raise unknown("table of orthologues for", given, [*_HCOP, "mgi", "ncbi"])
    file = f"human_{_HCOP[name]}_hcop_fifteen_column.txt.gz"
    return Resource(address("MODSTORE_HCOP_URL", file), file, opening=rb"\Ahuman_entrez_gene\t")
