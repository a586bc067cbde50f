"""Annotating every module in the store again, under other settings."""

from pathlib import Path
from typing import Any

from modstore.db.catalog import Row
from modstore.db.publish import writing
from modstore.derive.matches import require_shared_genes
from modstore.derive.opening import reading
from modstore.derive.refresh import refresh
from modstore.derive.settings import change_settings
from modstore.errors import UsageError
from modstore.query.selection import find_dataset


def annotate(path: Path, dataset: str | None, **settings: Any) -> list[Row]:
    """Return the settings that are then in force. One that is None stays as it was."""
    with reading(path) as catalog:
        if not catalog.rows("prepare/wanted"):
            raise UsageError("There is nothing to annotate with. Add annotations or a network.")
    with writing(path) as catalog:
        change_settings(catalog, **settings)
        refresh(catalog)
        require_shared_genes(catalog, find_dataset(catalog, dataset))
        return catalog.execute("SELECT * FROM settings")
