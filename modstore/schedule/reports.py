"""Refreshing each data set's report, and the index page."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from modstore.db.publish import writing
from modstore.derive.opening import reading
from modstore.notices import inform
from modstore.output import write_files
from modstore.query.selection import find_runs
from modstore.report.index import index_page
from modstore.report.write import plan_report
from modstore.schedule.attempts import attempt
from modstore.schedule.config import Config
from modstore.schedule.outcome import Entry, record
from modstore.schedule.stamps import (
    INDEX,
    folder_name,
    stale_index,
    stale_reports,
    stamp,
)
from modstore.schedule.state import State
from modstore.schedule.workers import Call, Workers


def update_reports(config: Config, others: Sequence[Entry], workers: Workers) -> list[Entry]:
    """`others` are the entries of this pass so far, whose failures the index shows."""
    if config.reports is None or not config.store.exists():
        return []
    state = State.of(config.store)
    entries = list(stale_reports(config, state))
    for entry, result in workers.run(_calls(config, entries)):
        entry.take(result.seconds, result.notices, result.error)
        if result.error is None:
            with attempt(entry):
                paths = write_files(config.reports / entry.file, result.value)
                stamp(config.reports / entry.file, entry.fingerprint, paths)
                entry.finish(", ".join(path.name for path in paths))
    _record_news(config, state, entries)
    if wanted := stale_index(config, state, [*others, *entries]):
        stamp(config.reports, wanted, _write_index(config, config.reports, [*others, *entries]))
    return entries


def _calls(config: Config, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Call]]:
    with reading(config.store) as catalog:
        for number, entry in enumerate(entries, start=1):
            inform(f"Reporting on {entry.name} ({number:,} of {len(entries):,})")
            entry.begin()
            with attempt(entry):
                runs = find_runs(catalog, entry.name)
                call = plan_report(catalog, runs, config.layout)
            if entry.status == "due":
                yield entry, call


def _record_news(config: Config, state: State, entries: Sequence[Entry]) -> None:
    """A write copies the store, so a report is a job only when it fails or works again."""

    def is_news(entry: Entry) -> bool:
        last = state.jobs.get((entry.kind, entry.name, entry.file), {})
        return entry.status != last.get("status", "done")

    if news := list(filter(is_news, entries)):
        with writing(config.store) as catalog:
            record(catalog, news, config.folder)


def _write_index(config: Config, folder: Path, entries: Sequence[Entry]) -> list[Path]:
    def links(dataset: str) -> dict[str, str]:
        files = {name: f"{folder_name(dataset)}/report.{name}" for name in config.layout.media}
        return {name: file for name, file in files.items() if (folder / file).exists()}

    failures = [(entry.file, entry.detail) for entry in entries if entry.status == "failed"]
    with reading(config.store) as catalog:
        page = index_page(catalog, links, failures, config.layout.templates)
    return write_files(folder, {INDEX: page.encode()})
