"""Everything in one name that could be a time."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from modstore.formats.expression.calendar_dates import DATE
from modstore.formats.expression.sample_names.words import AMOUNT, COMMON_MARKS, SURE_MARKS
from modstore.formats.expression.time_columns import ON_THE_CLOCK, TIME_WORDS
from modstore.formats.expression.times import UNITS, as_seen


class Strength(IntEnum):
    """How surely a spelling means a time."""

    GUESS = 0  # `wt15`, `P7`: good enough for a draft sheet only.
    NUMBER = 1  # `15`
    HINT = 2  # `H9`, `6M`, `E14`, a date: as often something else.
    LETTER = 3  # `T0`, `D7`, `pre`
    UNIT = 4  # `2h`, `Day7`, `E10.5`


class Mention(NamedTuple):
    kind: str  # Mentions of one kind in different names may be one field.
    strength: Strength
    start: int
    end: int
    text: str


_LONG_UNIT = "|".join(sorted((unit for unit in UNITS if len(unit) > 1), key=len, reverse=True))
_LEADING_UNIT = r"days?|weeks?|wk|months?|years?|hours?|hr|minutes?|min|[dhw]p[ifta]|da[pg]|div"
_MARK = r"time[ _.]?point|time|tp"
_NUMBER = r"\d{1,9}(?:[.,p]\d{1,9})?(?!\d)"
_APART, _ALONE = r"(?<![^\W_])", r"(?![^\W_])"
_NO_LETTER_BEFORE = r"(?<![^\W\d_])"
_LETTER_START = rf"(?:{_APART}|(?<=\d)(?=.\d))"  # As in `P1D0`, unlike `T47D_0`.
_WORD_START = (
    rf"(?:{_NO_LETTER_BEFORE}|(?-i:(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{{2}})(?=[A-Z]?[a-z]{{2}})))"
)
# A hyphen between a word and a number only joins them.
_SIGNED = rf"(?:(?<![^\s(=_-])[-+]|(?<![^\s(=_])\.)?(?<!\d){_NUMBER}"
_MARKED = rf"(?:{_NO_LETTER_BEFORE}(?:(?:{_MARK})[ _.=:]*|t=?)[-+]?{_NUMBER}|{_SIGNED})"
_THEN_NUMBER = rf"[ _.=:]{{0,2}}[-+]?{_NUMBER}"
# A replicate's mark may follow with no gap: `T0a`, `D7R2`.
_NUMBER_END = (
    rf"(?={_ALONE}|(?<![.,]\d\d)(?-i:[a-fA-C]){_ALONE}|r\d|rep)"
    rf"(?![.,p](?:\d+{_ALONE}(?![.,])|[27]?5[^\W\d_]))"  # Nor may a fraction be cut off.
)
_UNIT_END = rf"(?=[\W\d_]|$|(?-i:(?<=[a-ln-z])[A-Z])|[a-c]{_ALONE}|rep)"
_TWO_UNITS = r"(?<![\d.])\d+(?:h(?:[0-5][05](?:min|m)?| ?[0-5]?\dmin)|d\d+h|min[0-5]?\ds)|d\d+h\d+"

_KINDS = [
    (kind, strength, re.compile(pattern, re.IGNORECASE))
    for kind, strength, pattern in (
        ("unit", Strength.UNIT, rf"(?:{_TWO_UNITS}){_ALONE}"),
        ("date", Strength.HINT, rf"{_APART}{DATE}{_ALONE}"),
        ("colon", Strength.HINT, rf"{_APART}{ON_THE_CLOCK}{_ALONE}"),
        (
            "unit",
            Strength.UNIT,
            rf"{_MARKED}(?:(?!zt|ct)(?:{_LONG_UNIT})|h|(?-i:[dwysm])|['\N{{PRIME}}]){_UNIT_END}",
        ),
        (
            "unit",
            Strength.UNIT,
            rf"{_NO_LETTER_BEFORE}{_MARKED}[ _.-](?:{_LONG_UNIT}|(?-i:[hdwysm]))(?![^\W_])",
        ),
        ("capital", Strength.HINT, rf"{_APART}(?!t\d+d){_MARKED}[ _.]?(?-i:[HDWYSM]){_ALONE}"),
        ("clock", Strength.UNIT, rf"{_WORD_START}(?:zt|ct){_THEN_NUMBER}{_NUMBER_END}"),
        ("day", Strength.UNIT, rf"{_WORD_START}(?:{_LEADING_UNIT}){_THEN_NUMBER}{_NUMBER_END}"),
        ("mark", Strength.UNIT, rf"{_WORD_START}(?:{_MARK}|visit){_THEN_NUMBER}{_NUMBER_END}"),
        ("e", Strength.UNIT, rf"{_APART}(?:e\d\d?[.p]5|(?:pnd|gd)[ _]?{_NUMBER}){_ALONE}"),
        *(
            (letter, strength, rf"{_LETTER_START}{letter}{_THEN_NUMBER}{_NUMBER_END}")
            for letters, strength in (("tdw", Strength.LETTER), ("hmyv", Strength.HINT))
            for letter in letters
        ),
        ("e", Strength.HINT, rf"{_APART}e{_NUMBER}{_ALONE}"),
        ("p", Strength.GUESS, rf"{_APART}p{_NUMBER}{_ALONE}"),
        ("word", Strength.LETTER, rf"{_APART}(?:{'|'.join(TIME_WORDS)}){_ALONE}"),
        (
            "number",
            Strength.NUMBER,
            rf"{_APART}{_SIGNED}(?:e[+-]\d\d?)?{_NUMBER_END}(?![ _.-]{AMOUNT})",
        ),
        ("ending", Strength.GUESS, rf"(?<=[^\W\d_]){_NUMBER}{_ALONE}"),
    )
]
_THINGS = "|".join(
    [
        *SURE_MARKS.values(),
        *f"{COMMON_MARKS['subject']} {COMMON_MARKS['replicate']} dose moi".split(),
    ]
)
_COUNTED = re.compile(rf"{_NO_LETTER_BEFORE}(?:{_THINGS})[ _.#-]*(\d+)", re.IGNORECASE)
_NUMBERED_UNIT = re.compile(rf"\d+[ _.-](?:{_LEADING_UNIT}|[dw])[ _.-]+\d", re.IGNORECASE)
# In `2day_1` and `2 hr 37C` the unit belongs to the number before it.
_TRAILS = re.compile(
    rf"{_APART}\d+(?:[ _.-](?=h|min|[dhw]p))?({_LEADING_UNIT}|[dhwmy])[ _.-]+\d", re.IGNORECASE
)
# In `P1d0` and `1day0` the unit belongs to the number after it.
_LEADS = re.compile(r"(?:[^\W\d_]\d+[dwhm]|(?:day|week|wk|month))\d", re.IGNORECASE)


def mentions_in(name: str) -> list[Mention]:
    """From left to right. Of those that claim the same number, only the surest are kept."""
    found: list[Mention] = []
    counted = {match.start(1) for match in _COUNTED.finditer(name)}
    for mention in _matches(name):
        is_inside = any(_hides(surer, mention) for surer in found)
        is_count = mention.start in counted and (  # As the 3 in `Patient 3 week 12` is.
            mention.strength <= Strength.NUMBER or _NUMBERED_UNIT.match(name, mention.start)
        )
        if not (is_inside or is_count):
            found.append(mention)
    return sorted(found, key=lambda mention: mention.start)


def likely_time(name: str) -> Mention | None:
    """The time that one name seems to hold. It tells samples from genes, and places nothing."""
    found = [
        mention
        for mention in mentions_in(re.sub(r"^X(?=\d)", "", as_seen(name)))
        if mention.strength > Strength.HINT
        or (mention.strength > Strength.GUESS and mention.kind not in ("e", "v"))
    ]
    surest = max(found, key=lambda mention: mention.strength, default=None)
    return None if surest and surest.kind == "number" and len(found) > 1 else surest


def _hides(surer: Mention, other: Mention) -> bool:
    """A lone letter leaves its number free, since beside `C_6` the T of `T_6` is a condition."""
    is_letter = len(surer.kind) == 1 or surer.kind == "capital"
    is_free = is_letter and other.kind == "number"
    is_free = is_free or (surer.kind in ("t", "d", "w") and other.kind == "ending")
    return surer.start <= other.start and other.end <= surer.end and not is_free


def _matches(name: str) -> Iterator[Mention]:
    taken = {match.start(1) for match in _TRAILS.finditer(name)}
    for kind, strength, pattern in _KINDS:
        for match in pattern.finditer(name):
            start, end = match.span()
            is_leading = name[end : end + 1].isdigit() and _LEADS.search(
                name, max(start - 1, 0), end + 1
            )
            if not (is_leading or start in taken):
                yield Mention(kind, strength, start, end, match[0])
