"""Where an export may be written."""

import os
from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path

from modstore.db.catalog import Catalog
from modstore.errors import UsageError, unknown
from modstore.formats.files import InputFile
from modstore.output import replacing


def destination(
    catalog: Catalog, store: Path, path: Path, extensions: Collection[str]
) -> AbstractContextManager[Path]:
    """Give a draft to write, unless `path` has no known format or holds what the store rests on."""
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a folder that is closed to us.)
        _refuse_sources(catalog, store, path)
    if path.suffix.lower() not in extensions:
        raise unknown("export format", path.suffix.lower(), extensions)
    return replacing(path)


def _refuse_sources(catalog: Catalog, store: Path, path: Path) -> None:
    if path.samefile(store):
        raise UsageError(f"{path} is the store itself. Give --out another name.")
    # The store keeps no folders, so an input is known by its content or, once edited, by its name.
    sha256 = InputFile(path).streamed_sha256()
    if users := catalog.rows("export/sources", file=path.name, sha256=sha256):
        raise UsageError(
            f"{path} has the name or the content of a file that {users[0]['name']} was read from, "
            "so it is not overwritten. Give --out another name."
        )
