"""The subjects, batches and replicates of a sample sheet."""

import re

from modstore.formats.expression.options import NO_COLUMN
from modstore.formats.expression.sheet.headings import Role, words_of
from modstore.formats.expression.sheet.table import (
    Column,
    Labels,
    Sheet,
    grouped,
    headings_of,
    splits,
    together,
)
from modstore.formats.tables.table import header_key

# Values that say what a subject is, whatever their column is called.
_KIND = re.compile(
    r"(?<![a-z\d])(wt|wild[ _-]?type|ko|knock[ _-]?out|mut(ant)?|(non)?responders?|healthy"
    r"|(fe)?male|young|old|cases?|nr)(?![a-z\d])|[+-]/[+-]",
    re.IGNORECASE,
)


def subject_column(sheet: Sheet, free: list[Column], asked: str | None) -> Column | None:
    if asked is not None:
        return None if asked == NO_COLUMN else sheet.named(asked, "--subject")
    found = [c for c in free if c.role is Role.SUBJECT and not is_kind_of_subject(c)]
    return _only(sheet, found, "subject")


def is_kind_of_subject(column: Column) -> bool:
    """Whether a column headed `mouse` or `patient` holds `WT` and `KO`, and so names no one."""
    return column.role is Role.SUBJECT and any(map(_KIND.fullmatch, column.levels))


def batch_column(
    sheet: Sheet, free: list[Column], asked: str | None, points: Labels
) -> Column | None:
    if asked is not None:
        return None if asked == NO_COLUMN else sheet.named(asked, "--batch")
    if named := [column for column in free if column.role is Role.BATCH]:
        plain = [column for column in named if header_key(column.heading) == "batch"]
        return _only(sheet, [column for column in plain if column.varies] or named, "batch")
    # A plate or a run is a batch if it has samples of several points, and so can be told from them.
    shared = [
        column
        for column in free
        if (column.role is Role.PROCESSING or "run" in words_of(column.heading)[-1:])
        and splits(column.labels, points)
        and all(len(own) > 1 for own in grouped(column.labels, points).values())
    ]
    return shared[0] if len(shared) == 1 and not sheet.is_exhaustive else None


def replicate_column(free: list[Column]) -> Column | None:
    found = [column for column in free if column.role is Role.REPLICATE and column.varies]
    return min(found, key=lambda column: "bio" not in column.heading.lower(), default=None)


def _only(sheet: Sheet, columns: list[Column], what: str) -> Column | None:
    """Of several columns, the one that tells apart all that the others do."""
    columns = [column for column in columns if len(set(column.labels) - {""}) > 1]
    for column in columns:
        if not any(splits(other.labels, column.labels) for other in columns):
            return column
    if columns:
        raise sheet.error(
            f"the {what} could be in any of the columns {headings_of(columns)}",
            f"Name one with --{what}, or give --{what} {NO_COLUMN}.",
        )
    return None


def subjects_of(sheet: Sheet, column: Column, times: Labels) -> tuple[list[str], list[Column]]:
    """Each row's subject, and the columns in whose groups the labels start again.

    No one has two genotypes at once, so mouse 1 of `wt` and of `ko` become `wt_1` and `ko_1`.
    """
    subjects, within = column.labels, []
    for other in sorted(sheet.columns, key=lambda other: other.role is not Role.KIND):
        if other is not column and (kinds := _kinds(other)):
            rows = [row for row, kind in enumerate(kinds) if kind and subjects[row]]
            visits = together([subjects[row] for row in rows], [times[row] for row in rows])
            if splits([kinds[row] for row in rows], visits):
                within.append(other)
                pairs = zip(kinds, subjects, strict=True)
                subjects = [f"{kind}_{name}" if kind and name else name for kind, name in pairs]
    return subjects, within


def _kinds(column: Column) -> list[str] | None:
    """What each row's subject is, if the column says so."""
    if column.role in (Role.KIND, Role.SEX):
        return column.labels
    is_grouping = column.role in (Role.TREATMENT, Role.UNKNOWN, Role.SUBJECT)
    if not is_grouping or 2 * len(column.levels) > len(column.cells):
        return None
    found = {label: _KIND.search(label) for label in set(column.labels)}
    if not any(found.values()):
        return None
    # `wt_LPS` and `wt_PBS` can be cells of one mouse, but `non-responder` is no `responder`.
    kind_of = {label: label[: match.end()] if match else label for label, match in found.items()}
    return [kind_of[label] for label in column.labels]
