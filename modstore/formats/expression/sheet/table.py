"""The cells of a sample sheet, and how its columns group the rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from modstore.errors import InputError
from modstore.formats.expression.sheet.headings import Role, role_of
from modstore.formats.expression.times import single_spaced
from modstore.formats.files import InputFile
from modstore.formats.tables.table import Table, find_column, header_key
from modstore.model import Indices
from modstore.notices import examples

Labels = Sequence[Hashable]  # One for each row.
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value", bound=Hashable)

_MISSING = {"", "na", "n/a", "#n/a", "nan", "none", "null", "-", "?", "unknown"}


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    cells: list[str]
    role: Role

    @cached_property
    def levels(self) -> list[str]:
        return list(dict.fromkeys(self.cells))

    @property
    def varies(self) -> bool:
        return len(self.levels) > 1

    @cached_property
    def labels(self) -> list[str]:
        """The cells as names of things: `p1` is `P1`, and `NA` is no name at all."""
        usual: dict[str, str] = {}
        for cell, _ in Counter(sorted(self.cells)).most_common():
            usual.setdefault(cell.casefold(), cell)
        usual |= dict.fromkeys(_MISSING, "")
        return [usual[cell.casefold()] for cell in self.cells]


@dataclass(frozen=True)
class Sheet:
    """Cells by column, with the lines that they came from, for messages.

    An exhaustive sheet lists everything that was recorded, so an unknown column means nothing.
    """

    header: list[str]
    cells: list[list[str]]
    file: InputFile
    lines: Indices | None
    header_line: int | None
    is_exhaustive: bool = False

    @cached_property
    def columns(self) -> list[Column]:
        return [
            Column(heading, _evenly_spaced(cells), _role(heading, cells))
            for heading, cells in zip(self.header, self.cells, strict=True)
        ]

    def with_role(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def named(self, name: str, option: str) -> Column:
        is_exact = name in self.header
        index = (
            self.header.index(name) if is_exact else find_column(self.header, [header_key(name)])
        )
        if index is None:
            choices = examples(self.header, 12)
            raise self.error(f"there is no column {name!r}", f"Give {option} one of {choices}.")
        return self.columns[index]

    def attributes(self, names: Sequence[str]) -> dict[str, dict[str, str]]:
        """Every cell, by heading and sample. The row of `names[row]` is `row`."""
        attributes: dict[str, dict[str, str]] = {}
        for number, (heading, cells) in enumerate(zip(self.header, self.cells, strict=True), 1):
            is_usable = heading and heading not in attributes
            key = heading if is_usable else f"{heading} (column {number})".strip()
            attributes[key] = by_sample(names, cells)
        return attributes

    def error(self, problem: str, remedy: str) -> InputError:
        return self.file.error(problem, remedy, self.header_line)

    def row_error(self, row: int, problem: str, remedy: str) -> InputError:
        return self.file.error(
            problem, remedy, None if self.lines is None else int(self.lines[row])
        )


def sheet_of(table: Table) -> Sheet:
    header, rows = table.row(0), table[1:]
    if not len(rows):
        raise table.error(0, "the sheet has no samples", "Add a row for each sample.")
    if rows.usual_width == len(header) + 1:  # R leaves the row names without a heading.
        header = ["", *header]
    rows[-1:].require_width(rows.usual_width)
    cells = [rows.column(index).to_pylist() for index in range(len(header))]
    return Sheet(header, cells, table.file, rows.lines, int(table.lines[0]))


def _role(heading: str, cells: list[str]) -> Role:
    """The read archives head a library's id `Experiment`, which elsewhere means much else."""
    is_archived = all(re.fullmatch(r"[SED]RX\d+", cell) for cell in cells)
    return Role.LIBRARY if is_archived else role_of(heading)


def _evenly_spaced(cells: list[str]) -> list[str]:
    """So that a space that no one can see does not make a condition of its own."""
    spellings = {cell: single_spaced(cell) for cell in set(cells)}
    return [spellings[cell] for cell in cells]


def by_sample(names: Iterable[str], cells: Iterable[str]) -> dict[str, str]:
    """One cell for each sample. One with several rows has all their values."""
    return {name: "; ".join(sorted(own - {""})) for name, own in grouped(names, cells).items()}


def grouped(keys: Iterable[Key], values: Iterable[Value]) -> dict[Key, set[Value]]:
    """The values that are seen with each key."""
    seen = defaultdict(set)
    for key, value in zip(keys, values, strict=True):
        seen[key].add(value)
    return dict(seen)


def together(*labels: Labels) -> list[Hashable]:
    return list(zip(*labels, strict=True))


def splits(labels: Labels, groups: Labels) -> bool:
    """Whether the labels tell apart some rows of one group."""
    return len(set(together(labels, groups))) > len(set(groups))


def are_alike(first: Labels, second: Labels) -> bool:
    """Whether two columns group the rows in the same way, under whatever names."""
    return not splits(first, second) and not splits(second, first)


def spans_times(cells: Sequence[str], times: Sequence[float]) -> bool:
    """Whether there are several values, and most rows' value is seen at several times."""
    seen = grouped(cells, times)
    return len(seen) > 1 and sum(len(seen[cell]) > 1 for cell in cells if cell) > len(times) / 2


def headings_of(columns: Iterable[Column]) -> str:
    return " and ".join(repr(column.heading) for column in columns)
