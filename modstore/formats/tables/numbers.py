"""Cells as numbers, however they are spelled."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.errors import InputError
from modstore.formats.tables.cells import Table
from modstore.formats.tables.typed import stored_numbers
from modstore.model import Floats, Mask
from modstore.notices import count, examples, notify

_MISSING = pa.array(
    [
        *("", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "nd", "n.d.", "missing"),
        *(
            "-",
            "--",
            "–",
            ".",
            "?",
            "#n/a",
            "#na",
            "#div/0!",
            "#value!",
            "#num!",
            "#ref!",
            "#null!",
        ),
    ],
    pa.large_string(),
)
_COMMONLY_MISSING = pa.array(["", "NA"], pa.large_string())
_NUMBER = r"(?i)^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)$"
_NUMBER_LIKE = r"(?i)^[+−-]?([\d.,'\s\x{a0}\x{202f}]*\d[.,]?(e[+−-]?\d+)?|inf(inity)?)$"
_SPACED_GROUPS = r"^[+-]?\d{1,3}([ ']\d{3})+([.,]\d*)?$"
_CELLS_AT_ONCE = 500_000


def read_numbers(table: Table, columns: Sequence[int]) -> Floats:
    """Return the columns as a matrix, with NaN where a value is missing."""
    values = stored_numbers(table, columns)
    if values is None:
        values = _plain_numbers(table, columns)
    return without_infinities(table, _spelled_numbers(table, columns) if values is None else values)


def are_plain(table: Table, columns: Sequence[int]) -> bool:
    return _plain_numbers(table, columns) is not None


def without_infinities(table: Table, values: Floats) -> Floats:
    if (is_infinite := np.isinf(values)).any():
        line = table.lines[is_infinite.any(axis=1)][0]
        notify(
            f"{table.file.label} has {count(int(is_infinite.sum()), 'infinite value')}, "
            f"the first on line {line}. They are taken as missing."
        )
        values[is_infinite] = np.nan
    return values


def holds_numbers(table: Table, columns: Sequence[int]) -> Mask:
    """Whether most of each column's cells are numbers or missing, judging by some of the rows."""
    rows = table[:: len(table) // 200 + 1]
    cells = pc.utf8_normalize(rows.block(columns), "NFKC")
    shape = (len(rows), len(columns))
    is_missing = np.asarray(_is_missing(cells)).reshape(shape)
    is_number = np.asarray(pc.match_substring_regex(cells, _NUMBER_LIKE)).reshape(shape)
    return 2 * is_number.sum(axis=0) >= (~is_missing).sum(axis=0)


def _plain_numbers(table: Table, columns: Sequence[int]) -> Floats | None:
    """The quick way, which serves if every cell is as a program would write it."""
    if table.file.decimal == "," or (
        not table.file.decimal and _may_hide_thousands(table, columns)
    ):
        return None
    values = np.empty((len(table), len(columns)))
    step = _CELLS_AT_ONCE // max(len(columns), 1) + 1

    def convert(start: int) -> None:
        cells = table[start : start + step].block(columns)
        if pc.any(is_missing := pc.is_in(cells, _COMMONLY_MISSING)).as_py():
            cells = pc.if_else(is_missing, None, cells)
        values[start : start + step] = _as_floats(cells).reshape(-1, len(columns))

    try:
        with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as threads:
            list(threads.map(convert, range(0, len(table), step)))
    except pa.ArrowInvalid:
        return None
    return values


def _as_floats(cells: pa.Array) -> Floats:
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)


def _is_missing(cells: pa.Array) -> pa.Array:
    return pc.is_in(pc.utf8_lower(cells), _MISSING)


def _matching(cells: pa.Array, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(cells, pattern).fill_null(False))


def _grouped(mark: str) -> str:
    return rf"^[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+"


def _may_hide_thousands(table: Table, columns: Sequence[int]) -> bool:
    """Whether `1.234` stands among whole numbers such as `567`, and no point is clearly decimal."""
    cells = table[:: len(table) * len(columns) // 20_000 + 1].block(columns)
    has_point, is_grouped = _matching(cells, r"\."), _matching(cells, _grouped(".") + "$")
    return bool(
        table.file.is_text
        and has_point.any()
        and (has_point == is_grouped).all()
        and _matching(cells, r"^\d{3}$").any()
        and not _matching(cells, r"^\d{4}").any()
    )


def _spelled_numbers(table: Table, columns: Sequence[int]) -> Floats:
    given = table.block(columns)

    def refuse(is_bad: Mask, problem: str, remedy: str) -> InputError:
        row, column = divmod(int(is_bad.argmax()), len(columns))
        cell = examples([given[int(is_bad.argmax())]])
        place = table.offsets.take(columns[column], mode="clip") + 1
        return table.error(row, f"{cell} in column {place} {problem}", remedy)

    cells = pc.replace_substring(pc.utf8_normalize(given, "NFKC"), "−", "-")
    cells = pc.if_else(_is_missing(cells), None, cells)
    cells = pc.if_else(
        _matching(cells, _SPACED_GROUPS), pc.replace_substring_regex(cells, "[ ']", ""), cells
    )
    decimal = table.file.decimal or _decimal_mark(cells)
    if decimal is None:
        raise refuse(
            _matching(cells, "[.,]"),
            "could have a decimal mark or a thousands mark",
            "Say which mark is decimal, with --decimal . or --decimal , (a comma).",
        )
    group = "," if decimal == "." else "."
    is_grouped = _matching(cells, rf"{_grouped(group)}(\{decimal}\d*)?$")
    is_bad = _matching(cells, rf"\{group}") & ~is_grouped
    cells = pc.replace_substring(pc.replace_substring(cells, group, ""), decimal, ".")
    is_bad |= np.asarray(cells.is_valid()) & ~_matching(cells, _NUMBER)
    if is_bad.any():
        raise refuse(
            is_bad,
            "is not a number",
            "Correct it, or leave the cell empty if the value is missing.",
        )
    return _as_floats(cells).reshape(len(table), len(columns))


def _decimal_mark(cells: pa.Array) -> str | None:
    """The mark that more cells use in a way that no thousands mark is used; None if none tells."""
    votes = dict.fromkeys(".,", 0)
    for mark, other in (".,", ",."):
        is_decimal = _matching(cells, rf"^[^\{mark}]*\{mark}[^.,]*$") & ~_matching(
            cells, _grouped(mark) + "$"
        )
        votes[mark] += int(is_decimal.sum())
        votes[other] += int(_matching(cells, rf"\{mark}\d{{3}}\{mark}").sum())
    if any(votes.values()):
        return max(votes, key=votes.__getitem__)
    is_plain = not _matching(cells, ",").any() and not _matching(cells, r"^\d{3}$").any()
    return "." if is_plain or not _matching(cells, "[.,]").any() else None
