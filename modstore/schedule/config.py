"""Reading and checking modstore.toml."""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from modstore.errors import InputError, UsageError, unknown
from modstore.formats.files import InputFile
from modstore.output import replacing
from modstore.report.options import Options

_TEMPLATE = Path(__file__).with_name("template.toml")
_DEFAULT_STORE = "modstore.duckdb"

_TEXT, _TEXTS, _FLAG = "text in quotes", "a list of texts in quotes", "true or false"
_WHOLE, _NUMBER = "a whole number, 0 or more", "a number, 0 or more"
_TABLE, _TABLES = "a table", "sections headed [[datasets]]"
_TOP = {
    **{"store": _TEXT, "reports": _TEXT, "formats": _TEXTS, "max_modules": _WHOLE},
    **{"full": _FLAG, "even_spacing": _FLAG, "templates": _TEXT},
    **{"schedule": _TEXT, "settle": _NUMBER, "references": _TABLE, "datasets": _TABLES},
}
_REFERENCE_KINDS = {
    **{"names": "names", "orthologs": "orthologs", "networks": "network"},
    **{"ontology": "ontology", "annotations": "annotations", "maps": "maps"},
    **{"promoters": "promoters", "motifs": "motifs"},
}
_READING = {
    **{"time": _TEXT, "condition": _TEXTS, "scale": _TEXT, "reference": _TEXT},
    **{"subject": _TEXT, "batch": _TEXT, "drop": _TEXTS, "keep": _TEXTS},
    **{"worksheet": _TEXT, "decimal": _TEXT},
}
_MINING = {
    **{"miners": _TEXTS, "published": _FLAG, "all": _FLAG, "decoys": _FLAG},
    **{"seed": _WHOLE, "bootstrap": _WHOLE, "params": _TABLE},
}
_DATASET = {"path": _TEXT, "name": _TEXT, "samples": _TEXT, "genes": _TEXT} | _READING | _MINING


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
        top = _checked(file, tomllib.loads(file.text), _TOP, "")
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
        rules=[*_reference_rules(file, top), *_dataset_rules(file, top)],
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


def _reference_rules(file: InputFile, top: Mapping[str, Any]) -> Iterator[Rule]:
    shapes = dict.fromkeys(_REFERENCE_KINDS, _TEXTS)
    given = _checked(file, top.get("references", {}), shapes, " under [references]")
    for key, kind in _REFERENCE_KINDS.items():
        yield from (Rule(kind, pattern, {}, {}) for pattern in given.get(key, ()))


def _dataset_rules(file: InputFile, top: Mapping[str, Any]) -> Iterator[Rule]:
    for section in top.get("datasets", ()):
        given = _checked(file, section, _DATASET, " under [[datasets]]")
        if "path" not in given:
            raise file.error("a [[datasets]] section has no path", 'Add path = "inbox/*.tsv".')
        mining = {key.replace("all", "keep_all"): given[key] for key in _MINING if key in given}
        if "params" in mining:
            mining["params"] = dict(_flattened(mining["params"]))
        reading = {key: given[key] for key in _READING if key in given}
        named = {key: given.get(key) for key in ("name", "samples", "genes")}
        yield Rule("expression", given["path"], reading, mining, **named)


def _flattened(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """TOML reads `ccc.min_genes` as a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


def _checked(
    file: InputFile, given: Mapping[str, Any], shapes: Mapping[str, str], place: str
) -> dict[str, Any]:
    checked = {}
    for key, value in given.items():
        if place and key in _TOP.keys() - shapes.keys():
            raise file.error(f"{key} stands{place}", "Move it above the first section.")
        if key not in shapes:
            raise UsageError(f"{file.label}{place}: {unknown('key', key, shapes)}")
        checked[key] = [value] if shapes[key] == _TEXTS and isinstance(value, str) else value
        if not _has_shape(checked[key], shapes[key]):
            raise file.error(f"{key}{place} cannot be {value!r}", f"It must be {shapes[key]}.")
    return checked


def _has_shape(value: Any, shape: str) -> bool:
    if shape in (_TEXTS, _TABLES):
        each = _TEXT if shape == _TEXTS else _TABLE
        return isinstance(value, list) and all(_has_shape(item, each) for item in value)
    if shape in (_WHOLE, _NUMBER):
        return type(value) in (int, float if shape == _NUMBER else int) and 0 <= value < 2**63
    if shape == _TEXT:
        return isinstance(value, str) and bool(value) and "\0" not in value
    return isinstance(value, bool if shape == _FLAG else dict)
