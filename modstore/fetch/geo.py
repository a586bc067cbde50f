"""A GEO series: its matrix files, its counts, and the tables that map their probes to genes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, islice

from modstore.errors import UsageError
from modstore.fetch.addresses import address
from modstore.fetch.cache import Cache
from modstore.fetch.content import lines
from modstore.fetch.geo_counts import GENOMES, count_downloads
from modstore.fetch.model import Download, DownloadError, MissingError, Resource
from modstore.notices import inform, notify


def series_downloads(accession: str, cache: Cache) -> Iterator[Download]:
    """The matrices come first, so that the user has them even if a platform fails."""
    series = accession.strip().upper()
    if not re.fullmatch(r"GSE[1-9][0-9]{0,8}", series):
        raise UsageError(f"{accession!r} is not a GEO series. Give an accession such as GSE3431.")
    platforms, without_values = [], []
    for name in _matrix_names(series, cache):
        matrix = cache.get(_matrix(series, name), "expression")
        if _has_rows(matrix):
            platforms += _of_samples(matrix, b"platform_id", rb"\bGPL\d{1,9}\b")
            yield matrix
        else:
            without_values.append(matrix)
            yield replace(matrix, kind=None)
    yield from _counts(series, without_values, cache)
    for platform in dict.fromkeys(platforms):
        table = _platform_table(platform, cache)
        if _has_rows(table):
            yield table
        else:
            notify(f"GEO has no table of probes for {platform}, so ids stay as they are.")


def _folder(branch: str, accession: str) -> str:
    """GEO groups accessions by the thousand: GSE3431 is in GSE3nnn, and GPL90 in GPLnnn."""
    group = re.sub(r"\d{1,3}$", "nnn", accession)
    return address("MODSTORE_GEO_URL", f"{branch}/{group}/{accession}")


def _matrix_names(series: str, cache: Cache) -> list[str]:
    """Only names of GEO's own pattern are taken from the listing, so none can be a path."""
    link = rf'href="(?:\./)?({series}(?:-GPL\d{{1,9}})?_series_matrix(?:-\d{{1,4}})?\.txt\.gz)"'
    listing = Resource(
        f"{_folder('series', series)}/matrix/",
        "listing.html",
        opening=link.encode(),
        max_bytes=1 << 20,
        if_missing=f"Check the accession, and that {series} is public.",
    )
    names = re.findall(link.encode(), cache.get(listing).path.read_bytes())
    return sorted({name.decode() for name in names})


def _matrix(series: str, name: str) -> Resource:
    return Resource(
        f"{_folder('series', series)}/matrix/{name}",
        name,
        opening=rb"^!Series_",
        closing=rb"!series_matrix_table_end\s*\Z",
        release_pattern=rb'^!Series_last_update_date\t"([^"]+)',
    )


def _counts(series: str, matrices: list[Download], cache: Cache) -> Iterator[Download]:
    taxa = {matrix.name: _of_samples(matrix, b"taxid_ch1", rb"\b\d+\b") for matrix in matrices}
    counted: set[str] = set()
    for taxon in GENOMES:
        if sheets := [name for name in taxa if taxon in taxa[name]]:
            for download in count_downloads(series, taxon, sheets, cache):
                counted.update(download.sheets)
                yield download
    for name in sorted(taxa.keys() - counted):
        notify(
            f"{name} describes the samples but holds no values, as is usual for sequencing, and "
            f"no counts came from NCBI. Look for a table in {_folder('series', series)}/suppl/ "
            "and add it with the matrix as --samples."
        )


def _has_rows(download: Download) -> bool:
    """Whether a row follows the line that begins the table, and the table's header."""
    table = dropwhile(
        lambda line: not line.rstrip().endswith(b"_table_begin"), lines(download.path)
    )
    return any(not row.startswith(b"!") for row in islice(table, 2, 3))


def _of_samples(matrix: Download, field: bytes, pattern: bytes) -> list[str]:
    """What the samples' line says. The series' own line speaks of its other matrices too."""
    for line in lines(matrix.path):
        if line.startswith(b"!Sample_" + field):
            return [name.decode() for name in re.findall(pattern, line)]
    return []


def _platform_table(platform: str, cache: Cache) -> Download:
    """GEO's own annotation of the platform if it has made one, or else the submitter's table."""
    submitted = _submitted_table(platform)
    try:
        return cache.get(_annotation_table(platform), "names")
    except MissingError:
        inform(f"GEO has not annotated {platform}, so the submitter's table is used.")
    except DownloadError:
        if not cache.holds(submitted):
            raise
    return cache.get(submitted, "names")


def _annotation_table(platform: str) -> Resource:
    return Resource(
        f"{_folder('platforms', platform)}/annot/{platform}.annot.gz",
        f"{platform}.annot.gz",
        opening=rb"^\^Annotation",
        closing=rb"!platform_table_end\s*\Z",
        release_pattern=rb"^!Annotation_date = (.+)",
    )


def _submitted_table(platform: str) -> Resource:
    # After the table comes every sample ever run on the platform, which can be many gigabytes.
    return Resource(
        f"{_folder('platforms', platform)}/soft/{platform}_family.soft.gz",
        f"{platform}.soft",
        until=(b"^SAMPLE", b"^SERIES"),
        opening=rb"^\^PLATFORM",
        closing=rb"^!(platform_table_end|Platform_.*)\s*\Z",
        release_pattern=rb"^!Platform_last_update_date = (.+)",
    )
