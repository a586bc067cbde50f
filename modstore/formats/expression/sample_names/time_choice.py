"""Which field of the names is the time, and whether another fits too."""

import re
from collections.abc import Sequence
from dataclasses import replace

from modstore.formats.expression.sample_names.mentions import Strength
from modstore.formats.expression.sample_names.time_field import (
    REGULAR,
    TimeField,
    time_fields,
    unknown_times,
)
from modstore.formats.expression.sample_names.words import REPLICATE_MARK
from modstore.notices import examples

_LATEST_START = 1000  # Bare numbers that are all larger are accessions.


def find_time(names: Sequence[str]) -> TimeField:
    """The likeliest field. Its `doubt` says why, if another fits or it does not."""
    fields = time_fields(names)
    fields = [f for f in fields if f.strength > Strength.NUMBER or min(f.written) < _LATEST_START]
    varying = sorted((field for field in fields if field.varies), key=_likelihood, reverse=True)
    fixed = [f for f in fields if not f.varies and f.strength >= Strength.LETTER and not f.doubt]
    if fixed and all(f.only_counts and f.strength < Strength.LETTER for f in varying):
        return max(fixed, key=lambda field: field.strength)
    if not varying:
        doubt = f"no single time can be read from the sample name {examples(names)}"
        return TimeField(
            names, [None for _ in names], "", Strength.GUESS, unknown_times(names), None, doubt
        )
    best, *others = varying
    rivals = [other for other in others if _is_rival(other, best)]
    if best.strength < Strength.LETTER or (best.strength < Strength.UNIT and best.only_counts):
        rivals += [field for field in fixed if field.strength == Strength.UNIT]
    if rivals and not best.doubt:
        doubt = f"the times could be {examples(best.texts)}, or {examples(rivals[0].texts)}"
        return replace(best, doubt=doubt)
    return replace(best, doubt=best.doubt or _doubt_of_numbers(best))


def _likelihood(field: TimeField) -> tuple[int, ...]:
    has_zero, is_guess = 0 in field.written, field.strength == Strength.GUESS
    is_counter = field.strength == Strength.NUMBER and field.only_counts
    is_likely_guess = not field.only_counts and (has_zero or field.kind == "p")
    rank = 1 if is_counter else 3 if not is_guess else 2 if is_likely_guess else 0
    return field.strength == Strength.UNIT, rank, has_zero, not field.only_counts, field.strength


def _is_rival(other: TimeField, best: TimeField) -> bool:
    if other.times == best.times or other.strength < best.strength:
        return False
    if other.strength == Strength.UNIT:  # `1_day_7` holds one time, and `Day1_ZT4` two.
        first, second = best.mentions[0], other.mentions[0]
        overlap = first and second and first.start < second.end and second.start < first.end
        return not (overlap and other.only_counts and not best.only_counts)
    if not other.only_counts or best.only_counts:
        return True
    return other.strength == Strength.LETTER > best.strength


def _doubt_of_numbers(field: TimeField) -> str:
    """Numbers with no unit are times if one is 0, or if they recur and do not just count."""
    if field.strength >= Strength.LETTER or field.kind in ("date", "v"):
        return ""
    rests = set(field.rests)
    is_marked = all(re.search(REPLICATE_MARK, rest, re.IGNORECASE) for rest in rests)
    if field.strength == Strength.HINT:
        is_time = not field.only_counts and (len(field.written) > 2 or 0 in field.written)
        is_time = is_time or field.kind == "capital"
    else:
        does_count = max(field.written) - min(field.written) == len(field.written) - 1
        recurs = len(rests) > 1 and field.fill >= REGULAR
        is_time = rests == {"|"} or 0 in field.written or (recurs and (is_marked or not does_count))
        is_time = is_time or (is_marked and len(rests) == 1)
    if is_time and field.strength > Strength.GUESS:
        return ""
    return f"the numbers in {examples(field.names)} could be times, replicates or ids"
