"""The files that the configuration names now, each with a fingerprint of its content."""

import glob
import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from modstore.errors import InputError
from modstore.formats.annotations.maps import map_paths
from modstore.formats.files import InputFile
from modstore.schedule.config import Config, Rule, located

_SHEET = re.compile(r"(.+)\.samples\.\w+(\.gz)?", re.IGNORECASE)
_UNFINISHED = re.compile(r"~\$.*|.*(~|\.(part|partial|filepart|crdownload|tmp))", re.IGNORECASE)


@dataclass(frozen=True)
class Task:
    """One file to keep in the store."""

    rule: Rule
    name: str
    file: str  # As the jobs show it: relative to the configuration.
    paths: tuple[Path, ...]  # The file, then any sample sheet, then any list of genes.
    hashes: tuple[str, ...]
    problem: str | None = None  # Why it cannot be done, where that shows without parsing it.

    @property
    def kind(self) -> str:
        return self.rule.kind

    @property
    def table_paths(self) -> tuple[Path, ...]:
        """The file, and its sample sheet if it has one."""
        return self.paths[:-1] if self.rule.genes else self.paths

    @property
    def key(self) -> tuple[str, str, str]:
        return self.kind, self.name, self.file

    @property
    def fingerprint(self) -> str:
        return digest(self.hashes, self.rule.reading, self.rule.mining, self.problem)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


def find_tasks(config: Config) -> list[Task]:
    """In the order of the rules. A file that two rules match, under one name, takes the first."""
    finder = _Finder(config.folder)
    tasks: dict[tuple[str, str, Path], Task] = {}
    for rule in config.rules:
        for path in finder.files(rule):
            name = (rule.name or InputFile(path).default_name).strip()
            if (rule.kind, name, path) not in tasks:
                tasks[rule.kind, name, path] = finder.task(rule, name, path)
    # A pattern such as *.tsv also matches the references, sheets and lists in its folder.
    others = {path for task in tasks.values() for path in task.paths[task.kind == "expression" :]}
    return [
        task for task in tasks.values() if task.kind != "expression" or task.paths[0] not in others
    ]


class _Finder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sheets_in = cache(_sheets_in)
        self.hash = cache(_hash)

    def files(self, rule: Rule) -> Iterator[Path]:
        exact = located(self.folder, rule.pattern)
        if rule.kind == "maps" and exact.is_dir():
            yield from map_paths(exact)
            return
        if exact.exists() or not re.search(r"[*?[]", rule.pattern):
            yield exact
            return
        # Unlike pathlib, this takes absolute patterns, and passes over hidden files.
        pattern = str(located(Path(), rule.pattern))
        for match in sorted(glob.glob(pattern, root_dir=self.folder, recursive=True)):  # noqa: PTH207
            path = self.folder / match
            if path.is_file() and not any(p.fullmatch(path.name) for p in (_SHEET, _UNFINISHED)):
                yield path

    def task(self, rule: Rule, name: str, path: Path) -> Task:
        paths, hashes, problem = (path, *self._sheets(rule, path)), tuple[str, ...](), None
        if len(paths) > 2:
            problem = f"It has two sample sheets, {paths[1].name} and {paths[2].name}. Keep one."
        if rule.genes:
            paths += (located(self.folder, rule.genes),)
        try:
            hashes = tuple(map(self.hash, paths))
        except InputError as error:
            problem = str(error)
        file = os.path.relpath(path, self.folder)
        return Task(rule, _as_text(name), _as_text(file), paths, hashes, problem)

    def _sheets(self, rule: Rule, path: Path) -> list[Path]:
        if rule.kind != "expression":
            return []
        beside = self.sheets_in(path.parent).get(InputFile(path).default_name, [])
        return [located(self.folder, rule.samples)] if rule.samples else beside


def _sheets_in(folder: Path) -> dict[str, list[Path]]:
    sheets: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*.[sS]amples.*")):
        if (match := _SHEET.fullmatch(path.name)) and not _UNFINISHED.fullmatch(path.name):
            sheets.setdefault(match[1], []).append(path)
    return sheets


def _hash(path: Path) -> str:
    return InputFile(path).streamed_sha256()


def _as_text(name: str) -> str:
    """A file's name may hold bytes that are no text, which the store cannot keep."""
    return os.fsencode(name).decode(errors="replace")
