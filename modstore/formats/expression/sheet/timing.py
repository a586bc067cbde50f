"""Which column of a sample sheet holds the times, and what they are."""

import re
from collections.abc import Sequence

from modstore.formats.expression.calendar_dates import is_date
from modstore.formats.expression.sheet.headings import Role, words_of
from modstore.formats.expression.sheet.table import (
    Column,
    Labels,
    Sheet,
    are_alike,
    grouped,
    splits,
)
from modstore.formats.expression.time_columns import NotATimeError, read_times
from modstore.formats.expression.times import UNITS, parse_time
from modstore.notices import examples

Times = tuple[list[float], str | None]


def has_time(sheet: Sheet) -> bool:
    """Whether some column is named as the time, and mostly holds times."""
    return any(
        2 * sum(parse_time(cell) is not None for cell in column.cells[:100])
        > len(column.cells[:100])
        or _readable(sheet, column)
        for column in sheet.with_role(Role.TIME)
    ) or bool(_stand_ins(sheet))


def time_column(sheet: Sheet) -> Column:
    named = sheet.with_role(Role.TIME)
    varying = [column for column in named if column.varies]
    found = [column for column in varying if _readable(sheet, column)]
    found = found or varying or _stand_ins(sheet)
    if named and not found and not any(any(column.labels) for column in named):
        problem = f"column {named[0].heading!r} has no times in it"
        raise sheet.error(problem, "Fill it in, or name another column with --time.")
    if named and not found:
        raise sheet.error(
            "there is only one time point, so nothing moves over time", "Give a time series."
        )
    if not found:  # Reading such a column says what is wrong with it.
        others = sheet.with_role(Role.AGE, Role.DATE)
        found = [column for column in others if column.varies and not _readable(sheet, column)][:1]
    if not found:
        problem = f"none of the columns {examples(sheet.header, 12)} is named as a time"
        raise sheet.error(problem, "Name the column of times with --time.")
    if len(found) > 1 and (best := _most_telling(sheet, found)):
        return best
    if len(found) > 1:
        problem = f"the time could be in column {examples(column.heading for column in found)}"
        raise sheet.error(problem, "Name the column of times with --time.")
    return found[0]


def _stand_ins(sheet: Sheet) -> list[Column]:
    """Ages, or else dates, unless they look like facts about the subjects or the processing."""
    subjects = [c.cells for c in sheet.with_role(Role.SUBJECT) if len(c.levels) < len(c.cells)]
    for role in (Role.AGE, Role.DATE):
        found = [
            column
            for column in sheet.with_role(role)
            if column.varies
            and all(splits(column.cells, subject) for subject in subjects)
            and _readable(sheet, column)
            and not _names_disagree(sheet, column)
        ]
        if found:
            return found
    return []


def _names_disagree(sheet: Sheet, column: Column) -> bool:
    """Whether another column has labels such as `cold_3h`, whose times are not this column's."""
    for other in sheet.columns:
        if other.role not in (Role.AGE, Role.INCIDENTAL) and split_time(other.cells[-1]):
            times = [found[0] if (found := split_time(cell)) else "" for cell in other.cells]
            if len(set(times) - {""}) > 1 and not are_alike(times, column.cells):
                return True
    return False


def split_time(label: str) -> tuple[str, str] | None:
    """The time with a unit that a label such as `cold_3h` has, and the rest of the label."""
    parts = re.split(r"[\s_,;:-]+|\.(?!\d)|(?<!\d)\.", label)
    for width in (1, 2):
        for start in range(len(parts) - width + 1):
            text = " ".join(parts[start : start + width])
            if (time := parse_time(text)) and (time.unit or text.lower().startswith("t")):
                return text, "_".join(parts[:start] + parts[start + width :])
    return None


def _most_telling(sheet: Sheet, columns: list[Column]) -> Column | None:
    """Of columns that say the same, such as visits and their days, the one with a unit."""
    read = {column: found for column in columns if (found := _readable(sheet, column))}
    if not read or not all(are_alike(column.cells, columns[0].cells) for column in columns):
        return None
    best = [column for column in read if read[column][1]] or list(read)
    shapes = set()
    for column in best:
        times = read[column][0]
        longest = max(map(abs, times)) or 1
        shapes.add(tuple(round(time / longest, 2) for time in times))
    return best[0] if len(shapes) == 1 else None


def _readable(sheet: Sheet, column: Column) -> Times | None:
    try:
        return _read(sheet, column)
    except ValueError:
        return None


def times_of(sheet: Sheet, column: Column) -> Times:
    try:
        return _read(sheet, column)
    except NotATimeError as error:
        remedy = "Write it as 30, 30min or 0.5h, or name another column with --time."
        raise sheet.row_error(error.row, str(error), remedy) from None
    except ValueError as error:
        raise sheet.error(str(error), "Write each time with its unit, such as 30min.") from None


def _read(sheet: Sheet, column: Column) -> Times:
    """Times with no unit take the one beside them, or the heading's, as in `time_h`."""
    stated = next((UNITS[word] for word in words_of(column.heading) if word in UNITS), None)
    units = unit_column(sheet, column)
    if units is None:
        return read_times(column.cells, stated)
    cells = []
    for row, (cell, unit) in enumerate(zip(column.cells, units.labels, strict=True)):
        time = parse_time(cell)
        is_bare = time is not None and time.unit is None
        if is_bare and unit and not _unit(unit):
            raise NotATimeError(f"{examples([unit])} is not a unit of time", row)
        cells.append(f"{time.number:f} {_unit(unit)}" if time and is_bare and unit else cell)
    return read_times(cells, stated)


def _unit(cell: str) -> str | None:
    return UNITS.get(cell.lower().removesuffix("(s)").rstrip("."))


def unit_column(sheet: Sheet, times: Column) -> Column | None:
    """The column that gives the unit of each time. That of a dose or an age does not."""
    own = {"unit", "units", "time", "factor", "value", "ch", "of", *words_of(times.heading)}
    found = []
    for column in sheet.with_role(Role.UNIT, Role.TIME, Role.UNKNOWN):
        if len(column.levels) > len(UNITS):
            continue
        labels = set(column.labels) - {""}
        units = [label for label in labels if _unit(label)]
        if column.role is Role.UNIT:
            is_unit = bool(units) and set(words_of(column.heading)) <= own
        else:
            is_spelled_out = any(len(unit) > 1 for unit in units)
            is_unit = len(units) == len(labels) and (is_spelled_out or _follows(column, times))
        if is_unit:
            found.append(column)
    place = sheet.columns.index
    return min(found, key=lambda column: abs(place(column) - place(times) - 0.5), default=None)


def _follows(letters: Column, times: Column) -> bool:
    """Whether each letter has numbers of its own, as the groups `h` and `d` would not."""
    numbers = grouped(letters.labels, times.cells)
    numbers.pop("", None)
    if len(numbers) < 2 or {"0"} in numbers.values() or not "".join(numbers).islower():
        return False
    shared = set.intersection(*numbers.values())
    return "0" not in shared and 2 * len(shared) < len(times.levels) - 1


def holds_dates(column: Column) -> bool:
    return all(map(is_date, column.levels))


def from_common_start(days: Sequence[float], series: Labels) -> bool:
    """Whether series that were sampled on these days plainly began together."""
    courses = [own for own in grouped(series, days).values() if len(own) > 1]
    return len({min(own) for own in courses}) < 2 or set.union(*courses) in courses


def from_first_visits(days: Sequence[float], subjects: Sequence[str]) -> list[float] | None:
    """Days from each subject's first visit, if that puts all subjects on one schedule."""
    first = {subject: min(own) for subject, own in grouped(subjects, days).items()}
    since = [round(day - first[subject], 9) for day, subject in zip(days, subjects, strict=True)]
    return since if all(subjects) and set(since) in grouped(subjects, since).values() else None
