"""The result of a query as a table, CSV, TSV or JSON."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

import duckdb

from modstore.cli.terminal import print_table
from modstore.output import inert

Rows = Iterable[Sequence[Any]]


def print_result(columns: list[str], rows: Rows, style: str) -> None:
    if not columns:
        return
    if style == "table":
        print_table(columns, list(rows))
    elif style == "json":
        _print_json(_distinct(columns), rows)
    else:
        writer = csv.writer(
            sys.stdout, delimiter="," if style == "csv" else "\t", lineterminator="\n"
        )
        writer.writerow(map(inert, columns))
        writer.writerows(map(inert, row) for row in rows)


def streamed(result: duckdb.DuckDBPyConnection) -> tuple[list[str], Rows]:
    batches = iter(lambda: result.fetchmany(10_000), [])
    return [column[0] for column in result.description or ()], chain.from_iterable(batches)


def _distinct(columns: list[str]) -> list[str]:
    """Number repeated column names, since an object holds each key once."""
    names: list[str] = []
    for column in columns:
        candidates = [column, *(f"{column}_{number}" for number in range(1, len(columns) + 1))]
        names.append(next(name for name in candidates if name not in names))
    return names


def _print_json(columns: list[str], rows: Rows) -> None:
    opening = "["
    for row in rows:
        record = _as_json(dict(zip(columns, row, strict=True)))
        print(opening, json.dumps(record, default=str), sep="\n", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _as_json(value: object) -> object:
    """JSON has no NaN or infinity, and only one kind of number."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return value
