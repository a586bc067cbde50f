"""The services' base addresses, each of which a variable can point at a mirror."""

import os
import re

from modstore.errors import UsageError

ADDRESSES = {
    "MODSTORE_GO_URL": "https://current.geneontology.org",
    "MODSTORE_ZENODO_URL": "https://zenodo.org",
    "MODSTORE_OMNIPATH_URL": "https://omnipathdb.org",
    "MODSTORE_MGI_URL": "https://www.informatics.jax.org/downloads/reports",
    "MODSTORE_HCOP_URL": "https://storage.googleapis.com/public-download-files/hcop",
    "MODSTORE_NCBI_GENE_URL": "https://ftp.ncbi.nlm.nih.gov/gene/DATA",
    "MODSTORE_GEO_URL": "https://ftp.ncbi.nlm.nih.gov/geo",
    "MODSTORE_GEO_DOWNLOAD_URL": "https://www.ncbi.nlm.nih.gov/geo/download",
}


def address(variable: str, path: str) -> str:
    base = os.environ.get(variable) or ADDRESSES[variable]
    # A password in the address would be printed, and recorded beside the file.
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", base):
        raise UsageError(
            f"{variable} is not a plain http:// or https:// address. Give one like "
            f"{ADDRESSES[variable]}, and put any password in ~/.netrc."
        )
    return f"{base.rstrip('/')}/{path}"
