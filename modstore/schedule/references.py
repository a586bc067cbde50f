"""Bringing the references up to date, which annotates every module again."""

import time
from collections.abc import Sequence

from modstore.db.catalog import Catalog
from modstore.db.publish import writing
from modstore.derive.matches import require_shared_genes
from modstore.errors import NoSharedGenesError
from modstore.ingest.inputs import Content, Input, stored_id
from modstore.notices import inform
from modstore.schedule.attempts import attempt, read_task
from modstore.schedule.config import Config
from modstore.schedule.outcome import Entry, record
from modstore.schedule.tasks import Task
from modstore.workflow.adding import describe_inputs, store_inputs

Read = list[tuple[Entry, Input, Content]]


def update_references(config: Config, work: Sequence[tuple[Task, Entry]]) -> None:
    if not any(entry.status == "due" for _, entry in work):
        return None
    # One that failed may have failed for want of another, so they are tried together.
    work = [(task, entry) for task, entry in work if entry.status in ("due", "failed")]
    read: Read = []
    for task, entry in work:
        inform(f"Reading {entry.file}")
        entry.begin()
        with attempt(entry):
            read.append((entry, *read_task(task)))
    while True:
        try:
            with writing(config.store) as catalog:
                _store(catalog, [each for each in read if each[0].status == "due"])
                return record(catalog, [entry for _, entry in work], config.folder)
        except NoSharedGenesError as error:
            _blame(error, [entry for entry, _, _ in read if entry.status == "due"])


def _store(catalog: Catalog, read: Read) -> None:
    start, unjoined = time.perf_counter(), _unjoined(catalog)
    new = [(item, content) for _, item, content in read]
    store_inputs(catalog, new)
    if not unjoined and (error := _unjoined(catalog)):
        raise error
    for entry, item, _ in read:
        entry.seconds += (time.perf_counter() - start) / len(read)
        entry.input_id = stored_id(catalog, item)
        with attempt(entry):
            entry.finish(*(row["contents"] for row in describe_inputs(catalog, [item], new)))


def _unjoined(catalog: Catalog) -> NoSharedGenesError | None:
    """A reference that joins none of the data must not take the place of one that does."""
    try:
        for dataset in catalog.rows("schedule/last_mined"):
            require_shared_genes(catalog, dataset)
    except NoSharedGenesError as error:
        return error
    return None


def _blame(error: NoSharedGenesError, entries: Sequence[Entry]) -> None:
    """Fail the reference that joins nothing; if that has not changed, those that it rests on."""
    named = [entry for entry in entries if (entry.kind, entry.name) == (error.kind, error.name)]
    beneath = [entry for entry in entries if entry.kind in ("names", "ontology")]
    for entry in named or beneath or entries:
        entry.fail(error)
