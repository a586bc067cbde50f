"""Times as people write them, and sample names that hold one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from modstore.formats.expression.calendar_dates import days_from_earliest, is_date
from modstore.notices import examples

_SPELLINGS = {
    "s": "s sec secs second seconds",
    "min": "min mins minute minutes ' ′",  # noqa: RUF001
    "h": "h hr hrs hour hours hpi hpf hpt zt ct",
    "d": "d day days dpi dpf dpa dap dag div",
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
# Words for a time, by their place: before the event, during it and after it.
_EVENT = r"(?:[ _.-]?(?:treat(?:ment)?|dose|infection|vac(?:c|cination)?|op|exercise|stim))?"
TIME_WORDS = (
    rf"base[ _-]?line|bl|(?:pre|before){_EVENT}",
    "mid|during",
    rf"(?:post|after){_EVENT}",
)
_WORDS = [re.compile(pattern, re.IGNORECASE) for pattern in TIME_WORDS]
# Embryonic days, postnatal days and visits. Each counts from a start of its own.
_STAGE = re.compile(r"(e|p|pn|pnd|gd|v|visit)[ _-]?(\d+(?:[.,]\d+)?)", re.IGNORECASE)
_AFTER_HYPHEN = re.compile(r"([^\W\d_]+)-(\d.*)")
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


class NotATimeError(ValueError):
    """One cell of a column, in this row from 0, cannot be placed among the others."""

    def __init__(self, problem: str, row: int) -> None:
        super().__init__(problem)
        self.row = row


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
    return _time(match) if match else None


def is_time_word(text: str) -> bool:
    return any(word.fullmatch(text) for word in _WORDS)


def read_times(cells: Sequence[str], unit: str | None = None) -> tuple[list[float], str | None]:
    """Read a column of times together, in one unit. Bare numbers take `unit`.

    Raises ValueError with the cause, and NotATimeError where one cell is at fault.
    """
    seen = {cell: as_seen(cell) for cell in dict.fromkeys(cells)}
    texts = list(dict.fromkeys(seen.values()))
    try:
        times = _read_together(texts, unit)
    except NotATimeError as error:
        error.row = [seen[cell] for cell in cells].index(texts[error.row])
        raise
    numbers, common_unit = in_one_unit(times)
    number_of = dict(zip(texts, numbers, strict=True))
    return [number_of[seen[cell]] for cell in cells], common_unit


def _read_together(texts: list[str], unit: str | None) -> list[Time]:
    if texts and all(map(is_date, texts)):
        days = days_from_earliest(texts)
        return [Time(days[text], "d") for text in texts]
    if stages := [stage for text in texts if (stage := _STAGE.fullmatch(text))]:
        if len({stage[1].lower() for stage in stages}) > 1:
            raise ValueError(f"the times {examples(texts, 6)} do not count from the same start")
        if len(stages) == len(texts):
            unit = None if stages[0][1].lower().startswith("v") else "d"
            return [Time(float(stage[2].replace(",", ".")), unit) for stage in stages]
    if all(map(is_time_word, texts)):
        return _in_order_of_words(texts)
    return _from_baseline(texts, unit)


def _from_baseline(texts: list[str], unit: str | None) -> list[Time]:
    """`baseline` or `pre` is 0 if every other time is later."""
    times = {}
    for row, text in enumerate(_with_signs(texts)):
        if found := parse_time(text):
            times[row] = Time(found.number, found.unit or unit)
        elif not _WORDS[0].fullmatch(text):
            raise NotATimeError(f"{examples([text])} is not a time", row)
    if baselines := [row for row in range(len(texts)) if row not in times]:
        _in_order_of_words([texts[row] for row in baselines])
        if (first := min(time.number for time in times.values())) <= 0:
            problem = f"{examples([texts[baselines[0]]])} could be time {first:g} or another time"
            raise NotATimeError(problem, baselines[0])
    return [times.get(row, Time(0.0, None)) for row in range(len(texts))]


def _in_order_of_words(texts: list[str]) -> list[Time]:
    """`pre` and `post` are 0 and 1."""
    places = [[bool(word.fullmatch(text)) for word in _WORDS].index(True) for text in texts]
    if len({text.lower() for text in texts}) > len(set(places)):
        raise ValueError(f"the order of {examples(texts, 6)} is not plain")
    return [Time(float(sorted(set(places)).index(place)), None) for place in places]


def _with_signs(texts: list[str]) -> list[str]:
    """The hyphen of `Day-7` is a minus beside `Day7`, and a mere gap beside `Day-0` or `Day-14`."""
    hyphened = {text: match for text in texts if (match := _AFTER_HYPHEN.fullmatch(text))}
    if not hyphened:
        return texts
    others = [time.number for text in texts if text not in hyphened and (time := parse_time(text))]
    has_zero = any(re.fullmatch(r"0+\D*", match[2]) for match in hyphened.values())
    if others and (has_zero or not any(others)):
        raise ValueError(f"the hyphen in {examples(hyphened)} may or may not be a minus sign")
    gap = r"\1 -\2" if others else r"\1 \2"
    return [hyphened[text].expand(gap) if text in hyphened else text for text in texts]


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
