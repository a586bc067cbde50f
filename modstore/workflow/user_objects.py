"""Letting people keep tables, views and macros in the store, without touching modstore's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from modstore.db.catalog import Catalog
from modstore.db.publish import writing
from modstore.derive.opening import reading
from modstore.errors import UsageError
from modstore.notices import examples

_ALLOWED = ("SELECT", "CREATE", "INSERT", "UPDATE", "DELETE", "MERGE_INTO", "ALTER", "DROP", "COPY")
_FREEING = ("UPDATE", "DELETE", "ALTER", "DROP")
_BASE = re.compile(rb'_base\b|"_base"', re.IGNORECASE)


@contextmanager
def user_writing(path: Path, query: str) -> Iterator[Catalog]:
    """Give a copy of the store to run `query` on, and publish it if modstore's part is intact."""
    with reading(path) as catalog:  # Writing would make a store where there is none.
        kinds = _statement_kinds(catalog.connection, query)
    with writing(path, compact=not kinds.isdisjoint(_FREEING)) as catalog:
        before = _own_objects(catalog)
        yield catalog
        if shadowing := [row["name"] for row in catalog.rows("shadowing_macros", names=[])]:
            raise UsageError(
                f"Nothing was written, because DuckDB has its own {examples(shadowing)}, and "
                "modstore's results would be worked out with yours. Choose another name."
            )
        if changed := sorted({name for name, _ in before ^ _own_objects(catalog)}):
            raise UsageError(
                f"Nothing was written, because that changes {examples(changed)}, "
                "which belongs to modstore. Choose another name."
            )


def _statement_kinds(connection: duckdb.DuckDBPyConnection, query: str) -> set[str]:
    try:
        kinds = {statement.type.name for statement in connection.extract_statements(query)}
    except duckdb.Error as error:
        raise UsageError(str(error)) from error
    if refused := sorted(kinds - {*_ALLOWED, "MULTI"}):
        raise UsageError(
            f"--write cannot run {refused[0]} statements. It makes, fills, changes and drops "
            "your own tables and views, all in one transaction."
        )
    text = query.encode()
    if any(_BASE.match(text, start) for start, _ in duckdb.tokenize(query)):
        raise UsageError("The schema _base is modstore's own. With --write, use the views instead.")
    return kinds


def _own_objects(catalog: Catalog) -> set[tuple[str, str]]:
    return {(row["name"], row["definition"]) for row in catalog.rows("own_objects")}
