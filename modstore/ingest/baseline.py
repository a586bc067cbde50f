"""A start that was measured once for several conditions."""

import re
from collections import defaultdict
from dataclasses import replace

from modstore.formats.expression.sheet.headings import Role, role_of
from modstore.formats.expression.sheet.table import grouped
from modstore.formats.files import InputFile
from modstore.ingest.controls import CONTROL, NEGATED, name_parts
from modstore.model import Design, Sample
from modstore.notices import examples, notify


def share_baseline(file: InputFile, design: Design) -> Design:
    """Lend the start to the conditions that lack it.

    The lender is a condition that has nothing else, whatever its name, or a control if no other
    condition has a time 0.
    """
    times = grouped((s.condition for s in design.samples), (s.time for s in design.samples))
    first = min(map(min, times.values()))
    # The times that each lender has to give.
    offers = {name: own for name, own in times.items() if own == {first} or max(own) <= 0}
    courses = [name for name in times if name not in offers]
    if not offers:
        starting = [name for name in courses if 0 in times[name]]
        if all(_is_control(name) for name in starting):
            offers = {name: {0.0} for name in starting}
    course_parts, subjects = [name_parts(name) for name in courses], _subjects(design)
    persons = {lender: _subject_in(name_parts(lender), subjects) for lender in offers}
    borrowers = defaultdict(list)
    for name in courses:
        own, start = name_parts(name), min(times[name])
        earlier = [each for each in offers if persons[each] <= own and max(offers[each]) < start]
        fitting = [each for each in earlier if _fits(each, name, course_parts)]
        if (lender := _closest(file, name, fitting)) is not None:
            borrowers[lender].append(name)
        elif "" in offers and "" not in courses:  # Such a start is one more replicate of any other.
            borrowers[""].append(name)
    samples = [s for s in design.samples if s.condition in courses or s.condition not in borrowers]
    for lender, names in borrowers.items():
        offered = [s for s in design.samples if s.condition == lender and s.time in offers[lender]]
        samples += _lent(offered, names, design)
        whose = f" of {lender!r}" if lender else ""
        when = " and ".join(f"{time:g}" for time in sorted(offers[lender]))
        notify(f"Time {when}{whose} is shared with {examples(names, 6)}.")
    return replace(design, samples=tuple(dict.fromkeys(samples)))


def _lent(offered: list[Sample], borrowers: list[str], design: Design) -> list[Sample]:
    """A subject's start goes only to the conditions that the subject went on to."""
    subjects = grouped((s.condition for s in design.samples), (s.subject for s in design.samples))
    followed = set.union(*(subjects[name] for name in borrowers)) - {""}
    lent = []
    for name in borrowers:
        own = [s for s in offered if s.subject in subjects[name] or s.subject not in followed]
        lent += [replace(sample, condition=name) for sample in own or offered]
    return lent


def _is_neutral(part: str) -> bool:
    return part == "na" or CONTROL.fullmatch(part) is not None


def _is_control(name: str) -> bool:
    """A course with no name is one too, as `2h` is beside `2h_LPS`."""
    parts = name_parts(name)
    return not parts or any(map(_is_neutral, parts)) or bool(NEGATED.search(name.casefold()))


def _subjects(design: Design) -> set[frozenset[str]]:
    """Where patients are the conditions, one who came only once is no one else's start."""
    if any(sample.subject for sample in design.samples):
        return set()
    return {
        frozenset(name_parts(cell))
        for heading, cells in design.attributes.items()
        if role_of(heading) is Role.SUBJECT
        for cell in set(cells.values())
    }


def _subject_in(parts: set[str], subjects: set[frozenset[str]]) -> frozenset[str]:
    return frozenset().union(*(subject for subject in subjects if subject <= parts))


def _closest(file: InputFile, name: str, lenders: list[str]) -> str | None:
    """The lender that fits best, so that `mutant_cold` starts from `mutant_untreated`."""
    shared = {lender: len(name_parts(lender) & name_parts(name)) for lender in lenders}
    most = max(shared.values(), default=0)
    best = sorted(lender for lender in shared if shared[lender] == most)
    if len(best) > 1:
        raise file.error(
            f"the start of {examples([name])} could be any of {examples(best)}",
            "In a sample sheet, list the samples that it starts from under that condition too.",
        )
    return best[0] if best else None


def _fits(lender: str, name: str, courses: list[set[str]]) -> bool:
    """False if the lender names another strain or patient, as `wt` or `p1` beside `ko` or `p2`."""
    own, lent = name_parts(name), name_parts(lender)
    stems = {re.sub(r"\d+", "0", part) for part in own}
    for part in name_parts(NEGATED.sub("", lender.casefold())) - own:
        if _is_neutral(part):
            continue
        is_numbered = re.fullmatch(r"[a-z]+0*[1-9]\d*", part)
        if is_numbered and re.sub(r"\d+", "0", part) in stems:
            return False
        # `wt_cold` keeps `wt` from `ko_cold`, but `low glucose` not `glucose` from `ethanol`.
        if any(part in other and (len(lent) > 1 or other & own) for other in courses):
            return False
    return True
