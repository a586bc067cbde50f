"""Columns of unknown meaning, which are asked about rather than averaged over."""

import re
from collections import Counter
from collections.abc import Sequence

from modstore.formats.expression.options import NO_COLUMN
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

# Numbers were measured if they have more values than this, and those recur at less than this share
# of the times. They trade questions about RNA yields against averaging over an unnamed dose.
_MOST_SETTINGS = 4
_RECURRING = 0.75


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
    roles = (Role.UNKNOWN, Role.SAMPLE, Role.TIME, Role.AGE)
    explained = together(points, *blocks)
    subjects, _, replicates = blocks
    doubtful = []
    for column in free:
        if column.role not in roles or not splits(column.cells, points):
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


def _looks_designed(column: Column, times: list[float], subjects: Sequence[str]) -> bool:
    """Whether the values are settings of the experiment, rather than ids or measurements."""
    cells = column.cells
    if not all(re.fullmatch(r"[-+\d.,eE%]*", label) for label in set(column.labels)):
        sizes = Counter(cells)
        is_grouping = sum(sizes[cell] > 1 for cell in cells if cell) > len(cells) / 2
        # Ids and visits repeat within one time, as lanes do, without being conditions.
        return spans_times(cells, times) or (is_grouping and column.role is Role.UNKNOWN)
    if len(column.levels) > _MOST_SETTINGS:
        seen = grouped(cells, times)
        is_personal = any(subjects) and 2 * len(seen) > len(set(subjects))
        if is_personal and not splits(cells, subjects):
            return False
        times_each = sum(len(seen[cell]) for cell in cells) / len(cells)
        if times_each < len(set(times)) - 1 and times_each < _RECURRING * len(set(times)):
            return False
    return spans_times(cells, times)
