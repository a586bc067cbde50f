"""What the names have besides their time, as a table with a column for each field."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from modstore.formats.expression.sample_names.words import AMOUNT, COMMON_MARKS, SURE_MARKS

# What follows a mark: `rep 2`, `DonorA`, `rep_b`, `exp II`, and for a subject also `patient AB12`.
_LABEL = r"[ _.#:-]{0,2}\d+[a-z]?|(?-i:(?<=[a-z])[A-Z])|[ _.#-](?:[a-z]|(?-i:[IVX]+))"
_SUBJECT_LABEL = rf"{_LABEL}|[ _.#-](?-i:(?!REP|R\d)[A-Z]{{1,3}})\d+"
_SHORT_MARKS = {"lane": r"(?-i:L00\d)", "replicate": "rep[a-h]"}
_ROLES = ("lane", "batch", "subject", "replicate", "condition")
_CHARACTER = r"[^\s_.,:;()\[\]|#/\\-]"
# A hyphen at the edge of a word is a sign, as in `-N`, `Dox-` and `p53-/-`.
_WORD = (
    rf"(?:(?<![^\s_(])-(?!\s))?(?:{_CHARACTER}|-(?=/)|(?<=/)-|(?<=[+-])/|(?<=\d)\.(?=\d+(?:[a-zμ%]|$|[_\s;])))+"
    r"(?:-(?=[\s_);]))?|(?<=_)-(?=_)|^-(?=_)|(?<=_)-(?=;)|^-(?=;)"
)
_DOT_AS_GAP = re.compile(r"(?<!\d)\.|\.(?!\d)")
# Where dots part the fields, the one in `1.2` does too, unlike those in `0.1uM` and `2.5uM`.
_DOT_UNLESS_DECIMAL = re.compile(r"(?<![^\W_])(?:0\.\d+|\d+\.2?5)(?=[a-zμ%])|\.")
_GLUED_MARK = re.compile(r"(?<=[^\W_])(?<!bio)(?<!tech)(?<!biol)(?=rep\d)", re.IGNORECASE)
_NUMBERED = re.compile(r"(\D*)(\d{1,18})")


class Token(NamedTuple):
    text: str
    gap: str  # What stands between it and the token before. Empty at either side of the time.
    place: int  # Neighbours in a name differ by 1.
    is_after: bool  # Than the time.
    mark: str | None  # The role that its own spelling gives it.
    bound_to: str  # The token before, if a hyphen joins them where other gaps part the fields.


@dataclass(frozen=True)
class Field:
    """A token from each name, or None from a name that lacks the field."""

    tokens: Sequence[Token | None]
    mark: str | None = None

    @cached_property
    def texts(self) -> list[str]:
        return [token.text if token else "" for token in self.tokens]

    @cached_property
    def values(self) -> list[str]:
        """The distinct texts, in order."""
        return [text for text in dict.fromkeys(self.texts) if text]

    @property
    def is_complete(self) -> bool:
        return all(self.tokens)

    @property
    def is_after(self) -> bool:
        return all(token.is_after for token in self.tokens if token)

    @cached_property
    def numbers_by_stem(self) -> dict[str, set[int]]:
        """`WT1`, `WT2` and `KO1` give wt: 1, 2 and ko: 1. Empty unless every value is numbered."""
        stems: dict[str, set[int]] = {}
        for value in self.values:
            if not (match := _NUMBERED.fullmatch(value)):
                return {}
            stems.setdefault(match[1].lower(), set()).add(int(match[2]))
        return stems


def fields_around(around: Sequence[tuple[str, str]]) -> list[Field]:
    """Line up the tokens: first those that are marked, as `rep2` is, and then the others."""
    distinct = set(around)
    pattern = _token_pattern([f"{before};{after}" for before, after in distinct])
    tokens = {parts: _tokens(pattern, *parts) for parts in distinct}
    rows = [tokens[parts] for parts in around]
    fields = []
    for mark in _ROLES:
        marked = [[token for token in row if token.mark == mark] for row in rows]
        fields += [Field(field.tokens, mark) for field in _by_place(marked)]
    for is_after in (False, True):
        fields += _lined_up(
            [[t for t in row if not t.mark and t.is_after == is_after] for row in rows]
        )
    return fields


def _token_pattern(rests: list[str]) -> re.Pattern[str]:
    """With a group for each role that a mark gives in these names."""

    def is_common(form: str) -> bool:
        pattern = re.compile(rf"(?<![^\W_]){form}(?![^\W_]|[ _.-]{AMOUNT})", re.IGNORECASE)
        return all(map(pattern.search, rests))

    groups = []
    for role in _ROLES:
        label = _SUBJECT_LABEL if role == "subject" else _LABEL
        common = (f"{word}(?:{label})" for word in COMMON_MARKS.get(role, "").split())
        sure = f"(?:{SURE_MARKS[role]})(?:{label})" if role in SURE_MARKS else None
        forms = [*filter(is_common, common), sure, _SHORT_MARKS.get(role)]
        if any(forms):
            groups.append(rf"(?P<{role}>{'|'.join(filter(None, forms))})(?![^\W_])")
    return re.compile("|".join([*groups, rf"\d+(?:\.\d+)?[ _.-]{AMOUNT}", _WORD]), re.IGNORECASE)


def _tokens(pattern: re.Pattern[str], before: str, after: str) -> list[Token]:
    after = re.sub(r"^-(?=[^\W_])", "_", after)
    tokens: list[Token] = []
    has_wider_gaps = re.search("[_ ]", before + after) is not None
    # The end of a name is marked, since a hyphen there is a sign and one before the time is not.
    for is_after, part in ((False, before), (True, f"{after};")):
        text = _GLUED_MARK.sub("_", part)
        spaced = _DOT_UNLESS_DECIMAL.sub(_as_gap, text) if _DOT_AS_GAP.search(text) else text
        end = None
        for match in pattern.finditer(spaced):
            gap = "" if end is None else text[end : match.start()]
            end = match.end()
            place = len(tokens) + is_after
            bound_to = tokens[-1].text if gap == "-" and has_wider_gaps else ""
            tokens.append(
                Token(text[match.start() : end], gap, place, is_after, match.lastgroup, bound_to)
            )
    return tokens


def _as_gap(match: re.Match[str]) -> str:
    return ":" if match[0] == "." else match[0]


def _lined_up(rows: list[list[Token]]) -> list[Field]:
    """Where names differ in length, fields of one shape are taken from either end first."""
    fields = []
    for end in (-1, 0):
        while len({len(row) for row in rows}) > 1 and _has_one_shape(rows, end):
            fields.append(Field([row.pop(end) if row else None for row in rows]))
    if len({len(row) for row in rows}) > 1:
        return [*fields, *(Field(field.tokens, "ragged") for field in _by_place(rows))]
    return [*fields, *_by_place(rows)]


def _has_one_shape(rows: list[list[Token]], end: int) -> bool:
    texts = {row[end].text.lower() for row in rows if row}
    shapes = {re.sub(r"\d+[a-c]?$", "0", re.sub(r"^[a-z]$", "a", text)) for text in texts}
    # Only the last field of a name may be left off, as in `2h` and `2h_2`.
    is_last = end == -1 and all(row[-1].is_after for row in rows if row)
    return len(shapes) == 1 and (all(rows) or (is_last and shapes <= {"0", "a", "r0"}))


def _by_place(rows: list[list[Token]]) -> list[Field]:
    return [
        Field([row[place] if place < len(row) else None for row in rows])
        for place in range(max(map(len, rows), default=0))
    ]


def joined(tokens: Sequence[Token]) -> str:
    """Neighbours keep the gap that they were written with."""
    text, last = "", None
    for token in sorted(tokens, key=lambda token: token.place):
        if last is not None:
            text += token.gap if token.place == last + 1 else "_"
        text, last = text + token.text, token.place
    return text + ")" if text.count("(") > text.count(")") else text
