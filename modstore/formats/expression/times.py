"""Times as people write them, and sample names that hold one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

_SPELLINGS = {
    "s": "s sec secs second seconds",
    "min": "min mins minute minutes ' ′",  # noqa: RUF001
    "h": "h hr hrs hour hours hpi hpf hpt zt ct",
    "d": "d day days dpi dpf dpa dap dag",
    "week": "w wk wks week weeks wpi",
    "month": "mo month months",
    "year": "y yr yrs year years",
    "m": "m",  # Minutes or months.
}
UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_SECONDS = {"s": 1, "min": 60, "h": 3600, "d": 86400, "week": 604800}
_SECONDS |= {"month": 2629800, "year": 31557600}

_UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
_NUMBER = r"(?P<number>(?:(?<![^\s(=_t])-)?\d+(?:[.,]\d+)?)"
_MARK = r"(?:time[ _.]?point|time|tp|t)[ _.=]?"
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = r"(?<![^\W_])", r"(?![^\W_])"
# From the most to the least certain: `05min` or `T5h`; `Day8`; `T0`; a number on its own.
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:{_NO_LETTER_BEFORE}{_MARK}|(?<!\d)){_NUMBER}[ _.]?(?P<unit>{_UNIT})(?![^\W\d_])",
        rf"{_NO_LETTER_BEFORE}(?P<unit>{_UNIT})(?<!\bs)(?<!_s)[ _.]?{_NUMBER}{_NO_LETTER_AFTER}",
        rf"{_NO_LETTER_BEFORE}{_MARK}{_NUMBER}{_NO_LETTER_AFTER}(?P<unit>)",
        rf"{_NO_LETTER_BEFORE}{_NUMBER}{_NO_LETTER_AFTER}(?P<unit>)",
    )
]
# The exponent must have its sign, as spreadsheets and R write it: `1E5` could be a well.
_SCIENTIFIC = re.compile(r"-?\d+([.,]\d+)?[eE][+-]\d{1,2}")
_REPLICATE = re.compile(
    rf"(?<![^\W\d_])(?:(?:bio)?rep(?:licate)?[ _.#-]?(?:\d+|[a-z])|b?r\d+){_NO_LETTER_AFTER}",
    re.IGNORECASE,
)
_TRAILING_REPLICATE = re.compile(r"(?:^|[ _.#-]+)\(?(?:\d{1,2}|[A-Fa-f])\)?$")
_SEPARATORS = " _.,:;-()[]"


@dataclass(frozen=True)
class Time:
    number: float
    unit: str | None


@dataclass(frozen=True)
class SampleName:
    """What a name such as `cold_3h_rep2` says."""

    time: Time
    condition: str
    is_bare: bool  # Only its place says that the number is a time.


def single_spaced(text: str) -> str:
    """A no-break space, a doubled one or a line break in a cell looks just like one space."""
    return " ".join(text.split())


def as_seen(text: str) -> str:
    """One spelling for texts that read the same."""
    return single_spaced(unicodedata.normalize("NFKC", text))


@lru_cache(maxsize=4096)
def parse_time(text: str) -> Time | None:
    """Read a cell that is one time and nothing else."""
    text = as_seen(text)
    if _SCIENTIFIC.fullmatch(text):
        return Time(float(text.replace(",", ".")) + 0.0, None)
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    return _time(match) if match else None


def parse_sample_name(name: str) -> SampleName | None:
    """Find the one time in a sample's name. The rest, less any replicate mark, is its condition."""
    name = as_seen(name)
    name = re.sub(r"^X(?=\d)", "", name)  # R puts an X before a name that starts with a digit.
    name, n_marks = _REPLICATE.subn("", name)
    for form in _FORMS:
        matches = list(form.finditer(name))
        if len(matches) > 1:
            return None
        if matches:
            before, after = name[: matches[0].start()], name[matches[0].end() :]
            after = after if n_marks else _TRAILING_REPLICATE.sub("", after)
            parts = [part.strip(_SEPARATORS) for part in (before, after)]
            is_bare = form is _FORMS[-1] and not n_marks
            return SampleName(_time(matches[0]), "_".join(filter(None, parts)), is_bare)
    return None


def _time(match: re.Match[str]) -> Time:
    return Time(float(match["number"].replace(",", ".")) + 0.0, UNITS.get(match["unit"].lower()))


def in_one_unit(times: Sequence[Time]) -> tuple[list[float], str | None]:
    """Express times in the smallest unit among them. Raises ValueError if that needs a guess."""
    units = {time.unit for time in times if time.number != 0} or {time.unit for time in times}
    if len(units) == 1:
        (unit,) = units
        stated = {time.unit for time in times if time.unit}
        return [time.number for time in times], unit or (min(stated) if stated else None)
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
