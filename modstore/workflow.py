"""The jobs that write the store. Each publishes once, so it happens whole or not at all."""

from collections.abc import Sequence
from pathlib import Path

from modstore.analysis.names import describe_matches, require_shared_genes
from modstore.analysis.refresh import describe_terms, refresh
from modstore.db.catalog import Catalog, Row
from modstore.db.publish import reading, rehearsing, writing
from modstore.ingest.inputs import Content, Input, store_input, stored_id
from modstore.mining import Dataset, Job, load_dataset, run_job, store_run
from modstore.model import Mined
from modstore.notices import inform, notify
from modstore.selection import find_dataset

Results = list[tuple[Job, Mined]]


def add(path: Path, items: Sequence[Input], dry_run: bool = False) -> list[Row]:
    """Add inputs, and return what was read and matched."""
    new = [(item, item.read()) for item in items] if dry_run else _read_new(path, items)
    with (rehearsing if dry_run else writing if new else reading)(path) as catalog:
        changed = [(item, content) for item, content in new if stored_id(catalog, item) is None]
        if changed:
            _store(catalog, changed)
        return _describe(catalog, items, changed)


def mine(path: Path, name: str | None, jobs: Sequence[Job]) -> list[int]:
    """Mine a data set, with the store closed meanwhile, and return the new runs' ids."""
    with reading(path) as catalog:
        dataset = _load(catalog, name, jobs)
    results = [(job, run_job(dataset, job)) for job in jobs]
    with writing(path) as catalog:
        return _store_runs(catalog, dataset, results)


def add_and_mine(
    path: Path, expression: Input, references: Sequence[Input], jobs: Sequence[Job]
) -> tuple[list[Row], list[int]]:
    items = [expression, *references]
    new = _read_new(path, items)
    with writing(path) as catalog:
        _store(catalog, new)
        dataset = _load(catalog, expression.name, jobs)
        summary = _describe(catalog, items, new)
        results = [(job, run_job(dataset, job)) for job in jobs]
        return summary, _store_runs(catalog, dataset, results)


def _read_new(path: Path, items: Sequence[Input]) -> list[tuple[Input, Content]]:
    """Read the inputs that the store lacks, before anything is written."""
    if path.exists():
        with reading(path) as catalog:
            items = [item for item in items if stored_id(catalog, item) is None]
    return [(item, item.read()) for item in items]


def _store(catalog: Catalog, new: Sequence[tuple[Input, Content]]) -> None:
    for item, content in new:
        store_input(catalog, item, content)
    refresh(catalog)


def _describe(
    catalog: Catalog, items: Sequence[Input], new: Sequence[tuple[Input, Content]]
) -> list[Row]:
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


def _load(catalog: Catalog, name: str | None, jobs: Sequence[Job]) -> Dataset:
    found = find_dataset(catalog, name)
    require_shared_genes(catalog, found)
    return load_dataset(catalog, found["input_id"], jobs)


def _store_runs(catalog: Catalog, dataset: Dataset, results: Results) -> list[int]:
    run_ids = [store_run(catalog, dataset, job, mined) for job, mined in results]
    catalog.run("prepare/families", input_id=dataset.input_id)
    refresh(catalog)
    for run_id, (job, mined) in zip(run_ids, results, strict=True):
        if mined.modules:
            inform(f"Run {run_id}, {job.miner}: {mined.account}")
        else:
            notify(f"Run {run_id}, {job.miner}, found no module. {mined.account}")
    return run_ids
