"""From the columns of a sample sheet to the place of each sample in the experiment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from modstore.formats.expression.options import NO_COLUMN, DesignOptions
from modstore.formats.expression.sheet import blocks, conditions, timing
from modstore.formats.expression.sheet.doubts import (
    require_courses,
    require_no_groups_in_names,
    require_no_other_factor,
)
from modstore.formats.expression.sheet.headings import Role
from modstore.formats.expression.sheet.libraries import libraries_of
from modstore.formats.expression.sheet.table import (
    Column,
    Labels,
    Sheet,
    by_sample,
    headings_of,
    splits,
    together,
)
from modstore.model import Design, Sample
from modstore.notices import examples

PAIRED = ", where one name is one subject in every condition"


@dataclass(frozen=True)
class Placing:
    """What a sheet says of each of its rows."""

    conditions: list[list[str]]  # A start that groups share is in several.
    times: list[float]
    unit: str | None
    subjects: list[str]
    batches: list[str]
    replicates: list[str]
    reading: str


def design_from_sheet(sheet: Sheet, names: Sequence[str], options: DesignOptions) -> Design:
    """Place each row, whose sample is `names[row]`."""
    rows = place_rows(sheet, options)
    _require_one_time_each(sheet, names, rows.times)
    labels = [rows.subjects, rows.batches, rows.replicates]
    points = together(list(map(tuple, rows.conditions)), rows.times)
    if not options.conditions and not sheet.is_exhaustive:
        require_no_groups_in_names(sheet, names, points, rows.times, together(*labels[:2]))
    labels.append(libraries_of(sheet, names, points, rows.times, labels))
    if options.subject == NO_COLUMN:  # Then a replicate's label must not come to be one either.
        labels[2] = [""] * len(names)
    of_sample = [by_sample(names, cells) for cells in labels]
    samples = (
        Sample(condition, time, name, *(cells[name] for cells in of_sample))
        for name, time, own in zip(names, rows.times, rows.conditions, strict=True)
        for condition in own
    )
    return Design(tuple(dict.fromkeys(samples)), rows.unit, rows.reading, sheet.attributes(names))


def with_attributes(design: Design, sheet: Sheet, names: Sequence[str]) -> Design:
    """Keep what a file says of its samples, even where the design came from elsewhere."""
    kept = {sample.name for sample in design.samples}
    own = {
        heading: {name: cell for name, cell in cells.items() if name in kept}
        for heading, cells in sheet.attributes(names).items()
    }
    return replace(design, attributes={**own, **design.attributes})


def place_rows(sheet: Sheet, options: DesignOptions) -> Placing:
    clock = sheet.named(options.time, "--time") if options.time else timing.time_column(sheet)
    times, unit = timing.times_of(sheet, clock)
    asked = [sheet.named(name, "--condition") for name in options.conditions if name != NO_COLUMN]
    free = _free_columns(sheet, clock, asked, options)
    blank, is_dated = [""] * len(times), timing.holds_dates(clock)

    subject = blocks.subject_column(sheet, free, options.subject)
    subjects, within = blank, list[Column]()
    if subject:  # Two mice that are both numbered 1 need not have been sampled on the same dates.
        subjects, within = blocks.subjects_of(sheet, subject, blank if is_dated else times)
    times, counting = _days(sheet, clock, times, subjects, asked) if is_dated else (times, "")

    factors, flags = _factors(sheet, free, asked, times, options)
    chosen = [*factors, *flags]
    named = conditions.conditions_of(sheet, factors, flags, times)
    groups = list(map(tuple, named))
    points = together(groups, times)
    batch = blocks.batch_column(sheet, free, options.batch, points)
    replicate = blocks.replicate_column(free)
    batches, replicates = (column.labels if column else blank for column in (batch, replicate))
    if not options.conditions and not sheet.is_exhaustive:
        require_courses(sheet, chosen, groups, times)
        require_no_other_factor(sheet, free, chosen, points, times, (subjects, batches, replicates))

    said = [f"Times come from column {clock.heading!r}{counting}"]
    said.append(f"conditions from {headings_of(chosen)}" if chosen else "there is one condition")
    if subject:
        said.append(f"subjects from {subject.heading!r}{_pairing(subjects, within, points, times)}")
    if batch:
        said.append(f"batches from {batch.heading!r}")
    return Placing(named, times, unit, subjects, batches, replicates, "; ".join(said) + ".")


def _free_columns(
    sheet: Sheet, clock: Column, asked: list[Column], options: DesignOptions
) -> list[Column]:
    """The columns whose use is still open."""
    taken = [clock, timing.unit_column(sheet, clock), *asked]
    for option, name in (("--subject", options.subject), ("--batch", options.batch)):
        if name and name != NO_COLUMN:
            taken.append(sheet.named(name, option))
    return [column for column in sheet.columns if column not in taken]


def _pairing(subjects: list[str], within: list[Column], points: Labels, times: list[float]) -> str:
    if within:
        return f", counted afresh in each {headings_of(within)}"
    is_paired = all(subjects) and splits(points, together(subjects, times))
    return PAIRED if is_paired else ""


def _factors(
    sheet: Sheet,
    free: list[Column],
    asked: list[Column],
    times: list[float],
    options: DesignOptions,
) -> tuple[list[Column], list[Column]]:
    """The columns that name conditions, and those that mark one condition each with a 1."""
    if options.conditions:
        flags = conditions.indicators(asked, times)
        return [column for column in asked if column not in flags], flags
    possible = [c for c in free if c.role in (Role.UNKNOWN, Role.TREATMENT, Role.KIND)]
    flags = [] if sheet.is_exhaustive else conditions.indicators(possible, times)
    rest = [
        replace(column, role=Role.KIND) if blocks.is_kind_of_subject(column) else column
        for column in free
        if column not in flags
    ]
    return conditions.recognised_factors(sheet, rest, times), flags


def _days(
    sheet: Sheet, clock: Column, days: list[float], subjects: list[str], asked: list[Column]
) -> tuple[list[float], str]:
    """Count dates from a start that all share, or from each subject's own; and say which."""
    if not any(subjects):  # Where patients are the conditions, each still has a first visit.
        subjects = next((c.labels for c in sheet.with_role(Role.SUBJECT) if c.varies), subjects)
    others = [*asked, *sheet.with_role(Role.TREATMENT, Role.KIND, Role.REPLICATE, Role.BATCH)]
    is_followed = any(subjects) and splits(days, subjects)
    series = subjects if is_followed else together([""] * len(days), *(c.cells for c in others))
    if timing.from_common_start(days, series):
        return days, ", as days from the earliest"
    if is_followed and (since := timing.from_first_visits(days, subjects)):
        return since, ", as days from each subject's first"
    raise sheet.error(
        f"the series start on different dates in column {clock.heading!r}, and follow no one "
        "schedule from there",
        "Add a column `day` with the planned day of each sample, such as 0, 7 and 28.",
    )


def _require_one_time_each(sheet: Sheet, names: Sequence[str], times: list[float]) -> None:
    time_of: dict[str, float] = {}
    for row, (name, time) in enumerate(zip(names, times, strict=True)):
        if time_of.setdefault(name, time) != time:
            problem = f"sample {examples([name])} is listed at two times"
            raise sheet.row_error(row, problem, "Keep one of its rows.")
