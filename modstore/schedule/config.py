"""Reading modstore.toml."""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from modstore.errors import InputError, UsageError
from modstore.formats.files import InputFile
from modstore.output import replacing
from modstore.report.options import Options
from modstore.schedule.keys import MINING, READING, REFERENCE_KINDS, checked

_TEMPLATE = Path(__file__).with_name("template.toml")
_DEFAULT_STORE = "modstore.duckdb"


@dataclass(frozen=True)
class Rule:
    """Files to watch, and what to do with them. The options are named as `Store` names them."""

    kind: str
    pattern: str
    reading: Mapping[str, Any]
    mining: Mapping[str, Any]
    name: str | None = None
    samples: str | None = None
    genes: str | None = None


@dataclass(frozen=True)
class Config:
    path: Path
    store: Path
    reports: Path | None
    layout: Options
    schedule: str | None
    settle: float
    rules: list[Rule]

    @property
    def folder(self) -> Path:
        return self.path.parent

    def error(self, problem: str, remedy: str) -> InputError:
        return InputError(str(self.path), problem, remedy)


def write_config(path: Path, store: Path | None) -> Path:
    if path.exists():
        raise UsageError(f"{path} exists already. Edit it, or name another with --config.")
    text = _TEMPLATE.read_text(encoding="utf-8")
    if store is not None:
        relative = json.dumps(os.path.relpath(store, path.absolute().parent), ensure_ascii=False)
        text = text.replace(f'"{_DEFAULT_STORE}"', relative)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
        (path.parent / "inbox").mkdir(exist_ok=True)
    return path


def read_config(path: Path, store: Path | None = None) -> Config:
    """`store`, if given, takes the place of the file's."""
    if not path.exists():
        raise UsageError(f"There is no {path}. Write one with `modstore init`, or give --config.")
    file = InputFile(path)
    try:
        top = checked(file, tomllib.loads(file.text))
    except tomllib.TOMLDecodeError as error:
        remedy = "Put text in quotes, and write paths with / rather than \\."
        raise file.error(f"this is not valid TOML: {error}", remedy) from None
    folder = path.absolute().parent
    return Config(
        path=path.absolute(),
        store=store or located(folder, top.get("store", _DEFAULT_STORE)),
        reports=located(folder, top["reports"]) if "reports" in top else None,
        layout=_layout(file, top, folder),
        schedule=top.get("schedule"),
        settle=top.get("settle", 2),
        rules=[*_reference_rules(top), *_dataset_rules(top)],
    )


def _layout(file: InputFile, top: Mapping[str, Any], folder: Path) -> Options:
    given = {
        key: top[key] for key in ("formats", "max_modules", "full", "even_spacing") if key in top
    }
    templates = located(folder, top["templates"]) if "templates" in top else None
    try:
        return Options.checked(**given, templates=templates)
    except UsageError as error:
        raise UsageError(f"{file.label}: {error}") from None


def located(folder: Path, path: str) -> Path:
    return folder / os.path.expanduser(path)  # noqa: PTH111 - pathlib's raises for `~nobody`.


def _reference_rules(top: Mapping[str, Any]) -> Iterator[Rule]:
    given = top.get("references", {})
    for key, kind in REFERENCE_KINDS.items():
        yield from (Rule(kind, pattern, {}, {}) for pattern in given.get(key, ()))


def _dataset_rules(top: Mapping[str, Any]) -> Iterator[Rule]:
    for given in top.get("datasets", ()):
        mining = {key.replace("all", "keep_all"): given[key] for key in MINING if key in given}
        if "params" in mining:
            mining["params"] = dict(_flattened(mining["params"]))
        reading = {key: given[key] for key in READING if key in given}
        named = {key: given.get(key) for key in ("name", "samples", "genes")}
        yield Rule("expression", given["path"], reading, mining, **named)


def _flattened(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """TOML reads `ccc.min_genes` as a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)
