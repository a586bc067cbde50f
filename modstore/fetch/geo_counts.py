"""The counts that NCBI makes from the reads of human and mouse series."""

from collections.abc import Iterator
from dataclasses import replace

from modstore.fetch.addresses import address
from modstore.fetch.cache import Cache
from modstore.fetch.model import Download, DownloadError, MissingError, Resource
from modstore.notices import notify

GENOMES = {"9606": ("Human", "GRCh38.p13"), "10090": ("Mouse", "GRCm39")}


def count_downloads(series: str, taxon: str, sheets: list[str], cache: Cache) -> Iterator[Download]:
    """The counts, with a column for each GSM, and their genes' names. Many series have none."""
    organism, genome = GENOMES[taxon]
    counts = _resource(f"{series}_raw_counts_{genome}_NCBI.tsv.gz", f"&acc={series}")
    try:
        yield replace(cache.get(counts, "expression"), sheets=tuple(sheets))
        yield cache.get(_resource(f"{organism}.{genome}.annot.tsv.gz", ""), "names")
    except DownloadError as error:
        if not (isinstance(error, MissingError) and error.url == counts.url):
            notify(str(error))


def _resource(name: str, query: str) -> Resource:
    path = f"?type=rnaseq_counts{query}&format=file&file={name}"
    return Resource(address("MODSTORE_GEO_DOWNLOAD_URL", path), name, opening=rb"\AGeneID\t")
