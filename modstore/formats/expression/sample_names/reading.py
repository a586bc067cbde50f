"""From names to a design, or to a doubt and the best guess."""

import re
from collections import defaultdict
from collections.abc import Sequence

from modstore.formats.expression.sample_names.conditions import doubt_of_courses, name_conditions
from modstore.formats.expression.sample_names.fields import Field, Token, fields_around
from modstore.formats.expression.sample_names.mentions import Strength
from modstore.formats.expression.sample_names.punctuation import settled_time, without_marks_of_r
from modstore.formats.expression.sample_names.roles import Role, roles_of
from modstore.formats.expression.sample_names.time_field import TimeField
from modstore.formats.expression.times import as_seen
from modstore.model import Design, Sample
from modstore.notices import examples

MAX_NAME_LENGTH = 500


class UnclearNamesError(ValueError):
    """The names fit several readings, or none. In the best `guess`, an unknown time is NaN."""

    def __init__(self, problem: str, guess: Design, is_time_sure: bool = False) -> None:
        super().__init__(problem)
        self.guess, self.is_time_sure = guess, is_time_sure


def design_from_names(names: Sequence[str], ids: Sequence[str] | None = None) -> Design:
    """Read names such as `05min` or `cold_3h_rep2`. Raises UnclearNamesError if in doubt.

    `ids` are what to call the samples, where the names themselves repeat.
    """
    ids = ids or names
    if long := [name for name in names if len(name) > MAX_NAME_LENGTH]:
        guess = Design(tuple(Sample("", float("nan"), name) for name in ids), None)
        raise UnclearNamesError(
            f"the name {examples(long[:1])} is too long to read a time from", guess
        )
    seen = [re.sub(r"[\N{MINUS SIGN}\N{EN DASH}\N{HYPHEN}]", "-", as_seen(name)) for name in names]
    time = settled_time(without_marks_of_r(seen))
    fields = fields_around(time.around)
    roles = roles_of(fields, time.times)
    conditions = _conditions(fields, roles, time)

    def labels(*wanted: str) -> list[str]:
        found = [f for f, role in zip(fields, roles, strict=True) if role.name in wanted]
        columns = [f.texts for f in found if len(set(f.texts)) > 1] or [f.texts for f in found[:1]]
        return ["_".join(filter(None, row)) for row in zip(*columns, strict=True)] or [""] * len(
            ids
        )

    libraries = _libraries(seen, labels("lane"))
    columns = (labels("subject"), labels("batch"), labels("replicate", "both"), libraries)
    samples = tuple(map(Sample, conditions, time.times, ids, *columns))
    doubts = [time.doubt, *(role.doubt for role in roles if any(time.mentions))]
    is_time_sure = any(doubts) and not time.doubt and not _doubt_of_days(time, fields)
    if not any(doubts):
        doubts = [
            _doubt_of_punctuation(names, time, fields),
            _doubt_of_days(time, fields),
            doubt_of_courses(conditions, time.times),
        ]
    if any(doubts):
        problem = ", and ".join([doubt for doubt in doubts if doubt][:2])
        raise UnclearNamesError(problem, Design(samples, time.unit), is_time_sure)
    return Design(samples, time.unit, _in_words(names, samples, time.unit))


def require_marked_times(titles: Sequence[str], guess: Design) -> None:
    """An archive's titles are mostly not of time series, and number animals as in `KO_6`."""
    time = settled_time(without_marks_of_r(list(map(as_seen, titles))))
    if time.strength == Strength.NUMBER and 0 not in time.written and len(set(time.rests)) > 1:
        problem = f"the numbers in the titles {examples(titles)} could be times, replicates or ids"
        raise UnclearNamesError(problem, guess)


def _conditions(fields: Sequence[Field], roles: Sequence[Role], time: TimeField) -> list[str]:
    rows: list[list[Token]] = [[] for _ in time.names]
    for field, role in zip(fields, roles, strict=True):
        for row, token in zip(rows, field.tokens, strict=True):
            if token and role.name == "condition":
                row.append(token)
            elif token and role.name == "both":
                row.append(token._replace(text=token.text.rstrip("0123456789")))
    rows = [sorted(row, key=lambda token: token.place) for row in rows]
    return name_conditions(rows, time.times, has_ids=Role("id") in roles)


def _libraries(names: Sequence[str], lanes: Sequence[str]) -> list[str]:
    """Each name less its lane."""
    return [
        re.sub(rf"[ _.-]*{re.escape(lane)}(?!\d)", "", name, count=1).lstrip(" _.-") if lane else ""
        for name, lane in zip(names, lanes, strict=True)
    ]


def _doubt_of_punctuation(names: Sequence[str], time: TimeField, fields: Sequence[Field]) -> str:
    """Names that differ only in their gaps, as `N-0h` and `N--0h` do, may differ in a sign."""
    spellings: dict[tuple[object, ...], dict[str, str]] = defaultdict(dict)
    rows = zip(time.times, *(field.texts for field in fields), strict=True)
    for name, parts, row in zip(names, time.around, rows, strict=True):
        spellings[row].setdefault(re.sub(r"[^.-]", "", "".join(parts)), name)
    for alike in spellings.values():
        if len(alike) > 1:
            return f"{examples(alike.values())} could be replicates, or differ in a sign"
    return ""


def _doubt_of_days(time: TimeField, fields: Sequence[Field]) -> str:
    """Beside the hour of the day, `D2` is as likely the second day as the second donor."""
    for field in fields:
        if time.kind == "clock" and len(field.numbers_by_stem.get("d", ())) > 1:
            return f"{examples(field.values)} could be days or subjects"
    return ""


def _in_words(names: Sequence[str], samples: Sequence[Sample], unit: str | None) -> str:
    """The reading, shown on a name that has as many of its parts as any."""

    def parts(sample: Sample) -> list[str]:
        labels = {
            "condition": sample.condition,
            "subject": sample.subject,
            "batch": sample.batch,
            "replicate": sample.replicate,
            "a lane of": sample.library,
        }
        named = [f"{role} {examples([label])}" for role, label in labels.items() if label]
        return [f"time {sample.time:g} {unit or ''}".strip(), *named]

    name, sample = max(
        zip(names, samples, strict=True), key=lambda pair: (len(parts(pair[1])), pair[1].time != 0)
    )
    return (
        f"The design comes from the sample names: {examples([name])} is {', '.join(parts(sample))}."
    )
