"""Dots and signs beside a time, which may be part of its number or only gaps between fields."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from modstore.formats.expression.sample_names.mentions import Strength
from modstore.formats.expression.sample_names.time_choice import find_time
from modstore.formats.expression.sample_names.time_field import REGULAR, TimeField
from modstore.formats.expression.sample_names.words import counts_from_one
from modstore.notices import examples

_DECIMAL = re.compile(r"(\d+)[.,](\d+)")
_USUAL_FRACTION = re.compile(r"0+|(?:5|25|75|125)0*")
_DOT_AFTER_LABEL = re.compile(r"([^\W\d_]\d+)[.,](?=\d)")
_DOT_IN_NUMBER = re.compile(r"(\d)[.,](?=\d)")


def without_marks_of_r(names: Sequence[str]) -> list[str]:
    """R puts X before a digit, and numbers repeated names: `ZT4`, `ZT4.1`, or `ZT4...7`."""
    if not any(name[:1].isdigit() for name in names):
        names = [re.sub(r"^X(?=\d)", "", name) for name in names]
    names = [re.sub(r"(?<=\w)\.\.\.\d+$", "", name) for name in names] if _tidied(names) else names
    known, originals = set(names), {}
    for name in known:
        number = 1
        while f"{name}.{number}" in known:
            originals[f"{name}.{number}"] = name
            number += 1
    repeated = set(originals.values())
    # One `0.1` beside `0` may be a tenth, and so may a run of all nine.
    if len(repeated) < 2 or any(f"{name}.9" in originals for name in repeated):
        originals = {copy: name for copy, name in originals.items() if not name[-1:].isdigit()}
    return [originals.get(name, name) for name in names]


def _tidied(names: Sequence[str]) -> bool:
    """Whether names end in their column's number, as readr and readxl leave them."""
    ends = (re.search(r"\.\.\.(\d{1,6})$", name) for name in names)
    offsets = [int(end[1]) - place for place, end in enumerate(ends) if end]
    return len(offsets) > 1 and len(set(offsets)) == 1


def settled_time(names: Sequence[str]) -> TimeField:
    field = _with_dots_settled(names)
    checks = (_doubt_of_signs, _doubt_of_letters, _doubt_of_digits, _doubt_of_lost_points)
    doubts = (check(field) for check in checks)
    return replace(field, doubt=field.doubt or next(filter(None, doubts), ""))


def _with_dots_settled(names: Sequence[str]) -> TimeField:
    """`0.5h` is half an hour, but `WT.1.24h` and `TP0.2` hold a replicate."""
    whole = find_time(names)
    decimals = _decimals(whole)
    if not decimals or whole.kind == "date":
        return whole
    is_usual = _are_usual(decimals)
    is_glued = whole.is_glued
    is_label = not is_usual and all(re.fullmatch(r"\D+[\d.,]+", m.string) for m in decimals)
    is_exposed = is_glued or is_label or (whole.kind != "e" and _stands_among_dots(whole))
    if is_usual and not is_exposed:
        return whole
    split = find_time([_DOT_IN_NUMBER.sub(r"\1_", name) for name in names])
    is_everywhere = len(decimals) == len(whole.texts)
    n_wholes = len({match[1] for match in decimals})
    is_regular = is_everywhere and split.fill >= REGULAR
    if _fractions_count(decimals):
        choice = split if is_everywhere and len(decimals) > n_wholes > 1 else None
    elif not is_exposed:
        choice = whole if not is_regular or (n_wholes == 1 and whole.rests[0][0] == "|") else None
    elif is_usual:
        choice = whole if not is_regular and split.fill < whole.fill else None
    else:
        if is_glued:  # `MCF7.24h` may stand beside `MCF7.0.5h`, whose second dot is a point.
            partly = find_time([_DOT_AFTER_LABEL.sub(r"\1_", name) for name in names])
            split = partly if _are_usual(_decimals(partly)) else split
        has_labels = is_glued or n_wholes > 1
        is_plain = split.fill >= REGULAR and (whole.fill < REGULAR or (is_regular and has_labels))
        choice = split if is_plain else None
    doubt = f"{examples(match.string for match in decimals)} could be one number or two"
    return choice or replace(whole, doubt=doubt)


def _decimals(field: TimeField) -> list[re.Match[str]]:
    return [match for text in field.texts if (match := _DECIMAL.search(text))]


def _are_usual(decimals: list[re.Match[str]]) -> bool:
    return all(_USUAL_FRACTION.fullmatch(match[2]) for match in decimals)


def _fractions_count(decimals: list[re.Match[str]]) -> bool:
    are_last = all(match.end() == len(match.string) for match in decimals)
    return are_last and counts_from_one(int(match[2]) for match in decimals)


def _stands_among_dots(field: TimeField) -> bool:
    return any(before.endswith(".") or re.match(r"\.\w", after) for before, after in field.around)


def _doubt_of_signs(field: TimeField) -> str:
    """A minus that is on 0, or on every time, is a gap. R leaves `X.1h` of both `-1h` and `+1h`."""
    signed = [text for text in field.texts if text.startswith("-")]
    is_gap = any(re.match(r"-0+(?![.,p\d])", text) for text in signed)
    if is_gap or (signed and len(signed) == len(field.texts) and any(a for a, _ in field.around)):
        return f"the hyphen in {examples(signed)} may or may not be a minus sign"
    lost = [name for name in field.names if re.match(r"X\.\d", name)]
    if lost and len(lost) < len(field.names):
        return f"the dot in {examples(lost)} could stand for a sign"
    gaps = defaultdict(list)  # R also leaves `Day.7` of `Day-7`.
    for text in field.texts:
        if match := re.fullmatch(r"[^\W\d_]+([ _]?\.*)\d.*", text):
            gaps[match[1].count(".")].append(text)
    if len(gaps) > 1:
        return f"the dot in {examples(gaps[max(gaps)])} could stand for a sign"
    return ""


def _doubt_of_lost_points(field: TimeField) -> str:
    """File names avoid a point, so beside `1h` both `05h` and `0_5h` may be half an hour."""
    for text in field.texts:
        padded = re.fullmatch(r"(\D*)0(?:5|25|75)(\D*)", text)
        if padded and any(
            f"{padded[1]}{digit}{padded[2]}" in field.texts for digit in range(1, 10)
        ):
            return f"{examples([text])} could be a whole number, or a fraction without its point"
    numbered = {
        name: mention.text
        for name, mention, (before, _) in zip(
            field.names, field.mentions, field.around, strict=True
        )
        if mention and re.search(r"(?<![^\W_])\d+[_ -]$", before)
    }
    are_fractions = all(re.match(r"(5|25|75)(?![\d.,])", text) for text in numbered.values())
    if numbered and are_fractions and len(set(numbered.values())) < len(field.texts):
        return f"the first number in {examples(numbered)} could be a label, or a part of the time"
    return ""


def _doubt_of_letters(field: TimeField) -> str:
    """With the same numbers, `D_6` and `W_6` are more likely dry and wet than days and weeks."""
    numbers = defaultdict(set)
    for text in field.texts:
        if re.fullmatch(r"[A-Za-z][ _.-]?\d+|\d+(?:[_.-][A-Za-z]|[A-Z])", text):
            numbers[re.sub(r"[\W\d_]", "", text).upper()].add(re.sub(r"\D", "", text))
    if len(numbers) > 1 and len(set.intersection(*numbers.values())) > 1:
        return f"{examples(numbers)} could be units of time or conditions"
    return ""


def _doubt_of_digits(field: TimeField) -> str:
    """Digits beside the time that may belong to it, and digits in it that may not."""
    if field.strength < Strength.HINT:
        return ""
    glued, starts, tails = defaultdict(set), [], set()
    for mention, (before, after) in zip(field.mentions, field.around, strict=True):
        text = mention.text if mention else ""
        if text[:1].isdigit() and before[-1:].isalpha():
            glued[before].add(text)
        start = re.search(r"(?<![^\W_])(\d{1,9})(?:-|to)$", before)
        starts.append(float(start[1]) if start else None)
        tails.add(after[:2] if text[-1:].isdigit() else "")
    for label, texts in glued.items():  # `MCF70h` and `MCF724h`
        if len(texts) > 1 and len(firsts := {text[0] for text in texts}) == 1 and firsts != {"0"}:
            return f"the first digit of {examples(sorted(texts))} could belong to {label!r}"
    spans = set(zip(starts, field.times, strict=True))
    is_paired = len(spans) == len(set(starts)) == len(set(field.times)) > 1
    if is_paired and all(start is not None and start < end for start, end in spans):
        return f"the times in {examples(field.names)} look like ranges"
    if any(re.search(r"\dh\d\d$", text) for text in field.texts) and any(
        after[:1].isdigit() for _, after in field.around
    ):
        return f"the numbers after h in {examples(field.names)} could be minutes or replicates"
    if tails in ({"_5"}, {"-5"}):
        return f"the 5 in {examples(field.names)} could be half of a unit of time"
    return ""
