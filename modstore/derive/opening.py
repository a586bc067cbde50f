"""Opening the store to read it, whichever release wrote it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from modstore.db.catalog import Catalog
from modstore.db.connect import attach
from modstore.db.publish import writing
from modstore.db.schema import migrations
from modstore.derive.refresh import refresh
from modstore.notices import notify


@contextmanager
def reading(path: Path) -> Iterator[Catalog]:
    """Open the store read-only. An older one is first upgraded, and given what it lacks."""
    with attach(path) as (catalog, stored):
        if stored == len(migrations()):
            yield catalog
            return
    with writing(path) as catalog:
        notify(f"Upgrading {path} from format {stored}.")
        refresh(catalog)
    with attach(path) as (catalog, _):
        yield catalog
