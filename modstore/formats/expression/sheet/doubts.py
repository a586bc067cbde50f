"""Columns of unknown meaning, which are asked about rather than averaged over."""

import re
from collections import Counter
from collections.abc import Sequence

from modstore.formats.expression.options import NO_COLUMN
from modstore.formats.expression.sheet.conditions import without_times
from modstore.formats.expression.sheet.headings import Role
from modstore.formats.expression.sheet.table import (
    Column,
    Labels,
    Sheet,
    grouped,
    headings_of,
    spans_times,
    splits,
    together,
)
from modstore.formats.expression.sheet.timing import split_time
from modstore.notices import examples

# Numbers were measured if they have more values than this, and those recur at less than this share
# of the times. They trade questions about RNA yields against averaging over an unnamed dose.
_MOST_SETTINGS = 4
_RECURRING = 0.75
_MARK = re.compile("(bio|tech)?rep(licate)?[a-z]?|lane|run")


def require_no_other_factor(
    sheet: Sheet,
    free: list[Column],
    factors: list[Column],
    points: Labels,
    times: list[float],
    blocks: Sequence[Sequence[str]],
) -> None:
    """Ask about columns of unknown meaning that tell apart samples of one condition and time.

    `blocks` has the subjects, batches and replicates. A column that only spells those out is known.
    """
    roles = (Role.UNKNOWN, Role.SAMPLE, Role.LIBRARY, Role.TIME, Role.AGE)
    explained = together(points, *blocks)
    subjects, _, replicates = blocks
    doubtful = []
    for column in free:
        if column.role not in roles or not _splits_courses(column.cells, points, times):
            continue
        is_alias = not splits(column.cells, explained) and any(
            any(labels) and not splits(labels, column.cells) for labels in (subjects, replicates)
        )
        if not is_alias and _looks_designed(column, times, subjects):
            doubtful.append(column)
            points = together(points, column.cells)
    if doubtful:
        suggested = ",".join(column.heading for column in [*factors, *doubtful])
        otherwise = ",".join(column.heading for column in factors) or NO_COLUMN
        raise sheet.error(
            f"column {headings_of(doubtful)} could hold conditions or replicates",
            f"Say which, with --condition {suggested!r} or --condition {otherwise!r}. "
            "If it holds subjects or batches, name it with --subject or --batch instead.",
        )


def require_courses(
    sheet: Sheet, factors: list[Column], conditions: Labels, times: list[float]
) -> None:
    """Ask if the supposed conditions have a time each, as when they are really samples' names."""
    start, seen = min(times), grouped(conditions, times)
    later = [name for name, time in zip(conditions, times, strict=True) if time > start]
    if len(set(times)) > 2 and 2 * sum(len(seen[name]) == 1 for name in later) > len(later):
        raise sheet.error(
            f"by column {headings_of(factors)}, most conditions would have only one time",
            f"Name the columns of conditions with --condition, or give --condition {NO_COLUMN}.",
        )


def require_no_groups_in_names(
    sheet: Sheet, names: Sequence[str], points: Labels, times: list[float], blocks: Labels
) -> None:
    """Ask if `cold_3h_1` and `heat_3h_1` would be replicates, for want of a column."""
    found = [split_time(name) for name in names]
    if not all(found):
        return
    rests = (re.findall(r"[^\W\d_]{2,}", rest.casefold()) for _, rest in filter(None, found))
    groups = [" ".join(word for word in words if not _MARK.fullmatch(word)) for words in rests]
    # Names may spell out the subject, the batch or the sex, which have their columns.
    known = [blocks, *(column.cells for column in sheet.with_role(Role.SEX))]
    is_known = any(not _splits_courses(groups, together(points, own), times) for own in known)
    if all(groups) and not is_known and spans_times(groups, times):
        raise sheet.error(
            f"the samples' names hold groups that no column has: {examples(sorted(set(groups)))}",
            "Add a column for them. If they are replicates, say which columns hold conditions, "
            f"as in --condition {NO_COLUMN}.",
        )


def _splits_courses(cells: Sequence[str], points: Labels, times: list[float]) -> bool:
    """Whether the cells tell apart the samples of more than one point, where there could be."""
    n_split = sum(len(own) > 1 for own in grouped(points, cells).values())
    return n_split > (1 if len(set(times)) > 2 else 0)


def _looks_designed(column: Column, times: list[float], subjects: Sequence[str]) -> bool:
    """Whether the values are settings of the experiment, rather than ids or measurements."""
    cells = column.cells
    if not all(re.fullmatch(r"[-+\d.,eE%]*", label) for label in set(column.labels)):
        if column.role is not Role.UNKNOWN or spans_times(cells, times):
            return spans_times(cells, times)
        if len(set(times)) > 2:
            return spans_times(without_times(column, times), times)
        # With one time after a shared start, no group is seen at two.
        sizes = Counter(cells)
        return sum(sizes[cell] > 1 for cell in cells if cell) > len(cells) / 2
    if len(column.levels) > _MOST_SETTINGS:
        seen = grouped(cells, times)
        is_personal = any(subjects) and 2 * len(seen) > len(set(subjects))
        if is_personal and not splits(cells, subjects):
            return False
        times_each = sum(len(seen[cell]) for cell in cells) / len(cells)
        if times_each < len(set(times)) - 1 and times_each < _RECURRING * len(set(times)):
            return False
    return spans_times(cells, times)
