"""An open store, and the one place that runs the project's SQL."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from modstore.errors import StoreError, UsageError

if TYPE_CHECKING:
    import pyarrow as pa

SQL_FOLDER = Path(__file__).parent.parent / "sql"

# A row can hold a whole profile, so groups of DuckDB's usual size would leave cores idle.
ROW_GROUP_SIZE = 8192

Row = dict[str, Any]


@cache
def sql_text(name: str) -> str:
    return (SQL_FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def now() -> datetime:
    """The time as the store keeps it: UTC, with no zone, which every client can read."""
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def plain(value: Any) -> Any:
    """Values as DuckDB takes them. An id out of a DataFrame is a NumPy number, which it refuses."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


@contextmanager
def step(name: str) -> Iterator[None]:
    """Turn a DuckDB error into one that names the step that failed."""
    try:
        with _interruptible():
            yield
    except duckdb.Error as error:
        raise StoreError(f"{name} failed: {error}") from error


@contextmanager
def user_step() -> Iterator[None]:
    """Turn a DuckDB error in a user's own query into one of usage."""
    try:
        with _interruptible():
            yield
    except duckdb.Error as error:
        raise UsageError(str(error)) from error


@contextmanager
def _interruptible() -> Iterator[None]:
    """DuckDB swaps a KeyboardInterrupt for an error that callers would take for a failure."""
    try:
        yield
    except RuntimeError as error:
        if str(error) != "Query interrupted":
            raise
        raise KeyboardInterrupt from None


class Catalog:
    """Runs files of sql/queries, and one-line statements, always with values bound."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def run(self, query: str, **values: object) -> duckdb.DuckDBPyConnection:
        """Run each statement of a query file with the values that it names."""
        with step(f"The query {query}"):
            for statement in self.connection.extract_statements(sql_text(f"queries/{query}")):
                wanted = {name: plain(values[name]) for name in statement.named_parameters}
                self.connection.execute(statement, wanted)
        return self.connection

    def rows(self, query: str, **values: object) -> list[Row]:
        return _as_rows(self.run(query, **values))

    def table(self, query: str, **values: object) -> pa.Table:
        """Run a query file of one statement, for a result too large to handle row by row."""
        with step(f"The query {query}"):
            return self.connection.sql(sql_text(f"queries/{query}"), params=values).to_arrow_table()

    def row(self, query: str, **values: object) -> Row:
        return self.rows(query, **values)[0]

    def execute(self, statement: str, *values: object) -> list[Row]:
        with step(f"The statement {statement!r}"):
            return _as_rows(self.connection.execute(statement, plain(values)))

    def column(self, statement: str, *values: object) -> list[Any]:
        return [next(iter(row.values())) for row in self.execute(statement, *values)]

    def insert(self, table: str, rows: pa.Table | Mapping[str, Any], **constants: int) -> None:
        """Append columns to a table of `_base`, by name, with the same `constants` in each row."""
        import pyarrow as pa

        data = pa.table(rows)
        for name, value in constants.items():
            data = data.append_column(name, pa.repeat(value, len(data)))
        with step(f"Writing {table}"), self.holding("new_rows", data):
            self.connection.execute(f"INSERT INTO _base.{table} BY NAME FROM new_rows")

    @contextmanager
    def holding(self, name: str, table: pa.Table) -> Iterator[None]:
        """Let queries read a table of Python's by this name."""
        # In batches, so that several threads can take them.
        self.connection.register(
            name, table.from_batches(table.to_batches(ROW_GROUP_SIZE), table.schema)
        )
        yield
        self.connection.unregister(name)

    @contextmanager
    def beside(self) -> Iterator[Catalog]:
        """A second connection to a store that is open for reading, for another thread to use."""
        (name,) = self.column("SELECT current_database()")
        with closing(self.connection.cursor()) as cursor:
            cursor.execute(f"USE {name}; SET enable_progress_bar = false")
            yield Catalog(cursor)

    def new_ids(self, counter: str, number: int = 1) -> range:
        (last,) = self.column("SELECT last_id FROM _base.counters WHERE name = ?", counter)
        self.execute("UPDATE _base.counters SET last_id = ? WHERE name = ?", last + number, counter)
        return range(last + 1, last + number + 1)


def _as_rows(result: duckdb.DuckDBPyConnection) -> list[Row]:
    names = [column[0] for column in result.description]
    return [dict(zip(names, values, strict=True)) for values in result.fetchall()]
