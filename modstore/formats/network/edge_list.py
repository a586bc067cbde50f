"""A network as one edge a row, with or without a header."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.network.complexes import collapsed
from modstore.formats.network.signs import (
    Signs,
    is_sign,
    is_sign_word,
    mention_unread_effects,
    read_signs,
    sign_column,
    signs_of_weights,
)
from modstore.formats.tables.numbers import read_numbers
from modstore.formats.tables.reference_headers import heads, split_header
from modstore.formats.tables.reference_rows import (
    Remarks,
    Rule,
    is_filled,
    matches,
    mostly,
    no_wider_than,
    screen,
)
from modstore.formats.tables.table import Table, find_column
from modstore.model import Floats
from modstore.notices import examples, notify

SHAPE = (
    "Give one edge a row: regulator, target and perhaps weight or sign, "
    "or a header with those names."
)
# Best first: OmniPath's `source` is a UniProt id, and beside `tf` it is where the edge came from.
_REGULATOR = (
    *("sourcegenesymbol", "regulator", "regulators", "regulatorsymbol", "regulatorygene"),
    *("tf", "tfs", "tfsymbol", "tfname", "nametf", "transcriptionfactor", "sourcegene", "source"),
    "from",
)
_TARGET = (
    *("targetgenesymbol", "target", "targets", "targetgene", "targetgenes", "targetsymbol"),
    *("targetname", "nametarget", "gene", "to"),
)
_WEIGHT = ("weight", "edgeweight", "score", "importance", "likelihood", "input")
_TRUE, _FALSE = r"(?i)^(true|t|yes|1([.,]0)?)$", r"(?i)^(false|f|no|0([.,]0)?|na|)$"
_NUMBER = r"^[-+−]?[.,]?\d[\d.,]*([eE][+-]?\d+)?$"
_NUMBERED_PAIR = re.compile(r"(?i)(gene|node|protein|symbol|id)[1A]\t\1[2B]")
_ROWS_TO_JUDGE = 20


@dataclass(frozen=True)
class _Columns:
    width: int
    regulator: int = 0
    target: int = 1
    weight: int | None = None
    sign: int | None = None
    stimulation: int | None = None
    inhibition: int | None = None
    omnipath_id: int | None = None


def has_named_ends(header: list[str]) -> bool:
    return None not in (find_column(header, _REGULATOR), find_column(header, _TARGET))


def read_named(table: Table, remarks: Remarks) -> pa.Table:
    header, rows = split_header(table)
    is_omnipath = find_column(header, ("sourcegenesymbol",)) is not None
    ends = find_column(header, _REGULATOR) or 0, find_column(header, _TARGET) or 0
    columns = _Columns(
        len(header),
        *ends,
        find_column(header, _WEIGHT),
        sign_column(header, rows, ends),
        find_column(header, ("isstimulation",)),
        find_column(header, ("isinhibition",)),
        find_column(header, ("source", "sourcegenesymbol")) if is_omnipath else None,
    )
    if (columns.sign, columns.stimulation, columns.inhibition) == (None, None, None):
        mention_unread_effects(header, rows, {*ends, columns.weight})
    if columns.weight is None and (unused := _unused_measures(header, rows, columns)):
        notify(
            f"Every edge of {table.file.label} has weight 1. "
            f"To use {examples(unused)}, name the column `weight`."
        )
    return _edges(rows, columns, remarks)


def _unused_measures(header: list[str], rows: Table, columns: _Columns) -> list[str]:
    return [
        heading
        for index, heading in enumerate(header)
        if index != columns.sign
        and matches(rows[:1000].column(index), r"^(-\d+|-?\d*[.,]\d+([eE][+-]?\d+)?)$").any()
        and mostly(matches(rows[:1000].column(index), _NUMBER))
    ]


def read_unnamed(table: Table, remarks: Remarks) -> pa.Table:
    """Regulator, target, and a weight or a sign. TRRUST has its references after the sign."""
    width = max(table.usual_width, min(int(table.widths[0]), 2))
    if width == 3 and mostly(is_sign_word(table.column(1))):  # SIF has the effect in the middle.
        return _edges(table, _Columns(width, target=2, sign=1), remarks)
    is_signed = mostly(is_sign_word(table.column(2)))
    if width not in (2, 3) and not (width == 4 and is_signed):
        problem = f"this is not a network: no regulator and target are named in {width} column(s)"
        raise table.error(0, problem, SHAPE)
    _check_first_row(table)
    if len(table) > 100 and len(table.column(0).unique()) == len(table):
        problem = "no regulator has two targets, as if this were a table of names"
        raise table.error(0, problem, "If it is a network, add the header: regulator, target.")
    if len(table.column(0).unique()) > 2 * len(table.column(1).unique()):
        notify(
            f"{table.file.label} has far more regulators (column 1) than targets (column 2). "
            "If the columns are the other way round, add the header: target, regulator."
        )
    weight = 2 if width == 3 and not is_signed else None
    return _edges(table, _Columns(width, weight=weight, sign=2 if is_signed else None), remarks)


def _check_first_row(table: Table) -> None:
    """A header that is not understood must not pass for an edge."""
    first = [*table.row(0), ""][:2]
    below = [table[1:].column(index) for index in (0, 1)]
    is_apart = len(table) > 1 and not any(_occurs(cell, col) for cell in first for col in below)
    is_pair = bool(_NUMBERED_PAIR.fullmatch("\t".join(first)))
    if any(map(heads, first, below)) or (
        is_apart and (is_pair or all(map(_is_unlike, first, below)))
    ):
        problem = f"{examples(first)} looks like a header, but not one that names both ends"
        remedy = "Name the columns `regulator` and `target`, above this row if it is an edge."
        raise table.error(0, problem, remedy)
    if is_apart:
        notify(
            f"Line {table.lines[0]} of {table.file.label} ({examples(first)}) is read as an edge. "
            "If it is a header, name the columns `regulator` and `target`."
        )


def _occurs(cell: str, column: pa.Array) -> bool:
    return bool(pc.any(pc.equal(column, cell)).as_py())


def _is_unlike(cell: str, column: pa.Array) -> bool:
    """Whether a cell is a word, among names of which none is."""
    word = r"^[^0-9]*[a-z][^0-9]*$"
    is_word = bool(re.match(word, cell))
    return is_word and len(column) >= _ROWS_TO_JUDGE and not matches(column, word).any()


def _edges(rows: Table, columns: _Columns, remarks: Remarks) -> pa.Table:
    width = max(columns.regulator, columns.target, columns.weight or 0) + 1
    rows = screen(rows, width, _rules(rows, columns), remarks)
    weights = np.ones(len(rows))
    if columns.weight is not None:
        weights = read_numbers(rows, [columns.weight])[:, 0]
        rows.require(np.isfinite(weights), "the weight is not a finite number", "Correct it.")
    ends = {"regulator": rows.column(columns.regulator), "target": rows.column(columns.target)}
    if columns.omnipath_id is not None:
        ends["regulator"] = collapsed(ends["regulator"], rows.column(columns.omnipath_id))
    return pa.table(ends | {"weight": np.abs(weights), "sign": _signs(rows, columns, weights)})


def _rules(rows: Table, columns: _Columns) -> list[Rule]:
    rules = [no_wider_than(rows, columns.width)]
    for role, index in (("regulator", columns.regulator), ("target", columns.target)):
        is_named = is_filled(rows.column(index))
        rules.append(Rule(is_named, f"the edge has no {role}", "Name it, or delete the row."))
    if columns.weight is not None:
        problem = f"the weight in column {columns.weight + 1} is missing or not a number"
        rules.append(Rule(matches(rows.column(columns.weight), _NUMBER), problem, SHAPE))
    if columns.sign is not None:
        problem = f"column {columns.sign + 1} holds no sign"
        remedy = "Write 1, -1 or 0; or Activation, Repression or Unknown."
        rules.append(Rule(is_sign(rows.column(columns.sign)), problem, remedy))
    for flag in (columns.stimulation, columns.inhibition):
        if flag is not None:
            is_flag = matches(rows.column(flag), _TRUE) | matches(rows.column(flag), _FALSE)
            rules.append(Rule(is_flag, f"column {flag + 1} is not true or false", "Write 1 or 0."))
    return rules


def _signs(rows: Table, columns: _Columns, weights: Floats) -> Signs:
    """A stated sign comes before the sign of a weight."""
    if columns.sign is not None:
        stated = read_signs(rows.column(columns.sign))
    elif columns.stimulation is None and columns.inhibition is None:
        return signs_of_weights(weights)
    else:
        stated = _flags(rows, columns.stimulation) - _flags(rows, columns.inhibition)
    return np.where((stated == 0) & (weights < 0), -1, stated).astype(np.int8)


def _flags(rows: Table, index: int | None) -> Signs:
    if index is None:
        return np.zeros(len(rows), np.int8)
    return matches(rows.column(index), _TRUE).astype(np.int8)
