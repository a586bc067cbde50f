"""Which columns of a sample sheet tell time courses apart. Averaging over one would mix them."""

import re
from collections import Counter

from modstore.formats.expression.sheet.headings import Role
from modstore.formats.expression.sheet.table import (
    Column,
    Labels,
    Sheet,
    grouped,
    spans_times,
    splits,
    together,
)
from modstore.formats.expression.sheet.timing import split_time
from modstore.formats.tables.table import header_key

_FOR_ALL = {"", "na", "n/a", "-", "all", "both", "shared"}
_FLAGS = {"0": False, "1": True, "0.0": False, "1.0": True, "false": False, "true": True}


def recognised_factors(sheet: Sheet, free: list[Column], times: list[float]) -> list[Column]:
    """The columns among `free` that are headed as conditions, less those that add nothing."""
    named = [column for column in free if column.role in (Role.TREATMENT, Role.KIND)]
    if sheet.is_exhaustive:  # There a cell's type is a finding, and not how it was treated.
        named = [column for column in named if header_key(column.heading) != "celltype"]

    def rank(column: Column) -> tuple[bool, bool]:
        is_condition = header_key(column.heading).startswith("condition")
        return not spans_times(column.cells, times), not is_condition

    factors: list[Column] = []
    for column in sorted(named, key=rank):
        cells = without_times(column, times)
        courses = together([""] * len(times), *(without_times(f, times) for f in factors))
        is_first = not factors and spans_times(cells, times)
        if is_first or splits(cells, together(courses, times)) or _divides(cells, courses, times):
            factors.append(column)
    return factors or [c for c in named if header_key(c.heading) == "condition" and not c.varies]


def _divides(cells: list[str], courses: Labels, times: list[float]) -> bool:
    """Whether some course holds two that were sampled in turn, and never at the same time."""
    spans = grouped(zip(courses, cells, strict=True), times)
    n_parts = Counter(course for (course, _), own in spans.items() if len(own) > 1 and max(own) > 0)
    return max(n_parts.values(), default=0) > 1


def without_times(column: Column, times: list[float]) -> list[str]:
    """`cold_1h` and `cold_3h`, as groups are named for DESeq2 and edgeR, are both `cold`."""
    if splits(times, column.cells):
        return column.cells
    rest = {}
    for label, (time,) in grouped(column.cells, times).items():
        found = split_time(label)
        number = re.escape(f"{time:g}")
        bare = re.sub(rf"[ _.-]?(?<!\d){number}$|^{number}[ _.-]", "", label)
        rest[label] = found[1] if found else bare
    cells = [rest[cell] for cell in column.cells]
    return cells if splits(times, cells) else column.cells


def indicators(columns: list[Column], times: list[float]) -> list[Column]:
    """A column of 0 and 1 for each group, as maSigPro has. Only the start may be in several."""
    flags = [c for c in columns if c.varies and all(cell.lower() in _FLAGS for cell in c.levels)]
    if len(flags) < 2:
        return []
    start = min(times)
    later = (row for row, time in enumerate(times) if time > start)
    return flags if all(len(_flagged(flags, row)) == 1 for row in later) else []


def _flagged(flags: list[Column], row: int) -> list[str]:
    return [column.heading for column in flags if _FLAGS[column.cells[row].lower()]]


def conditions_of(
    sheet: Sheet, factors: list[Column], flags: list[Column], times: list[float]
) -> list[list[str]]:
    """The conditions that each row is in. A start with none of its own is shared out later."""
    rows = list(zip(*(_without_placeholders(column, times) for column in factors), strict=True))
    names = {parts: "_".join(filter(None, parts)) for parts in set(rows)}
    if len(set(names.values())) < len(names):  # As with a column of `+` and blanks for each drug.
        for parts in names:
            pairs = zip(factors, parts, strict=True)
            names[parts] = "_".join(f"{column.heading}={part}" for column, part in pairs if part)
    conditions, start = [], max(min(times), 0)
    for row, time in enumerate(times):
        name = names[rows[row]] if factors else ""
        if factors and not name and not flags and time > start:
            problem = "the sample has no condition"
            raise sheet.row_error(row, problem, "Fill it in, or delete the row.")
        groups = _flagged(flags, row) or [""]
        conditions.append(["_".join(filter(None, (name, group))) for group in groups])
    return conditions


def _without_placeholders(column: Column, times: list[float]) -> list[str]:
    """`-` or `all` stands for no condition, unless it has a course of its own or is beside `+`."""
    cells, start = without_times(column, times), max(min(times), 0)
    real = {cell for cell, time in zip(cells, times, strict=True) if time > start}
    if "+" in real:
        real.add("-")
    return ["" if cell.lower() in _FOR_ALL and cell not in real else cell for cell in cells]
