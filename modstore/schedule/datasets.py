"""Mining the data sets that are new or changed.

The store stays closed while workers mine. A table enters it together with its runs, so one that
fails leaves the earlier version current.
"""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from modstore.db.catalog import Catalog, Row
from modstore.db.publish import staging, writing
from modstore.derive.matches import require_shared_genes
from modstore.derive.names import resolve_names
from modstore.derive.opening import reading
from modstore.errors import UsageError, unknown
from modstore.ingest.inputs import Content, Input, store_input
from modstore.ingest.scales import SCALES
from modstore.model import Mined
from modstore.notices import count, inform, quiet, warnings_among
from modstore.query.selection import find_dataset
from modstore.schedule.attempts import StillChangingError, attempt, read_task
from modstore.schedule.config import Config
from modstore.schedule.outcome import Entry, record
from modstore.schedule.tasks import Task
from modstore.schedule.workers import Call, Workers
from modstore.workflow.adding import describe_inputs, store_inputs
from modstore.workflow.mining import request_jobs, store_runs
from modstore.workflow.runs import Dataset, Job, load_dataset, run_job

# Publishing copies the store, so results gather for a while; a crash loses no more than that.
_GATHER_SECONDS = 60
_GATHER_BYTES = 256 << 20


class _RedoError(Exception):
    """Ends a transaction that holds a bad data set, to be made again without it."""


@dataclass
class _Work:
    entry: Entry
    item: Input
    content: Content
    dataset: Dataset
    jobs: list[Job]  # Those that have no run yet.
    mined: list[Mined] = field(default_factory=list)

    @property
    def size(self) -> int:
        return 2 * sum(table.nbytes for table in self.content.tables.values())


def check_rules(config: Config) -> None:
    """Refuse a wrong option once, before it can fail every file."""
    for rule in config.rules:
        try:
            request_jobs(**rule.mining)
            if (scale := rule.reading.get("scale", SCALES[0])) not in SCALES:
                raise unknown("scale", scale, SCALES)
        except UsageError as error:
            raise UsageError(f"{config.path}, for {rule.pattern}: {error}") from None


def update_datasets(config: Config, due: Sequence[tuple[Task, Entry]], workers: Workers) -> None:
    unrecorded = [entry for _, entry in due]
    batch: list[_Work] = []
    since = time.monotonic()
    for work, result in workers.run(_calls(config, due) if due else ()):
        work.entry.take(result.seconds, result.notices, result.error)
        work.mined = result.value
        batch.append(work)
        is_late = time.monotonic() - since > _GATHER_SECONDS
        if is_late or sum(each.size for each in batch) > _GATHER_BYTES:
            unrecorded = _publish(config, batch, unrecorded)
            batch, since = [], time.monotonic()
    if any(entry.status != "waiting" for entry in unrecorded):
        _publish(config, batch, unrecorded)


def _calls(config: Config, due: Sequence[tuple[Task, Entry]]) -> Iterator[tuple[_Work, Call]]:
    """Read each table only when a worker is about to need it."""
    runs = _latest_runs(config)
    needs_references = any(
        task.rule.genes or job.in_network
        for task, _ in due
        for job in request_jobs(**task.rule.mining)
    )
    with staging(config.store if needs_references else None) as stage:
        for number, (task, entry) in enumerate(due, start=1):
            inform(f"Mining {entry.file} ({number:,} of {len(due):,})")
            entry.begin()
            with attempt(entry), stage() as catalog:
                item, content = read_task(task)
                missing = _jobs_without_runs(entry, item, _jobs(task), runs.get(item.name, []))
                input_id = store_input(catalog, item, content)
                resolve_names(catalog)
                dataset = load_dataset(catalog, input_id, missing)
            if entry.status == "due":
                yield (
                    _Work(entry, item, content, dataset, missing),
                    partial(_mine, dataset, missing),
                )


def _jobs(task: Task) -> list[Job]:
    jobs = request_jobs(**task.rule.mining, genes=task.paths[-1] if task.rule.genes else None)
    if jobs[0].genes and jobs[0].genes.sha256 != task.hashes[-1]:
        raise StillChangingError
    return jobs


def _mine(dataset: Dataset, jobs: Sequence[Job]) -> list[Mined]:
    return [run_job(dataset, job) for job in jobs]


def _latest_runs(config: Config) -> dict[str, list[Row]]:
    if not config.store.exists():
        return {}
    with reading(config.store) as catalog:
        return {row["dataset"]: row["runs"] for row in catalog.rows("schedule/latest_runs")}


def _jobs_without_runs(
    entry: Entry, item: Input, jobs: Sequence[Job], runs: Sequence[Row]
) -> list[Job]:
    """Where the store has the very run that a job would make, the entry takes that instead."""
    missing = []
    for job in jobs:
        wanted = (item.file.sha256, item.options_json, job.miner, job.options.seed)
        same = [
            run["run_id"]
            for run in runs
            if (run["sha256"], run["options"], run["miner"], run["seed"]) == wanted
            and job.made(json.loads(run["params"]))
        ]
        entry.run_ids += same
        missing += [] if same else [job]
    return missing


def _publish(config: Config, batch: Sequence[_Work], entries: Sequence[Entry]) -> list[Entry]:
    """Store a batch, with the jobs of all that have ended, and return the entries still due."""
    while True:
        try:
            with writing(config.store) as catalog:
                _store(catalog, [work for work in batch if work.entry.status == "due"])
                record(catalog, entries, config.folder)
            return [entry for entry in entries if entry.status == "due"]
        except _RedoError:
            continue


def _store(catalog: Catalog, batch: Sequence[_Work]) -> None:
    new = [(work.item, work.content) for work in batch]
    store_inputs(catalog, new)
    for work in batch:
        with attempt(work.entry):
            require_shared_genes(catalog, find_dataset(catalog, work.item.name))
    if any(work.entry.status == "failed" for work in batch):
        raise _RedoError
    for work in batch:
        start = time.perf_counter()
        with quiet() as held:
            (row,) = describe_inputs(catalog, [work.item], new)
            _store_runs(catalog, work, row["contents"])
        work.entry.take(time.perf_counter() - start, warnings_among(held), None)


def _store_runs(catalog: Catalog, work: _Work, contents: str) -> None:
    entry, results = work.entry, list(zip(work.jobs, work.mined, strict=True))
    entry.input_id = input_id = find_dataset(catalog, work.item.name)["input_id"]
    if results:
        entry.run_ids += store_runs(catalog, replace(work.dataset, input_id=input_id), results)
    found = [f"{count(len(mined.modules), 'module')} by {job.miner}" for job, mined in results]
    entry.finish(", ".join(found) or "mined before", contents)
