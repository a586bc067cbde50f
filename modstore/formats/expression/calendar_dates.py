"""Dates of sampling, as days from the earliest."""

import re
from collections.abc import Collection
from datetime import datetime

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_YEAR = r"(?:19|20)\d\d"
DATE = (
    rf"(?:{_YEAR}(?P<year_gap>[-/._])\d\d?(?P=year_gap)\d\d?"
    rf"|\d\d?(?P<day_gap>[-/._])\d\d?(?P=day_gap){_YEAR}"
    rf"|\d\d?/\d\d?/\d\d|{_YEAR}[01]\d[0-3]\d"
    rf"|\d\d?[-/. ]?{_MONTH}[-/. ]?(?:{_YEAR}|\d\d)|{_MONTH}[-._ ]\d\d?[-,._ ]+{_YEAR})"
)
_DATED = re.compile(
    rf"(?P<date>{DATE})(?:[ T](?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?)?", re.IGNORECASE
)
_ORDERS = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y"),
    *("%d %b %Y", "%d %b %y", "%b %d %Y"),
)


def is_date(text: str) -> bool:
    return _DATED.fullmatch(text) is not None


def days_from_earliest(dates: Collection[str]) -> dict[str, float]:
    """Raises ValueError unless the orders of day, month and year that fit them all agree."""
    readings = [days for order in _ORDERS if (days := _days(dates, order))]
    if not readings:
        raise ValueError("the dates are not all real dates, written in one way")
    if any(days != readings[0] for days in readings):
        raise ValueError("the dates could have the day or the month first (write 2024-03-01)")
    return readings[0]


def _days(dates: Collection[str], order: str) -> dict[str, float] | None:
    try:
        moments = {date: _moment(date, order) for date in dates}
    except ValueError:
        return None
    earliest = min(moments.values())
    return {
        date: round((moment - earliest).total_seconds() / 86400, 9)
        for date, moment in moments.items()
    }


def _moment(text: str, order: str) -> datetime:
    match = _DATED.fullmatch(text)
    if match is None:
        raise ValueError(text)
    date = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", match["date"])
    parts = re.findall(r"\d+|(?<![a-z])[a-z]{3}", date.lower())
    day = datetime.strptime(" ".join(parts), order)
    return day.replace(hour=int(match["hour"] or 0), minute=int(match["minute"] or 0))
