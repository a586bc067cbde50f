"""A sample sheet: one row for each sample, with its time and condition."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from modstore.errors import InputError
from modstore.formats.expression.options import NO_COLUMN, DesignOptions
from modstore.formats.expression.times import UNITS, Time, in_one_unit, parse_time, single_spaced
from modstore.formats.files import InputFile
from modstore.formats.table import Table, find_column, header_key
from modstore.model import Design, Indices, Sample
from modstore.notices import examples, inform

_TIME_WORDS = {"time", "timepoint", "timepoints", "tp", "t", "visit", "age"}
_FACTORS = {
    *("condition", "conditions", "treatment", "group", "stress", "stimulus", "stimulation"),
    *("strain", "genotype", "tissue", "organ", "cellline", "celltype", "agent", "drug", "compound"),
    *("dose", "infection", "perturbation", "pertiname", "medium", "media", "diet", "temperature"),
}
_SUBJECT = re.compile(r"(patient|subject|donor|individual|participant|person)(id|code|no|number)?")
_INCIDENTAL = re.compile(
    r"(bio|tech)?(logical|nical)?rep.*|batch.*|lane|run|plate|well|chip|flowcell|library.*|date"
    r"|sex|gender|(mouse|animal)(id)?"
)
_FOR_ALL = {"", "na", "n/a", "-", "all", "both", "shared"}


@dataclass(frozen=True)
class Sheet:
    """Cells by column, with the lines that they came from, for messages.

    An exhaustive sheet lists everything that was recorded, so an unknown column means nothing.
    """

    header: list[str]
    columns: list[list[str]]
    file: InputFile
    lines: Indices | None
    header_line: int | None
    is_exhaustive: bool = False

    def error(self, problem: str, remedy: str) -> InputError:
        return self.file.error(problem, remedy, self.header_line)

    def row_error(self, row: int, problem: str, remedy: str) -> InputError:
        return self.file.error(
            problem, remedy, None if self.lines is None else int(self.lines[row])
        )

    def named(self, name: str, option: str) -> int:
        index = find_column(self.header, [header_key(name)])
        if index is None:
            choices = examples(self.header, 12)
            raise self.error(f"there is no column {name!r}", f"Give {option} one of {choices}.")
        return index


def sheet_of(table: Table) -> Sheet:
    header, rows = table.row(0), table[1:]
    if not len(rows):
        raise table.error(0, "the sheet has no samples", "Add a row for each sample.")
    if rows.usual_width == len(header) + 1:  # R leaves the row names without a heading.
        header = ["", *header]
    rows[-1:].require_width(rows.usual_width)
    columns = [rows.column(index).to_pylist() for index in range(len(header))]
    return Sheet(header, columns, table.file, rows.lines, int(table.lines[0]))


def design_from_sheet(sheet: Sheet, names: Sequence[str], options: DesignOptions) -> Design:
    """Place each row, whose sample is `names[row]`."""
    time, conditions = options.time, options.conditions
    sheet = replace(sheet, columns=[_evenly_spaced(cells) for cells in sheet.columns])
    time_column = _time_column(sheet) if time is None else sheet.named(time, "--time")
    times, unit = _times(sheet, time_column)
    if not conditions:
        factors = _condition_columns(sheet, time_column, times)
    elif list(conditions) == [NO_COLUMN]:
        factors = []
    else:
        factors = [sheet.named(name, "--condition") for name in conditions]
    headings = " and ".join(repr(sheet.header[index]) for index in factors)
    inform(
        f"Times come from column {sheet.header[time_column]!r}"
        + (f", and conditions from {headings}." if factors else ", and there is one condition.")
    )
    samples = [
        Sample(_condition(sheet, factors, row, times), times[row], name)
        for row, name in enumerate(names)
    ]
    _require_one_time_each(sheet, samples)
    return Design(tuple(dict.fromkeys(samples)), unit)


def _evenly_spaced(cells: list[str]) -> list[str]:
    """So that a space that no one can see does not make a condition of its own."""
    spellings = {cell: single_spaced(cell) for cell in set(cells)}
    return [spellings[cell] for cell in cells]


def _words(heading: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def _is_time_heading(heading: str) -> bool:
    words = set(_words(heading))
    return bool(words & _TIME_WORDS or words & set(UNITS) - {"s", "m", "w", "y", "ct"})


def describes_samples(heading: str) -> bool:
    """Whether a heading is one that sample sheets have, even over a column of numbers."""
    key = header_key(heading)
    is_label = key in _FACTORS or _SUBJECT.fullmatch(key) or _INCIDENTAL.fullmatch(key)
    # Many gene symbols are such words too, but those have digits or are in capitals.
    is_symbol = re.search(r"\d", key) or (heading.isupper() and len(key) < 4 and key != "DAY")
    return bool((is_label or _is_time_heading(heading)) and not is_symbol)


def has_time(sheet: Sheet) -> bool:
    """Whether some column is named as the time, and mostly holds times."""
    return any(
        2 * sum(parse_time(cell) is not None for cell in cells[:100]) > len(cells[:100])
        for heading, cells in zip(sheet.header, sheet.columns, strict=True)
        if _is_time_heading(heading)
    )


def _time_column(sheet: Sheet) -> int:
    timed = [index for index, heading in enumerate(sheet.header) if _is_time_heading(heading)]
    named = [index for index in timed if len(set(sheet.columns[index])) > 1]
    if timed and not named:
        raise sheet.error(
            "there is only one time point, so nothing moves over time", "Give a time series."
        )
    found = [i for i in named if all(map(parse_time, set(sheet.columns[i])))] or named
    found = [i for i in found if header_key(sheet.header[i]) != "age"] or found
    if len({tuple(sheet.columns[index]) for index in found}) != 1:
        problem = (
            f"the time could be in column {examples(sheet.header[index] for index in found)}"
            if found
            else f"none of the columns {examples(sheet.header, 12)} is named as a time"
        )
        raise sheet.error(problem, "Name the column of times with --time.")
    return found[0]


def _times(sheet: Sheet, column: int) -> tuple[list[float], str | None]:
    """Read the times. Those with no unit take the heading's, as in `time_h` or `minutes`."""
    stated = next((UNITS[word] for word in _words(sheet.header[column]) if word in UNITS), None)
    times: list[Time] = []
    for row, cell in enumerate(sheet.columns[column]):
        if (found := parse_time(cell)) is None:
            remedy = "Write it as 30, 30min or 0.5h, or name another column with --time."
            raise sheet.row_error(row, f"{examples([cell])} is not a time", remedy)
        times.append(replace(found, unit=found.unit or stated))
    try:
        return in_one_unit(times)
    except ValueError as error:
        raise sheet.error(str(error), "Write each time with its unit, such as 30min.") from None


def _condition_columns(sheet: Sheet, time_column: int, times: list[float]) -> list[int]:
    """The columns that tell time courses apart. Averaging across one would mix them up."""
    keys = [header_key(heading) for heading in sheet.header]
    courses = [i for i in range(len(keys)) if i != time_column and _spans_times(sheet, i, times)]
    if sheet.is_exhaustive:  # There a cell's type is a finding, and not how it was treated.
        courses = [index for index in courses if keys[index] != "celltype"]
    factors: list[int] = []
    for index in sorted(courses, key=lambda index: not keys[index].startswith("condition")):
        if keys[index] in _FACTORS and (not factors or _splits(sheet, index, factors, times)):
            factors.append(index)
    factors = factors or [index for index in courses if _SUBJECT.fullmatch(keys[index])][:1]
    for index in courses:
        is_known = _SUBJECT.fullmatch(keys[index]) or _INCIDENTAL.fullmatch(keys[index])
        if not (is_known or sheet.is_exhaustive) and _splits(sheet, index, factors, times):
            suggested = ",".join(sheet.header[column] for column in [*factors, index])
            otherwise = ",".join(sheet.header[column] for column in factors) or NO_COLUMN
            raise sheet.error(
                f"column {sheet.header[index]!r} could hold conditions or replicates",
                f"Say which, with --condition {suggested!r} or --condition {otherwise!r}.",
            )
    constant = [
        i for i, key in enumerate(keys) if key == "condition" and len(set(sheet.columns[i])) == 1
    ]
    return factors or constant


def _spans_times(sheet: Sheet, column: int, times: list[float]) -> bool:
    """Whether a column has several values, and most rows' value is seen at several times."""
    seen = defaultdict(set)
    for cell, time in zip(sheet.columns[column], times, strict=True):
        seen[cell].add(time)
    n_spanning = sum(len(seen[cell]) > 1 for cell in sheet.columns[column] if cell)
    return len(seen) > 1 and n_spanning > len(times) / 2


def _splits(sheet: Sheet, column: int, factors: list[int], times: list[float]) -> bool:
    """Whether a column tells apart courses that the factors so far would run together."""
    labels = [tuple(sheet.columns[index][row] for index in factors) for row in range(len(times))]
    points = list(zip(labels, times, strict=True))
    return len(set(zip(points, sheet.columns[column], strict=True))) > len(set(points))


def _condition(sheet: Sheet, factors: list[int], row: int, times: list[float]) -> str:
    parts = [sheet.columns[index][row] for index in factors]
    if times[row] == 0:  # A time 0 with no condition of its own is shared out later.
        parts = [part for part in parts if part.lower() not in _FOR_ALL]
    elif parts and not any(parts):
        raise sheet.row_error(row, "the sample has no condition", "Fill it in, or delete the row.")
    return "_".join(filter(None, parts))


def _require_one_time_each(sheet: Sheet, samples: list[Sample]) -> None:
    time_of: dict[str, float] = {}
    for row, sample in enumerate(samples):
        if time_of.setdefault(sample.name, sample.time) != sample.time:
            problem = f"sample {examples([sample.name])} is listed at two times"
            raise sheet.row_error(row, problem, "Keep one of its rows.")
