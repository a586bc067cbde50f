"""Conditions, from the fields that are left, and whether they make time courses."""

import re
from collections import defaultdict
from collections.abc import Sequence

from modstore.formats.expression.sample_names.fields import Token, joined
from modstore.formats.expression.sample_names.words import AMOUNT
from modstore.notices import examples

_Key = tuple[str, ...]
_BEFORE = re.compile(r"(?<![^\W_])(?:pre|before)$")


def name_conditions(
    rows: Sequence[list[Token]], times: Sequence[float], has_ids: bool
) -> list[str]:
    """Words that all names have are dropped beside ids, or if they alone name a shared start."""
    keys = [_key(row) for row in rows]
    common = set.intersection(*map(set, keys))
    bare = {time for key, time in zip(keys, times, strict=True) if set(key) == common}
    rests = [[token for token in row if token.text.lower() not in common] for row in rows]
    are_words = all(rest and rest[0].text[0].isalpha() for rest in rests)
    if any(rests) and (bare == {min(times)} or (has_ids and are_words)):
        rows = rests
    spellings: dict[_Key, str] = {}
    for row in rows:  # Those that differ in case are made one later, with a notice.
        spellings.setdefault(tuple(token.text for token in row), joined(row))
    return [spellings[tuple(token.text for token in row)] for row in rows]


def _key(row: list[Token]) -> _Key:
    return tuple(token.text.lower() for token in row)


def doubt_of_courses(conditions: Sequence[str], times: Sequence[float]) -> str:
    """Why these conditions may be something else, or nothing."""
    courses = defaultdict(set)
    for condition, time in zip(conditions, times, strict=True):
        courses[condition.lower()].add(time)
    first = min(times)
    if len(set(times)) == 1:
        return ""
    spelled = {condition.lower(): condition for condition in conditions}
    lone = [name for name, course in courses.items() if len(course) == 1 and course != {first}]
    starts = [name for name, course in courses.items() if course == {first}]
    is_before_and_after = first == 0 and len(set(times)) == 2 and len(starts) == 1
    if len(lone) + len(starts) == len(courses) and not is_before_and_after:
        labels = examples(spelled.values())
        return f"{labels} could be conditions with one time each, or labels of one course"
    whole = {_words(name) for name, course in courses.items() if len(course) > 1}
    if odd := [spelled[name] for name in lone if _shortened(_words(name)) & whole]:
        return (
            f"{examples(odd)} could be a condition with one time, or a part of the time, or a note"
        )
    signs = [name for name in ("minus", "neg") if 0 not in courses.get(name, {0})]
    signs += filter(_BEFORE.search, courses)
    if early := [spelled[name] for name in signs if name not in starts]:
        return f"{examples(early)} could be a condition, or say that the time is before 0"
    return _doubt_of_counters(spelled, courses)


def _words(condition: str) -> _Key:
    return tuple(re.findall(r"[^\s_.,:;()-]+", condition))


def _shortened(words: _Key) -> set[_Key]:
    return {words[:place] + words[place + 1 :] for place in range(len(words))}


def _doubt_of_counters(spelled: dict[str, str], courses: dict[str, set[float]]) -> str:
    """Numbers that were not lined up as a field, because only some names have them."""
    siblings = defaultdict(list)
    for name in courses:
        words = _words(
            re.sub(rf"[ _.-](?={AMOUNT})", "", spelled[name], flags=re.IGNORECASE).lower()
        )
        for place, word in enumerate(words):
            if match := re.fullmatch(r"(r?|wt|ctrl|control)(\d)", word):
                siblings[words[:place], match[1], words[place + 1 :]].append((match[2], name))
    for group in siblings.values():
        if {"1", "2"} <= {number for number, _ in group}:
            return (
                f"{examples(spelled[name] for _, name in group)} could be conditions or replicates"
            )
    return ""
