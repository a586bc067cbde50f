"""The one write path for inputs, and their versions."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import pyarrow as pa

from modstore.db.catalog import Catalog, now
from modstore.db.schema import migrations
from modstore.formats.files import InputFile
from modstore.notices import notify


@dataclass(frozen=True)
class Content:
    """What was read from a file: rows for tables of `_base`, and the same in words."""

    tables: Mapping[str, pa.Table]
    description: str
    release: str | None = None


@dataclass(frozen=True)
class Input:
    """A file and how to read it. Two with equal hashes and options have the same content."""

    kind: str
    name: str
    file: InputFile
    read: Callable[[], Content]
    options: Mapping[str, object] = field(default_factory=dict)

    @property
    def options_json(self) -> str:
        return json.dumps(self.options, sort_keys=True)


def stored_id(catalog: Catalog, item: Input) -> int | None:
    """The id of the current version of this input, if that has the same content.

    One that an earlier release read does not count, since the same file may now be read better.
    """
    found = catalog.column(
        "SELECT input_id FROM _base.inputs "
        "WHERE is_current AND kind = ? AND name = ? AND sha256 = ? AND options = ? "
        "AND read_as_format = ?",
        *(item.kind, item.name, item.file.sha256, item.options_json, len(migrations())),
    )
    return found[0] if found else None


def store_input(catalog: Catalog, item: Input, content: Content) -> int:
    """Store an input as the current version of its name, and return its id."""
    if (existing := stored_id(catalog, item)) is not None:
        return existing
    earlier = catalog.execute(
        "SELECT input_id, version FROM _base.inputs WHERE kind = ? AND name = ? ORDER BY version",
        *(item.kind, item.name),
    )
    if earlier:
        catalog.run("retire", input_id=earlier[-1]["input_id"])
    (input_id,) = catalog.new_ids("input")
    catalog.execute(
        "INSERT INTO _base.inputs VALUES (?, ?, ?, ?, true, ?, ?, ?, ?, ?, ?, ?)",
        *(input_id, item.kind, item.name, earlier[-1]["version"] + 1 if earlier else 1),
        *(item.file.path.name, item.file.sha256, item.options_json),
        *(content.release, content.description, now(), len(migrations())),
    )
    for table, rows in content.tables.items():
        catalog.insert(table, rows, input_id=input_id)
    if item.kind == "ontology":
        _retire_other_releases(catalog, input_id, item.name)
    return input_id


def _retire_other_releases(catalog: Catalog, input_id: int, name: str) -> None:
    """Two releases of one ontology would give a term two sets of parents."""
    for other in catalog.rows("other_releases", input_id=input_id):
        catalog.run("retire", input_id=other["input_id"])
        notify(f"Ontology {name} replaces {other['name']}, which defines the same terms.")
