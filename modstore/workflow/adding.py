"""Adding expression tables and references."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from modstore.analysis.names import describe_matches
from modstore.analysis.refresh import describe_terms, refresh
from modstore.db.catalog import Catalog, Row
from modstore.db.publish import reading, rehearsing, writing
from modstore.ingest.inputs import Content, Input, store_input, stored_id
from modstore.notices import with_notices_held

Read = Sequence[tuple[Input, Content]]


def add(path: Path, items: Sequence[Input], dry_run: bool = False) -> list[Row]:
    """Add inputs, and return what was read and matched."""
    new = [(item, item.read()) for item in items] if dry_run else read_new(path, items)
    with (rehearsing if dry_run else writing if new else reading)(path) as catalog:
        changed = [(item, content) for item, content in new if stored_id(catalog, item) is None]
        if changed:
            store_inputs(catalog, changed)
        return describe_inputs(catalog, items, changed)


def read_new(path: Path, items: Sequence[Input]) -> Read:
    """Read the inputs that the store lacks, before anything is written."""
    if path.exists():
        with reading(path) as catalog:
            items = [item for item in items if stored_id(catalog, item) is None]
    if len(items) < 2:
        return [(item, item.read()) for item in items]
    with ThreadPoolExecutor(2) as pool:  # Readers spend most of their time outside Python.
        results = list(pool.map(with_notices_held, [item.read for item in items]))
    return [(item, result()) for item, result in zip(items, results, strict=True)]


def store_inputs(catalog: Catalog, new: Read) -> None:
    for item, content in new:
        store_input(catalog, item, content)
    refresh(catalog)


def describe_inputs(catalog: Catalog, items: Sequence[Input], new: Read) -> list[Row]:
    added, summary = [item for item, _ in new], []
    for item in items:
        for row in catalog.execute(
            "SELECT * FROM _base.inputs WHERE is_current AND kind = ? AND name = ?",
            *(item.kind, item.name),
        ):
            matches = filter(None, (describe_matches(catalog, row), describe_terms(catalog, row)))
            summary.append(
                {column: row[column] for column in ("kind", "name", "version", "contents")}
                | {"matches": "; ".join(matches), "is_new": item in added}
                | {"design": catalog.rows("catalog/design", input_id=row["input_id"])}
            )
    return summary
