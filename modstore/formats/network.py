"""A regulatory network as a list of edges."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.numbers import read_numbers
from modstore.formats.table import Table, find_column, read_table

_REGULATOR = ("regulator", "tf", "source", "from")
_TARGET = ("target", "gene", "to")
_WEIGHT = ("weight", "score")
_SHAPE = "Give one edge a row: regulator, target and perhaps weight, or a header with those names."


def read_network(file: InputFile) -> pa.Table:
    """Return regulator, target, weight and sign. A negative weight is a repressing edge."""
    table = read_table(file)
    header = table.row(0)
    regulator, target = find_column(header, _REGULATOR), find_column(header, _TARGET)
    if regulator is not None and target is not None:
        return _edges(table, table[1:], regulator, target, find_column(header, _WEIGHT))
    if len(header) not in (2, 3):
        raise table.error(0, f"this is not a network: it has {len(header)} columns", _SHAPE)
    table.require(table.widths <= len(header), "the row has more columns than the first", _SHAPE)
    return _edges(table, table, 0, 1, 2 if len(header) == 3 else None)


def _edges(whole: Table, rows: Table, regulator: int, target: int, weight: int | None) -> pa.Table:
    if not len(rows):
        raise whole.error(0, "there is a header but no edges", "Export the network again.")
    rows.require_width(max(regulator, target, weight or 0) + 1)
    ends = {"regulator": rows.column(regulator), "target": rows.column(target)}
    for role, names in ends.items():
        rows.require(pc.not_equal(names, ""), f"the edge has no {role}", "Name it, or delete it.")
    weights = np.ones(len(rows)) if weight is None else read_numbers(rows, [weight])[:, 0]
    rows.require(np.isfinite(weights), "the edge has no weight", "Give one, or delete the row.")
    # Where nothing represses, a positive weight says nothing about direction.
    signs = np.sign(weights) * (weights < 0).any()
    edges = pa.table(ends | {"weight": np.abs(weights), "sign": signs.astype(np.int8)})
    if not weights.any():
        raise rows.error(0, "every edge has weight 0", _SHAPE)
    return edges.filter(weights != 0)
