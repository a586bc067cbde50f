"""The fields of the names that could be the time."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from modstore.formats.expression.sample_names.mentions import Mention, Strength, mentions_in
from modstore.formats.expression.sample_names.words import CONTROL_WORDS, WILD_TYPE, counts_from_one
from modstore.formats.expression.time_columns import read_times
from modstore.notices import examples

_CONTROL = re.compile(rf"(?<![a-z])(?:{CONTROL_WORDS}|{WILD_TYPE})(?![a-z])", re.IGNORECASE)
_ZERO = re.compile(r"\D*0+\D*")
_NUMBERED_WORD = re.compile(r"(?<![^\W_])[^\W\d_]*\d[^\W_]*")
# A grid of labels by times this full is no accident. Lower would tolerate more missing samples.
REGULAR = 0.7
_FIRST_EMBRYONIC_DAY = 5  # E1 to E5 are more often experiments or hormones.
_MOST_OF_A_KIND = 6  # In one name. Each is tried as the time, so this bounds the work.


@dataclass(frozen=True)
class TimeField:
    """A mention in each name, or None, and the times that they give. NaN is unknown."""

    names: Sequence[str]
    mentions: Sequence[Mention | None]
    kind: str
    strength: Strength
    times: Sequence[float]
    unit: str | None = None
    doubt: str = ""

    @cached_property
    def texts(self) -> list[str]:
        return list(dict.fromkeys(mention.text for mention in self.mentions if mention))

    @cached_property
    def around(self) -> list[tuple[str, str]]:
        """What each name has before its time, and after it."""
        return [
            (name[: mention.start], name[mention.end :]) if mention else _after_control(name)
            for name, mention in zip(self.names, self.mentions, strict=True)
        ]

    @cached_property
    def written(self) -> set[float]:
        """The numbers as they stand, whatever their units."""
        found = (re.search(r"\d+(\.\d+)?", text) for text in self.texts)
        return {float(number[0]) if number else 0.0 for number in found}

    @property
    def varies(self) -> bool:
        return len(self.texts) > 1 and len(set(self.times)) > 1

    @property
    def is_glued(self) -> bool:
        """Whether a number follows a label with no gap, as in `LPS2h`."""
        return any(
            mention and mention.text[0].isdigit() and before[-1:].isalpha()
            for mention, (before, _) in zip(self.mentions, self.around, strict=True)
        )

    @property
    def only_counts(self) -> bool:
        return counts_from_one(self.written)

    @cached_property
    def rests(self) -> list[str]:
        """The names less their times, and less their ids if each has one."""
        rests = [f"{before}|{after}" for before, after in self.around]
        counts = Counter(word for rest in rests for word in _NUMBERED_WORD.findall(rest))
        masked = [
            _NUMBERED_WORD.sub(lambda word: "#" if counts[word[0]] == 1 else word[0], rest)
            for rest in rests
        ]
        return masked if all(a != b for a, b in zip(masked, rests, strict=True)) else rests

    @cached_property
    def fill(self) -> float:
        """The share of the grid, of times by the rest of the names, that has a sample."""
        filled = set(zip(self.rests, self.times, strict=True))
        return len(filled) / (len(set(self.rests)) * len(set(self.times)))


def time_fields(names: Sequence[str]) -> list[TimeField]:
    found = [mentions_in(name) for name in names]
    of_kind: dict[str, dict[int, list[Mention]]] = defaultdict(dict)
    for row, mentions in enumerate(found):
        for mention in mentions:
            of_kind[mention.kind].setdefault(row, []).append(mention)
    fields: dict[tuple[Mention | None, ...], TimeField] = {}
    for rows in sorted(of_kind.values(), key=lambda rows: -_surest(rows).strength):
        for field in _fields_of_kind(names, found, rows):
            is_common = all(field.mentions) or 2 * len(rows) > len(names)
            if is_common or field.strength == Strength.UNIT or _is_stage(field):
                fields.setdefault(tuple(field.mentions), field)
    return list(fields.values())


def _is_stage(field: TimeField) -> bool:
    """Embryonic days, even if the later samples count from birth."""
    return field.kind == "e" and len(field.texts) > 1 and max(field.written) > _FIRST_EMBRYONIC_DAY


def _surest(rows: dict[int, list[Mention]]) -> Mention:
    return max((mentions[0] for mentions in rows.values()), key=lambda mention: mention.strength)


def _fields_of_kind(
    names: Sequence[str], found: list[list[Mention]], rows: dict[int, list[Mention]]
) -> Iterator[TimeField]:
    """One for each place at which the names have a mention of this kind."""
    example = _surest(rows)
    beside = {key for row in rows for m in found[row] for key in (m.kind, m.text.lower())}
    stand_ins = {
        row: _stand_in(found[row], beside) if example.strength > Strength.GUESS else None
        for row in range(len(names))
        if row not in rows
    }

    def field_at(place: int) -> TimeField:
        mentions = [
            rows[row][place] if row in rows else stand_ins[row] for row in range(len(names))
        ]
        return _read(TimeField(names, mentions, example.kind, example.strength, []))

    counts = {len(mentions) for mentions in rows.values()}
    if len(counts) == 1:
        yield from map(field_at, range(min(*counts, _MOST_OF_A_KIND)))
    elif example.strength == Strength.UNIT:
        crowded = [names[row] for row in rows if len(rows[row]) > 1]
        yield replace(field_at(-1), doubt=f"there is more than one time in {examples(crowded)}")
    else:
        reach = min(*counts, _MOST_OF_A_KIND)  # From either end, as `Col-0` has a number too.
        fields = [field_at(place) for place in range(-reach, reach)]
        regular = [f for f in fields if f.varies and not f.only_counts and f.fill >= REGULAR]
        yield from regular or fields


def _stand_in(mentions: list[Mention], beside: set[str]) -> Mention | None:
    """The time of a name that spells it otherwise: `baseline`, `0` or `D2` among `6h` and `12h`."""
    fitting = [
        mention
        for mention in mentions
        if (
            mention.kind not in beside
            and (mention.strength >= Strength.LETTER or mention.kind == "capital")
        )
        or (
            _ZERO.fullmatch(mention.text)
            and mention.kind != "ending"
            and mention.text.lower() not in beside
        )
    ]
    surest = max(fitting, key=lambda mention: mention.strength, default=None)
    is_alone = surest and all(surest.start <= m.start and m.end <= surest.end for m in fitting)
    return surest if is_alone else None


def _read(field: TimeField) -> TimeField:
    if field.is_glued:
        field = replace(field, mentions=list(map(_without_t, field.mentions)))
    try:
        numbers, unit = read_times(
            [re.sub(r"[ _.=:]{2}|(?<!\d):", " ", text) for text in field.texts]
        )
    except ValueError as error:
        return replace(field, times=unknown_times(field.names), doubt=str(error))
    time_of = dict(zip(field.texts, numbers, strict=True))
    pairs = list(zip(field.names, field.mentions, strict=True))
    times = [time_of[mention.text] if mention else _guessed(name) for name, mention in pairs]
    unread = [name for name, mention in pairs if not mention]
    doubt = f"no single time can be read from the sample name {examples(unread)}" if unread else ""
    return replace(field, times=times, unit=unit, doubt=doubt)


def _without_t(mention: Mention | None) -> Mention | None:
    """Beside `C6h`, the T of `T6h` is a condition."""
    if mention and re.fullmatch(r"[Tt]\d.*\D", mention.text):
        return mention._replace(start=mention.start + 1, text=mention.text[1:])
    return mention


def _after_control(name: str) -> tuple[str, str]:
    """Where the time would stand in a name such as `untreated_1`."""
    end = control.end() if (control := _CONTROL.search(name)) else len(name)
    return name[:end], name[end:]


def _guessed(name: str) -> float:
    return 0.0 if _CONTROL.search(name) else math.nan


def unknown_times(names: Sequence[str]) -> list[float]:
    return [float("nan") for _ in names]  # Each is a NaN of its own, so that they count as varied.
