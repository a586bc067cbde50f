"""Which rows of a sample sheet are lanes of one library, rather than replicates."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from modstore.formats.expression.sheet.headings import Role
from modstore.formats.expression.sheet.table import (
    Labels,
    Sheet,
    grouped,
    spans_times,
    splits,
    together,
)

_LANE_MARK = re.compile(r"[ _.-](L00\d|lane[ _.-]?\d+)(?![^\W_])", re.IGNORECASE)
# Samples that differ in any of these are not one library.
_OF_THE_SOURCE = (
    Role.TREATMENT,
    Role.KIND,
    Role.SEX,
    Role.SUBJECT,
    Role.REPLICATE,
    Role.TIME,
    Role.AGE,
)


def libraries_of(
    sheet: Sheet,
    names: Sequence[str],
    points: Labels,
    times: list[float],
    blocks: Sequence[Sequence[str]],
) -> list[str]:
    """Each row's library, or "" throughout if none was sequenced twice.

    That two samples were on different lanes says nothing. Something must say that they are one.
    """
    subjects, batches, replicates = blocks
    designed = [column.cells for column in sheet.with_role(*_OF_THE_SOURCE)]
    sources = together(points, subjects, replicates, *designed)
    lanes = [column.cells for column in sheet.with_role(Role.LANE) if column.varies]
    ids = _library_ids(sheet, names, sources, lanes)
    if ids is not None:
        return _shared(ids, names)
    others = [c.cells for c in sheet.with_role(Role.UNKNOWN) if spans_times(c.cells, times)]
    others += [column.cells for column in sheet.with_role(Role.BATCH, Role.LIBRARY)]
    # A batch that is the run itself is where the lanes differ.
    own_batches = [] if any(not splits(batches, lane) for lane in lanes) else [batches]
    sources = together(sources, *others, *own_batches)
    if not lanes or not _are_told_apart(sources, lanes, names):
        return [""] * len(names)
    # Without a replicate's label, two samples of one subject might be two cultures.
    is_routine = all(len(own) > 1 for own in grouped(sources, names).values())
    if all(replicates) or (all(subjects) and is_routine):
        return _shared(_common_names(sources, names), names)
    return [""] * len(names)


def _library_ids(
    sheet: Sheet, names: Sequence[str], sources: Labels, lanes: list[list[str]]
) -> list[str] | None:
    """The ids of the libraries, where a column or the names themselves give them."""
    libraries = [
        column.cells
        for column in sheet.with_role(Role.LIBRARY)
        if all(column.labels) and not splits(sources, column.cells)
    ]
    if libraries:  # The finest, as some submitters give replicates one library name.
        return max(libraries, key=lambda ids: len(set(ids)))
    candidates = []
    unmarked = [_LANE_MARK.sub("", name) for name in names]
    # `wt_0h_L001` and `wt_0h_L002` could be two replicates, unless others are named as such.
    if splits(unmarked, sources) or _has_labels(sheet):
        candidates.append(unmarked)
    for column in sheet.with_role(Role.SAMPLE):
        if lanes and all(column.labels) and _are_told_apart(column.cells, lanes, names):
            # A run is anything that was sequenced, so `wt_0h` could name three replicates' runs.
            is_lane = any(len(set(lane)) < len(lane) for lane in lanes)
            if is_lane or splits(column.cells, sources) or _has_labels(sheet):
                candidates.append(column.cells)
    return next(
        (ids for ids in candidates if splits(names, ids) and not splits(sources, ids)), None
    )


def _has_labels(sheet: Sheet) -> bool:
    return bool(sheet.with_role(Role.REPLICATE, Role.SUBJECT))


def _are_told_apart(groups: Labels, lanes: list[list[str]], names: Sequence[str]) -> bool:
    return not splits(names, together(groups, *lanes))


def _common_names(groups: Labels, names: Sequence[str]) -> list[str]:
    """A name for each row's group: what its samples' names start with, or else the first."""
    members = {group: sorted(own) for group, own in grouped(groups, names).items()}
    stems: dict[Hashable, str] = {
        group: _shared_words(own[0], own[-1]) for group, own in members.items()
    }
    uses = Counter([*stems.values(), *names, ""])
    return [stems[group] if uses[stems[group]] == 1 else members[group][0] for group in groups]


def _shared_words(first: str, last: str) -> str:
    ends = [
        gap.start() for gap in re.finditer(r"[ _.-]+", first) if last.startswith(first[: gap.end()])
    ]
    return first[: max(ends, default=0)]


def _shared(ids: Sequence[str], names: Sequence[str]) -> list[str]:
    return list(ids) if splits(names, ids) else [""] * len(names)
