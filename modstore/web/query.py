"""The process that runs one query of the console. On a failure it prints the reason.

DuckDB's own memory limit does not bind everything, and a store that is attached read-only can be
attached again for writing. So the connection is direct, and the limits are the system's.
"""

import io
import json
import math
import os
import resource
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any

import duckdb

from modstore.db.connect import configuration
from modstore.errors import UsageError
from modstore.output import as_json, distinct_names, write_delimited


def answer(request: dict[str, Any]) -> str:
    connection = _connect(request["path"], request["memory"])
    if not _is_one_query(connection, request["query"]):
        raise UsageError("Give one query that reads. The console cannot change anything.")
    result = connection.execute(request["query"])
    columns = distinct_names([column[0] for column in result.description])
    rows = list(_within_size(result, request["rows"] + 1, request["size"]))
    is_cut = len(rows) > request["rows"]
    if request["style"] == "json":
        records = [dict(zip(columns, row, strict=True)) for row in rows[: request["rows"]]]
        return json.dumps(
            {"columns": columns, "rows": as_json(records), "is_cut": is_cut}, default=str
        )
    if is_cut:  # A file that merely ended early would pass for the whole answer.
        raise UsageError(
            f"The answer has over {request['rows']:,} rows. `modstore sql` has no limit."
        )
    write_delimited(text := io.StringIO(), chain([columns], rows))
    return text.getvalue()


def _is_one_query(connection: duckdb.DuckDBPyConnection, query: str) -> bool:
    """DuckDB makes several statements of a PIVOT, so it is the semicolons that are counted."""
    statements, text = connection.extract_statements(query), query.encode()
    starts = [text[at : at + 1] for at, kind in duckdb.tokenize(query) if kind.name != "comment"]
    is_one = bool(statements) and b";" not in b"".join(starts).strip(b";")
    return is_one and statements[-1].type.name in ("SELECT", "EXPLAIN", "MULTI")


def _connect(path: str, memory: int) -> duckdb.DuckDBPyConnection:
    settings: dict[str, Any] = {
        "threads": 1,
        "memory_limit": f"{memory // 3}B",
        "temp_directory": "",
    }
    connection = duckdb.connect(path, read_only=True, config=configuration() | settings)
    connection.execute("SET enable_progress_bar = false; SET enable_external_access = false")
    connection.execute("SET lock_configuration = true")
    return connection


def _within_size(result: duckdb.DuckDBPyConnection, n_rows: int, size: int) -> Iterator[Any]:
    used = 0
    while n_rows and (rows := result.fetchmany(min(n_rows, 200))):
        n_rows, used = n_rows - len(rows), used + len(repr(rows))
        if used > size:
            raise UsageError(f"The answer is over {size >> 20} MiB. `modstore sql` has no limit.")
        yield from rows


def _limit(seconds: float, memory: int) -> None:
    os.nice(10)  # Other visitors' pages come first.
    # The limit of processor time ends the query even if the server is gone.
    limits = {resource.RLIMIT_CPU: math.ceil(seconds) + 1, resource.RLIMIT_CORE: 0}
    if sys.platform == "linux":  # macOS refuses this one.
        limits[resource.RLIMIT_AS] = memory
    for kind, most in limits.items():
        resource.setrlimit(kind, (most, most))


def main() -> int:
    request = json.load(sys.stdin)
    _limit(request["seconds"], request["memory"])
    try:
        text, status = answer(request), 0
    except (MemoryError, duckdb.OutOfMemoryException):
        return 1
    except (duckdb.Error, UsageError) as error:
        text, status = str(error)[:2000], 1
    sys.stdout.buffer.write(text.encode(errors="replace"))
    return status


if __name__ == "__main__":
    sys.exit(main())
