"""Adding expression tables and references."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from modstore.db.catalog import Catalog, Row
from modstore.db.publish import rehearsing, writing
from modstore.derive.matches import describe_matches
from modstore.derive.opening import reading
from modstore.derive.refresh import refresh
from modstore.errors import UsageError
from modstore.ingest.inputs import Content, Input, store_input, stored_id
from modstore.notices import count, examples, with_notices_held
from modstore.workflow.renaming import follow_rename

Read = Sequence[tuple[Input, Content]]


def add(path: Path, items: Sequence[Input], dry_run: bool = False) -> list[Row]:
    """Add inputs, and return what was read and matched."""
    new = [(item, item.read()) for item in items] if dry_run else read_new(path, items)
    with ThreadPoolExecutor(1) as pool, ExitStack() as held:
        # Hashing a large file takes as long as making a store, and neither waits for the other.
        hashing = pool.submit(lambda: [item.file.sha256 for item, _ in new])
        catalog = held.enter_context((rehearsing if dry_run else writing if new else reading)(path))
        hashing.result()
        for item, _ in new:
            follow_rename(catalog, item)
        changed = [(item, content) for item, content in new if stored_id(catalog, item) is None]
        if changed:
            store_inputs(catalog, changed)
        return describe_inputs(catalog, items, changed)


def read_new(path: Path, items: Sequence[Input]) -> Read:
    """Read the inputs that the store lacks, before anything is written."""
    first: dict[tuple[str, str], Input] = {}
    for item in items:
        other = first.setdefault((item.kind, item.name), item)
        if other is not item and other.file.sha256 != item.file.sha256:
            raise UsageError(
                f"{other.file.label} and {item.file.label} would both be {item.kind} "
                f"{item.name!r}, and one would replace the other. Add each with its own --name."
            )
    items = list(first.values())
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
            matches = filter(None, (describe_matches(catalog, row), _describe_terms(catalog, row)))
            summary.append(
                {column: row[column] for column in ("kind", "name", "version", "contents")}
                | {"matches": "; ".join(matches), "is_new": item in added}
                | {"design": catalog.rows("catalog/design", input_id=row["input_id"])}
            )
    return summary


def _describe_terms(catalog: Catalog, item: Row) -> str:
    """Say how the term ids of an input (a row of `_base.inputs`) matched the ontologies."""
    if item["kind"] != "annotations":
        return ""
    counts = catalog.row("prepare/term_counts", input_id=item["input_id"])
    text = count(counts["n_terms"], "term")
    if counts["absent"] == counts["n_terms"]:
        return f"{text}, waiting for their ontology"
    if counts["redirected"]:
        text += f", {counts['redirected']:,} merged into or replaced by others"
    for fate, words in (("obsolete", "obsolete"), ("absent", "not in the ontology")):
        if counts[fate]:
            shown = examples(counts[f"{fate}_examples"])
            text += f", {counts[fate]:,} left out as {words} ({shown})"
    return text
