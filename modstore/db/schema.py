"""The store's format: migrations build its tables, and definitions its views and macros."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path

import duckdb

from modstore.db.catalog import SQL_FOLDER, Catalog, now, sql_text, step
from modstore.db.comments import install_comments
from modstore.errors import StoreError
from modstore.notices import notify
from modstore.version import __version__


def migrations() -> list[str]:
    """The migration files in order. The nth makes format n."""
    return sorted(f"migrations/{file.stem}" for file in (SQL_FOLDER / "migrations").glob("*.sql"))


def definitions() -> list[str]:
    lines = (SQL_FOLDER / "definitions.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def stored_format(connection: duckdb.DuckDBPyConnection, path: Path) -> int:
    """Return the store's format, refusing another program's database or a newer modstore's."""
    try:
        ((number, version),) = connection.execute(
            "SELECT max(format), arg_max(version, format) FROM _base.migrations"
        ).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        raise not_a_store(path) from None
    if number > len(migrations()):
        raise StoreError(
            f"{path} has format {number}, from modstore {version}; this is modstore {__version__}, "
            f"which reads up to format {len(migrations())}. Upgrade modstore."
        )
    return int(number)


def not_a_store(path: Path) -> StoreError:
    return StoreError(f"{path} is not a modstore store. Name another file with --store.")


def migrate(catalog: Catalog, current: int) -> None:
    """Bring a store from format `current` (0 if empty) to the latest."""
    pending = list(enumerate(migrations(), start=1))[current:]
    if pending and current:
        _rename_shadowing_macros(catalog)
    for number, name in pending:
        _run_file(catalog, name)
        catalog.execute("INSERT INTO _base.migrations VALUES (?, ?, ?)", number, __version__, now())
    if pending:
        _install_definitions(catalog)


def _rename_shadowing_macros(catalog: Catalog) -> None:
    """DuckDB cannot rename a macro, so it is made again."""
    macros = catalog.rows("shadowing_macros", names=[Path(name).name for name in definitions()])
    for name, overloads in groupby(macros, itemgetter("name")):
        forms = list(overloads)
        kind = "TABLE" if forms[0]["is_table"] else ""
        bodies = ", ".join(
            f"({', '.join(map(_quoted, form['parameters']))}) AS {kind} ({form['body']})"
            for form in forms
        )
        catalog.execute(f"DROP MACRO {kind} {_quoted(name)}")
        catalog.execute(f"CREATE MACRO {_quoted(f'own_{name}')}{bodies}")
        notify(
            f"modstore needs the name {name}, so your macro is renamed own_{name}. "
            "Call it by that name, in your views too, and with all its arguments."
        )


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _install_definitions(catalog: Catalog) -> None:
    names = [Path(name).name for name in definitions()]
    # A later release may bring a view whose name a user has taken meanwhile.
    for own in catalog.rows("taken_names", names=names):
        catalog.execute(f"ALTER {own['kind']} {own['name']} RENAME TO own_{own['name']}")
        notify(f"modstore now has a view {own['name']}, so yours is renamed own_{own['name']}.")
    for name in definitions():
        _run_file(catalog, name)
    catalog.execute("DELETE FROM _base.definitions")
    catalog.execute("INSERT INTO _base.definitions SELECT unnest(?)", names)
    install_comments(catalog, [sql_text(name) for name in definitions()])


def _run_file(catalog: Catalog, name: str) -> None:
    with step(f"Installing {name}"):
        catalog.connection.execute(sql_text(name))
