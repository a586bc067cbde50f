"""Which files a request means."""

from collections.abc import Iterable

from modstore.errors import UsageError, unknown
from modstore.fetch.addresses import address
from modstore.fetch.cache import Cache
from modstore.fetch.choices import ORGANISMS, SOURCES, annotation_file, common_name
from modstore.fetch.geo import series_downloads
from modstore.fetch.model import Download, Resource
from modstore.fetch.orthologs import orthologs

_COLLECTRI_MD5 = "cee4a3943c059e6dd8796ced6dec44f6"
_GO_MISSING = (403, 404, 410)  # Its storage refuses a name that it does not have.
_OMNIPATH_TAXA = {"mouse": 10090, "rat": 10116}


def downloads(what: str, name: str | None, cache: Cache) -> Iterable[Download]:
    match what:
        case "go":
            return [cache.get(_ontology(name), "ontology")]
        case "annotations":
            return [cache.get(_annotations(name), "annotations")]
        case "collectri":
            return [cache.get(_collectri(name or "human"), "network")]
        case "orthologs":
            return [cache.get(orthologs(name or "mouse"), "orthologs")]
        case "geo":
            return series_downloads(name or "", cache)
    raise unknown("source", what, SOURCES)


def _ontology(organism: str | None) -> Resource:
    if organism:
        raise UsageError(
            "The Gene Ontology is the same for every organism, so `fetch go` takes no name. "
            "For an organism's genes, use `modstore fetch annotations ORGANISM`."
        )
    return Resource(
        address("MODSTORE_GO_URL", "ontology/go-basic.obo"),
        "go-basic.obo",
        opening=rb"\Aformat-version:",
        closing=rb"\n\Z",
        release_pattern=rb"^data-version: *(?:releases/)?(\S+)",
        missing_statuses=_GO_MISSING,
    )


def _annotations(organism: str | None) -> Resource:
    if not organism:
        raise UsageError(f"Name the organism to fetch annotations for: {', '.join(ORGANISMS)}.")
    name = f"{annotation_file(organism)}.gaf.gz"
    return Resource(
        address("MODSTORE_GO_URL", f"annotations/gaf/{name}"),
        name,
        opening=rb"^! *gaf-version:",
        release_pattern=rb"^! *(?:date-generated|Generated): *(\d[\d-]+)",
        missing_statuses=_GO_MISSING,
        if_missing="Look for the organism at https://geneontology.org/docs/download-go-annotations.",
    )


def _collectri(given: str) -> Resource:
    organism = common_name(given)
    if organism == "human":
        return _published_collectri()
    if organism not in _OMNIPATH_TAXA:
        raise unknown("CollecTRI network for", given, ["human", *_OMNIPATH_TAXA])
    query = f"datasets=collectri&organisms={_OMNIPATH_TAXA[organism]}&genesymbols=yes&loops=yes"
    return Resource(
        address("MODSTORE_OMNIPATH_URL", f"interactions?{query}&format=tsv"),
        f"collectri_{organism}.tsv",
        # OmniPath answers a query that it dislikes with status 200 and a few lines of prose.
        opening=rb"\A.*\bsource_genesymbol\t.*\n.*\t",
    )


def _published_collectri() -> Resource:
    """The authors' deposit, which never changes and so gives the same results everywhere."""
    return Resource(
        address("MODSTORE_ZENODO_URL", "records/8192729/files/CollecTRI_regulons.csv?download=1"),
        "collectri_human.csv",
        release="Zenodo record 8192729",
        md5=_COLLECTRI_MD5,
    )
