"""Downloading public data. Nothing else in modstore uses the network."""

import os
from pathlib import Path

from modstore.fetch.choices import DEFAULT_TIMEOUT
from modstore.fetch.model import DownloadError, Fetched

__all__ = ["DownloadError", "Fetched", "fetch"]


def fetch(
    what: str,
    name: str | None = None,
    *,
    out: str | os.PathLike[str] = ".",
    refresh: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
) -> list[Fetched]:
    """Download `go`, `annotations`, `collectri`, `orthologs` or `geo`, and copy it to `out`.

    Downloads are cached. `name` is the organism, or the accession of the GEO series.
    """
    from modstore.fetch.cache import Cache
    from modstore.fetch.client import Client
    from modstore.fetch.delivery import deliver
    from modstore.fetch.sources import downloads

    with Client(timeout) as client:
        return deliver(downloads(what, name, Cache(client, refresh)), Path(out))
