"""Reading several times together, which settles what one alone cannot: `baseline`, `Day-7`."""

import re
from collections.abc import Sequence

from modstore.formats.expression.calendar_dates import days_from_earliest, is_date
from modstore.formats.expression.times import Time, as_seen, in_one_unit, parse_time
from modstore.notices import examples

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
_SINCE_EVENT = re.compile(
    r"(.*\d.*?)[ _-]*((?:post|after)(?:[ _-]?[^\W\d_][\w -]*)?)", re.IGNORECASE
)
ON_THE_CLOCK = r"\d{1,3}(?::[0-5]\d){1,2}"


class NotATimeError(ValueError):
    """One cell of a column, in this row from 0, cannot be placed among the others."""

    def __init__(self, problem: str, row: int) -> None:
        super().__init__(problem)
        self.row = row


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
        if len(stages) > 1:
            row = next(row for row, text in enumerate(texts) if not _STAGE.fullmatch(text))
            problem = f"{examples([texts[row]])} has no plain place beside {stages[0][0]!r}"
            raise NotATimeError(problem, row)
    if all(any(word.fullmatch(text) for word in _WORDS) for text in texts):
        return _in_order_of_words(texts)
    if all(re.fullmatch(f"0|{ON_THE_CLOCK}", text) for text in texts) and texts != ["0"]:
        return _on_the_clock(texts, unit)
    return _from_baseline(_without_event(texts), unit)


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


def _without_event(texts: list[str]) -> list[str]:
    """`2 h post infection` is 2 h, unless other times may count from something else."""
    found = [_SINCE_EVENT.fullmatch(text) if len(text) < 100 else None for text in texts]
    events = {match[2].lower() for match in found if match}
    plain = (parse_time(text) for text, match in zip(texts, found, strict=True) if not match)
    if len(events) + any(time and time.number > 0 for time in plain) > 1:
        raise ValueError(f"the times {examples(texts, 6)} do not count from the same start")
    return [match[1] if match else text for match, text in zip(found, texts, strict=True)]


def _on_the_clock(texts: list[str], unit: str | None) -> list[Time]:
    """`1:30:00` is 1.5 h. `1:30` is 1.5 too, but only a heading tells hours from minutes."""
    parts = [list(map(int, text.split(":"))) for text in texts]
    numbers = [sum(part / 60**place for place, part in enumerate(own)) for own in parts]
    if numbers != sorted(numbers) and max(numbers) < 24:
        raise ValueError(f"the times {examples(texts, 6)} may or may not run past midnight")
    unit = "h" if max(map(len, parts)) == 3 else unit
    return [Time(number, unit) for number in numbers]
