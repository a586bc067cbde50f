"""Opening the store to read it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from modstore.db.catalog import Catalog
from modstore.db.schema import not_a_store, stored_format
from modstore.errors import StoreError
from modstore.limits import address_space, threads_within


def configuration() -> dict[str, Any]:
    settings: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        # Without this, DuckDB 1.x cannot open the file.
        "storage_compatibility_version": "v1.4.0",
        # A name in a query must never pick up a Python variable.
        "python_enable_replacements": False,
    }
    if limit := address_space():  # DuckDB goes by the machine's cores and memory.
        threads = threads_within(limit)
        settings |= {"threads": threads, "async_threads": threads, "memory_limit": f"{limit // 2}B"}
    return settings


@contextmanager
def attach(path: Path) -> Iterator[tuple[Catalog, int]]:
    """Open a store read-only, and give it with its format. While it is open, no one can write it.

    It is attached to a fresh in-memory database, because `connect(path)` would give the old
    content for as long as any earlier connection in this process stays open.
    """
    _check_file(path)
    with (
        tempfile.TemporaryDirectory(prefix="modstore-") as spill,
        closing(duckdb.connect(config=configuration() | {"temp_directory": spill})) as connection,
    ):
        try:
            connection.execute("ATTACH ? AS store (READ_ONLY, TYPE duckdb)", [str(path)])
        except duckdb.Error as error:
            raise _cannot_open(path, error) from error
        connection.execute("USE store; SET enable_progress_bar = false")
        yield Catalog(connection), stored_format(connection, path)


def _check_file(path: Path) -> None:
    if not path.exists():
        raise StoreError(
            f"There is no store at {path}. Start one with `modstore run` or `modstore add`, "
            "or name another with --store."
        )
    if not os.access(path, os.R_OK):
        raise StoreError(f"You may not read {path}.")
    if not path.is_file():
        raise not_a_store(path)


def _cannot_open(path: Path, error: duckdb.Error) -> StoreError:
    reason = str(error)
    if "Could not set lock" in reason or "file handle conflict" in reason:
        return StoreError(
            f"{path} is open for writing in another connection, whose changes would be lost. "
            f"Close that, or open it read-only. DuckDB says: {reason}"
        )
    if "not a valid DuckDB database" in reason:
        return not_a_store(path)
    return StoreError(f"{path} cannot be opened as a store: {reason}")
