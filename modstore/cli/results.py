"""The result of a query as a table, CSV, TSV or JSON."""

import json
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import duckdb

from modstore.cli.terminal import print_table
from modstore.output import as_json, distinct_names, write_delimited

Rows = Iterable[Sequence[Any]]


def print_result(columns: list[str], rows: Rows, style: str) -> None:
    if not columns:
        return
    if style == "table":
        print_table(columns, list(rows))
    elif style == "json":
        _print_json(distinct_names(columns), rows)
    else:
        write_delimited(sys.stdout, chain([columns], rows), "," if style == "csv" else "\t")


def streamed(result: duckdb.DuckDBPyConnection) -> tuple[list[str], Rows]:
    batches = iter(lambda: result.fetchmany(10_000), [])
    return [column[0] for column in result.description or ()], chain.from_iterable(batches)


def _print_json(columns: list[str], rows: Rows) -> None:
    opening = "["
    for row in rows:
        record = as_json(dict(zip(columns, row, strict=True)))
        print(opening, json.dumps(record, default=str), sep="\n", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")
