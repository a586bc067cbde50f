"""One time as people write it, and its unit."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

_SPELLINGS = {
    "s": "s sec secs second seconds",
    "min": "min mins minute minutes ' ′",  # noqa: RUF001
    "h": "h hr hrs hour hours hpi hpf hpt hps hai zt ct",
    "d": "d day days dpi dpf dpa dpc dap dag daa dai div",
    "week": "w wk wks week weeks wpi",
    "month": "mo month months",
    "year": "y yr yrs year years",
    "m": "m",  # Minutes or months.
}
UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_SECONDS = {"s": 1, "min": 60, "h": 3600, "d": 86400, "week": 604800}
_SECONDS |= {"month": 2629800, "year": 31557600}

_UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
_NUMBER = r"(?P<number>-?\d+(?:[.,]\d+)?)"
_MARK = r"(?:time[ _.]?point|time|tp|t)[ _.=]?"
# `05min`, `T5h`, `T0` or a number on its own; and `Day8`. In `S1` the letter is no unit.
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:{_MARK})?{_NUMBER}(?:[ _.]?(?P<unit>{_UNIT})\.?)?",
        rf"(?P<unit>{_UNIT})(?<!\bs)[ _.]?(?!(?<! |_)-){_NUMBER}",
    )
]
# The exponent must have its sign, as spreadsheets and R write it: `1E5` could be a well.
_SCIENTIFIC = re.compile(r"-?\d+([.,]\d+)?[eE][+-]\d{1,2}")
# `1h30`, `2min30s`, `1d12h` and `D01H12`, each with its unit and what its two parts are worth.
_IN_TWO_UNITS = [
    (re.compile(pattern, re.IGNORECASE), unit, first, second)
    for pattern, unit, first, second in (
        (r"t?(\d+) ?h(?:rs?|ours?)?(?:([0-5]\d)|[ _]?([0-5]?\d) ?m(?:in\w*)?)", "h", 1, 1 / 60),
        (r"t?(\d+) ?min[ _]?([0-5]?\d) ?s(?:ec\w*)?", "min", 1, 1 / 60),
        (r"(\d+) ?d(?:ays?)?[ _]?(\d+) ?h(?:rs?|ours?)?", "h", 24, 1),
        (r"d(\d+)h(\d+)", "h", 24, 1),
    )
]


@dataclass(frozen=True)
class Time:
    number: float
    unit: str | None


def single_spaced(text: str) -> str:
    """A no-break space, a doubled one or a line break in a cell looks just like one space."""
    return " ".join(text.split())


def as_seen(text: str) -> str:
    """One spelling for texts that read the same."""
    return single_spaced(unicodedata.normalize("NFKC", text))


@lru_cache(maxsize=4096)
def parse_time(text: str) -> Time | None:
    """Read a cell that is one time and nothing else."""
    text = as_seen(text).replace("\N{MINUS SIGN}", "-")
    if _SCIENTIFIC.fullmatch(text):
        return Time(float(text.replace(",", ".")) + 0.0, None)
    text = re.sub(r"(?<=\d)p(?=\d)", ".", re.sub(r"^(-?)\.(?=\d)", r"\g<1>0.", text))
    text = re.sub(r"^\+|(?<=[^\W\d] )\+|(?<=[^\W\d])\+|(?<=\d)-(?=[^\W\d])", "", text)
    for pattern, unit, first, second in _IN_TWO_UNITS:
        if parts := pattern.fullmatch(text):
            larger, smaller = map(int, filter(None, parts.groups()))
            return Time(larger * first + smaller * second, unit)
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if match is None:
        return None
    number = float(match["number"].replace(",", ".")) + 0.0
    return Time(number, UNITS.get((match["unit"] or "").lower()))


def in_one_unit(times: Sequence[Time]) -> tuple[list[float], str | None]:
    """Express times in the smallest unit among them. Raises ValueError if that needs a guess."""
    units = {time.unit for time in times if time.number != 0} or {time.unit for time in times}
    if len(units) == 1:
        (unit,) = units
        stated = {time.unit for time in times if time.unit}
        return [round(time.number, 9) for time in times], unit or (min(stated) if stated else None)
    if None in units:
        raise ValueError("some times have a unit and others have none")
    seconds = _SECONDS | {"m": _meaning_of_m(units)}
    smallest = min(sorted(filter(None, units), reverse=True), key=seconds.__getitem__)
    numbers = [time.number * seconds[time.unit or smallest] / seconds[smallest] for time in times]
    name = next(unit for unit in _SECONDS if _SECONDS[unit] == seconds[smallest])
    return [round(number, 9) for number in numbers], name


def _meaning_of_m(units: set[str | None]) -> int:
    if units & {"s", "min", "h"} and not units & {"week", "month", "year"}:
        return _SECONDS["min"]
    if "m" in units and (units & {"s", "min", "h"} or not units & {"week", "month", "year"}):
        raise ValueError("the unit m could be minutes or months")
    return _SECONDS["month"]
