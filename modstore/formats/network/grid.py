"""DREM's grid: a row for each gene, a column for each regulator, and 1, 0 or -1 in each cell."""

import numpy as np
import pyarrow as pa

from modstore.formats.network.signs import signs_of_weights
from modstore.formats.tables.reference_headers import split_header
from modstore.formats.tables.reference_rows import (
    Remarks,
    Rule,
    is_filled,
    matches,
    no_wider_than,
    screen,
)
from modstore.formats.tables.table import Table, header_key

_CELL = r"^[+-]?[01]([.,]0+)?$"
_REMEDY = "Give a grid with genes as rows, regulators as columns, and 1, 0 or -1 in each cell."


def is_grid(table: Table) -> bool:
    """Other numbers are not taken as weights: that would make any expression table a network."""
    if len(table) < 2 or table.usual_width < 3:
        return False
    cells = table[1:200].block(range(1, table.usual_width))
    has_names = not any(header_key(cell) in ("0", "1") for cell in table.row(0)[1:])
    return has_names and bool(matches(cells, _CELL).mean() > 0.95)


def read_grid(table: Table, remarks: Remarks) -> pa.Table:
    header, rows = split_header(table)
    columns = [index for index, name in enumerate(header) if index and name]
    if not columns:
        raise table.error(0, "the grid names no regulator", _REMEDY)
    is_valid = matches(rows.block(columns), _CELL).reshape(len(rows), -1).all(axis=1)
    rules = [
        no_wider_than(rows, len(header)),
        Rule(is_filled(rows.column(0)), "the row has no gene", _REMEDY),
        Rule(np.asarray(is_valid), "a cell is not 1, 0 or -1", _REMEDY),
    ]
    rows = screen(rows, columns[-1] + 1, rules, remarks)
    cells = rows.block(columns)
    places = np.flatnonzero(matches(cells, "1"))
    weights = np.where(matches(cells.take(places), "-"), -1.0, 1.0)
    regulators = pa.array([header[index] for index in columns], pa.large_string())
    return pa.table(
        {
            "regulator": regulators.take(places % len(columns)),
            "target": rows.column(0).take(places // len(columns)),
            "weight": np.abs(weights),
            "sign": signs_of_weights(weights),
        }
    )
