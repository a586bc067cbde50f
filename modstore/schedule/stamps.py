"""Telling which reports are out of date. A stamp beside each says what it was made from."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from modstore.output import replacing
from modstore.schedule.config import Config
from modstore.schedule.outcome import Entry
from modstore.schedule.state import State
from modstore.schedule.tasks import digest
from modstore.version import __version__

INDEX = "index.html"
_STAMP = ".modstore.json"
_PLAIN_NAME = re.compile(r"\w[\w.,+()\- ]{0,59}(?<![. ])")


def folder_name(dataset: str) -> str:
    """The data set's name, unless that is no fit name for a folder."""
    if _PLAIN_NAME.fullmatch(dataset) and dataset.lower() != INDEX:
        return dataset
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', dataset)[:60]}-{digest(dataset)[:8]}"


def stale_reports(config: Config, state: State) -> Iterator[Entry]:
    if config.reports is None:
        return
    look = _look(config)
    for dataset in filter(lambda dataset: dataset["runs"], state.datasets):
        wanted = digest(look, state.basis, dataset)
        folder = folder_name(dataset["name"])
        if not _is_fresh(config.reports / folder, wanted):
            yield Entry("report", dataset["name"], folder, wanted)


def stale_index(config: Config, state: State, entries: Sequence[Entry]) -> str | None:
    """The fingerprint that the index page should have, if it has another."""
    if config.reports is None or not config.store.exists():
        return None
    failures = [(entry.file, entry.detail) for entry in entries if entry.status == "failed"]
    wanted = digest(_look(config), state.basis, state.datasets, failures)
    return None if _is_fresh(config.reports, wanted) else wanted


def _look(config: Config) -> object:
    """What a page depends on, apart from the store."""
    folder = config.layout.templates
    files = sorted(path for path in folder.rglob("*") if path.is_file()) if folder else []
    own = [(path.name, digest(path.read_bytes().hex())) for path in files]
    return __version__, repr(replace(config.layout, templates=None)), own


def stamp(folder: Path, fingerprint: str | None, files: Sequence[Path]) -> None:
    with replacing(folder / _STAMP) as draft:
        draft.write_text(json.dumps([fingerprint, [file.name for file in files]]))


def _is_fresh(folder: Path, fingerprint: str) -> bool:
    with suppress(OSError, ValueError, TypeError):
        made_from, files = json.loads((folder / _STAMP).read_text())
        return made_from == fingerprint and all((folder / file).exists() for file in files)
    return False
