"""A file that was renamed is still the same data set, and takes its new name along."""

from collections.abc import Callable
from pathlib import Path

from modstore.db.catalog import Catalog, Row
from modstore.formats.files import InputFile
from modstore.ingest.inputs import Input
from modstore.notices import notify


def follow_rename(catalog: Catalog, item: Input) -> None:
    """Call this before a table is stored. One whose original is still beside it is a copy."""
    twins = twins_of(catalog, item)
    if old := former_name(
        item, twins, lambda twin: item.file.path.with_name(twin["file"]).exists()
    ):
        rename(catalog, old, item)
    elif twins:
        notify(f"Data set {item.name} has the same content as {twins[0]['name']}.")


def twins_of(catalog: Catalog, item: Input) -> list[Row]:
    """The data sets that hold this very table, if its own name is new to the store."""
    if item.kind != "expression":
        return []
    return catalog.rows("twins", name=item.name, sha256=item.file.sha256, options=item.options_json)


def former_name(item: Input, twins: list[Row], is_kept: Callable[[Row], bool]) -> str | None:
    """A name that someone chose stays. Only one that came from the file follows the file."""
    if item.file.is_on_disk and item.name == item.file.default_name:
        for twin in twins:
            if twin["name"] == InputFile(Path(twin["file"])).default_name and not is_kept(twin):
                return str(twin["name"])
    return None


def rename(catalog: Catalog, old: str, item: Input) -> None:
    catalog.run("rename_dataset", old=old, new=item.name, file=item.file.path.name)
    notify(f"Data set {old} is now named {item.name}, like its file. It keeps its runs.")
