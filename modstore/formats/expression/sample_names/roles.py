"""The role of each field, from how it behaves across the samples."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from modstore.formats.expression.sample_names.fields import Field
from modstore.formats.expression.sample_names.words import (
    CONTROL_WORDS,
    FAMILIES,
    WILD_TYPE,
    counts_from_one,
)
from modstore.notices import examples

_CONTROL = re.compile(rf"{CONTROL_WORDS}|{WILD_TYPE}|ko", re.IGNORECASE)
_REPLICATE_LETTERS = {"r", "d", "m", "s", "b", "n"}  # Replicate, donor, mouse, sample, and so on.
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi"]
# So many labels that differ only in their number are more often people than treatments.
_MANY = 4
# R3 is a replicate though R2 was lost, and R848 is a drug.
_LAST_REPLICATE = 12


class Role(NamedTuple):
    """Condition, subject, replicate, batch, lane or id. `WT2` is both condition and replicate."""

    name: str
    doubt: str = ""


def roles_of(fields: Sequence[Field], times: Sequence[float]) -> list[Role]:
    lanes = [field.texts for field in fields if field.mark == "lane"]
    per_library = len(set(zip(*lanes, strict=True))) or 1
    first = [_role(field, times, per_library, has_replicates=False) for field in fields]
    counters = [
        place
        for place, role in enumerate(first)
        if role.name in ("replicate", "both", "subject") and len(fields[place].values) > 1
    ]
    if len(counters) < 2:
        return first
    # One field numbers the replicates, so the others must be something else.
    surest = max(counters, key=lambda place: _sureness(fields[place], first[place]))
    has_replicates = first[surest].name != "subject"
    roles = list(first)
    for place in set(counters) - {surest}:
        roles[place] = _role(fields[place], times, per_library, has_replicates)
        if roles[place] == Role("condition") != first[place] and _follows(
            fields[place], fields[surest]
        ):
            roles[place] = _unsure(fields[place], "replicate", "condition")  # As in `rep1_T2`.
    return roles


def _follows(field: Field, other: Field) -> bool:
    pairs = zip(field.tokens, other.tokens, strict=True)
    return field.is_after and other.is_after and all(a.place > b.place for a, b in pairs if a and b)


def _sureness(field: Field, role: Role) -> tuple[bool, ...]:
    stems = set(field.numbers_by_stem)
    is_replicate = role.name == "replicate"
    return is_replicate, field.mark is not None, not role.doubt, stems == {"r"}, field.is_after


def spans_times(labels: Sequence[object], times: Sequence[float]) -> bool:
    """Whether any label is seen at more than one time."""
    return len(set(zip(labels, times, strict=True))) > len(set(labels))


def _role(field: Field, times: Sequence[float], per_library: int, has_replicates: bool) -> Role:
    if field.mark == "ragged":
        return Role("condition")
    if field.mark == "subject" and not spans_times(field.texts, times):
        return Role("replicate")
    if field.mark:
        return Role(field.mark)
    if field.is_complete and len(field.values) == 1:
        is_first = field.values[0].lower() == "r1" or (field.is_after and field.values == ["1"])
        return Role("replicate" if is_first else "condition")
    if _is_id(field, times, per_library):
        return _role_of_ids(field, times, per_library)
    if all(re.fullmatch(r"[+-]?\d+([.,]\d+)?|\d[a-c]", value) for value in field.values):
        return _role_of_numbers(field, has_replicates)
    if field.numbers_by_stem and (field.is_complete or set(field.numbers_by_stem) == {"r"}):
        return _role_of_numbered(field, times, has_replicates)
    return _role_of_words(field, has_replicates)


def _unsure(field: Field, guess: str, *others: str) -> Role:
    readings = " or ".join(f"{name}s" for name in (guess.replace("both", "replicate"), *others))
    return Role(guess, f"{examples(field.values, 4)} could be {readings}")


def _is_id(field: Field, times: Sequence[float], per_library: int) -> bool:
    """Whether each label is seen at one time only, and looks like a number or a barcode."""
    if not field.is_complete or spans_times(field.texts, times):
        return False
    if all(re.fullmatch(r"[ACGT+]{6,}", value) for value in field.values):
        return True
    if "" not in field.numbers_by_stem:
        return all(re.search(r"\d", value) for value in field.values)
    numbers = field.numbers_by_stem[""]  # Doses recur, or start from 0, or are round.
    is_distinct = len(field.values) * per_library >= len(times)
    return is_distinct and 0 not in numbers and sum(n % 5 == 0 for n in numbers) < len(numbers) - 1


def _role_of_ids(field: Field, times: Sequence[float], per_library: int) -> Role:
    stems = field.numbers_by_stem
    if not re.search(r"\d", field.values[0]):
        return Role("id")
    if len(stems) == 1:
        (numbers,) = stems.values()
        is_distinct = len(numbers) * per_library >= len(times) and 0 not in numbers
        if is_distinct or counts_from_one(numbers) or len(numbers) == len(set(times)):
            return Role("id")
    if stems and all(len(stem) > 1 and len(numbers) > 1 for stem, numbers in stems.items()):
        return Role("both")
    return _unsure(field, "id", "condition")


def _role_of_numbers(field: Field, has_replicates: bool) -> Role:
    numbers = {float(re.sub(r"[a-c]$", "", value).replace(",", ".")) for value in field.values}
    if not field.is_complete:
        numbers.add(1)
    # In `IL-6_2h` the number is bound to its word more tightly than the fields are to each other.
    words = {token.bound_to if token else "" for token in field.tokens}
    is_bound = all(words)
    if not counts_from_one(numbers):
        if is_bound:
            return Role("condition")
        is_large = min(numbers) > 100 and any(number % 10 for number in numbers)
        return _unsure(
            field, *(("replicate", "condition") if is_large else ("condition", "replicate"))
        )
    if has_replicates or (is_bound and len(words) == 1 and not _CONTROL.fullmatch(min(words))):
        return _unsure(field, "condition", "replicate")
    return Role("replicate")


def _role_of_numbered(field: Field, times: Sequence[float], has_replicates: bool) -> Role:
    stems = field.numbers_by_stem
    if stems.keys() <= FAMILIES:
        return Role("condition")
    if len(stems) == 1:
        return _role_of_one_stem(field, times, has_replicates)
    is_run = all(len(numbers) > 1 for numbers in stems.values()) and counts_from_one(
        set.union(*stems.values())
    )
    if is_run and any(map(_CONTROL.fullmatch, stems)) and not has_replicates:
        return Role("both")
    if (is_run or _are_many(field)) and not has_replicates:
        return _unsure(field, "both", "condition")
    return Role("condition")


def _role_of_one_stem(field: Field, times: Sequence[float], has_replicates: bool) -> Role:
    ((stem, numbers),) = field.numbers_by_stem.items()
    if stem in ("c", "cond", "condition") and (0 in numbers or stem != "c"):
        return Role("condition")  # C1 and C2 may be two controls, but no one counts those from 0.
    does_count = counts_from_one(numbers) or _is_padded(field)
    is_person = stem == "p" and field.values[0].startswith("P")  # Unlike p53 and p21.
    if (stem == "p" and does_count) or (is_person and min(numbers) > 100):
        return Role("subject" if spans_times(field.texts, times) else "replicate")
    if stem == "r" and max(numbers) <= _LAST_REPLICATE and not has_replicates:
        return Role("replicate")
    if does_count and not has_replicates:
        is_pair = len(numbers) == 2 and not field.is_after  # M1 and M2 may be macrophages.
        is_plain = (stem in _REPLICATE_LETTERS and not is_pair) or _CONTROL.fullmatch(stem)
        return Role("replicate") if is_plain else _unsure(field, "replicate", "condition")
    if stem == "d":
        return _unsure(field, "condition", "day", "subject")
    is_initial = (stem in _REPLICATE_LETTERS and 0 not in numbers) or is_person
    if (is_initial and (stem != "r" or does_count)) or (_are_many(field) and not has_replicates):
        return _unsure(field, "replicate", "condition")
    return Role("condition")


def _is_padded(field: Field) -> bool:
    return any(re.fullmatch(r"\D*0\d+", value) for value in field.values)


def _are_many(field: Field) -> bool:
    return _is_padded(field) or max(map(len, field.numbers_by_stem.values())) >= _MANY


def _role_of_words(field: Field, has_replicates: bool) -> Role:
    labels = {value.lower() for value in field.values}
    places = [_ROMAN.index(label) + 1 for label in labels] if labels <= set(_ROMAN) else []
    if not places and all(len(label) == 1 for label in labels):
        places = [ord(label) - ord("a") + 1 for label in labels]
    if all(re.fullmatch(r"\d(st|nd|rd|th)", label) for label in labels) and not has_replicates:
        return _unsure(field, "replicate", "condition")
    if places and not field.is_complete:
        places.append(1)
    if has_replicates or not places or not counts_from_one(places):
        return Role("condition")
    if field.is_after:
        return Role("replicate")
    is_first = all(token and token.place == 0 for token in field.tokens)
    return Role("condition") if is_first else _unsure(field, "replicate", "condition")
