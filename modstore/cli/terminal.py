"""Text and tables for a person at a terminal."""

from __future__ import annotations

import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from datetime import date
from numbers import Number
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_NARROWEST, _READABLE = 10, 26


def printable(text: str) -> str:
    """Show control characters from users' files, which a terminal would otherwise obey."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str, indent: str = "") -> None:
    """Print a paragraph, wrapped if it goes to a terminal."""
    text = printable(text)
    if sys.stdout.isatty() and "\n" not in text:
        width = shutil.get_terminal_size().columns
        print(textwrap.fill(text, width, initial_indent=indent, subsequent_indent=indent))
    else:
        print(indent + text)


def print_frame(frame: pd.DataFrame) -> None:
    print_table(list(frame.columns), rows_of(frame))


def rows_of(frame: pd.DataFrame) -> list[list[object]]:
    return frame.astype(object).where(frame.notna(), None).values.tolist()


def fitting(
    rows: Sequence[dict[str, object]], columns: list[str], expendable: Sequence[str]
) -> list[str]:
    """On a narrow terminal, give up some columns, in order, so that the others can be read."""
    widths = {
        name: min(max(len(name), *(len(_text(row[name])) for row in rows)), _READABLE)
        for name in columns
    }
    for name in expendable if sys.stdout.isatty() else ():
        if sum(widths.values()) + 2 * len(widths) > shutil.get_terminal_size().columns:
            widths.pop(name, None)
    return list(widths)


def print_table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Align columns. On a terminal, the widest text is shortened until the table fits."""
    cells = [[_text(value) for value in row] for row in [columns, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    is_number, is_whole = (
        [any(isinstance(row[i], kind) for row in rows) for i in range(len(columns))]
        for kind in (Number, Number | date)
    )
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 2 * (len(widths) - 1)
        _shrink(widths, is_whole, room)
        if sum(widths) > room and rows:
            _print_records(cells[0], cells[1:])
            return
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        line = (_fit(*cell) for cell in zip(row, widths, is_number, strict=True))
        print("  ".join(line).rstrip())


def _print_records(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A row that cannot fit on a line gets a line for each column."""
    width = max(map(len, columns))
    for row in rows:
        print(
            *(f"{n:<{width}}  {x}".rstrip() for n, x in zip(columns, row, strict=True)),
            "",
            sep="\n",
        )


def _shrink(widths: list[int], is_whole: list[bool], room: int) -> None:
    text_columns = [index for index, whole in enumerate(is_whole) if not whole]
    while text_columns and sum(widths) > room:
        widest = max(text_columns, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST:
            return
        widths[widest] -= 1


def _fit(text: str, width: int, is_number: bool) -> str:
    if len(text) > width:
        return text[: width - 1] + "…"
    return text.rjust(width) if is_number else text.ljust(width)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1e6 else f"{value:.15g}"
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return re.sub(r"[\t\n]", " ", printable(str(value)))
