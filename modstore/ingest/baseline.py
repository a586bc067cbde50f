"""A time 0 that was measured once for several conditions."""

import re
from collections import defaultdict
from dataclasses import replace

from modstore.model import Design
from modstore.notices import examples, notify

_CONTROL = re.compile(r"control|ctrl|ctl|untreated|mock|vehicle|unstim(ulated)?", re.IGNORECASE)
_BASELINE = re.compile(
    r"base(line)?|pre(treatment)?|none|naive|start|initial|ref(erence)?|t?0[a-z]*|time0?"
)


def share_time_zero(design: Design) -> Design:
    """Lend time 0 to the conditions that lack it.

    The lender is a condition that has nothing else, or a control if no other condition has a
    time 0. Of several, each condition takes the one whose name it shares most parts of, so that
    `mutant_cold` starts from `mutant_untreated`.
    """
    times = defaultdict(set)
    for sample in design.samples:
        times[sample.condition].add(sample.time)
    starting = [condition for condition in times if 0 in times[condition]]
    lenders = [condition for condition in starting if times[condition] == {0}]
    if not lenders and all(_CONTROL.search(condition) for condition in starting):
        lenders = starting
    borrowers = defaultdict(list)
    for condition in times:
        is_course = len(times[condition]) > 1 or condition not in lenders
        if (
            is_course
            and min(times[condition]) > 0
            and (lender := _closest(condition, lenders)) is not None
        ):
            borrowers[lender].append(condition)
    if "" in lenders:  # A time 0 with no condition at all is one more replicate of every other.
        borrowers[""] += [condition for condition in starting if condition not in lenders]
    samples = []
    for sample in design.samples:
        lent_to = borrowers.get(sample.condition, []) if sample.time == 0 else []
        samples += [replace(sample, condition=condition) for condition in lent_to]
        if not lent_to or times[sample.condition] != {0}:
            samples.append(sample)
    for lender, conditions in borrowers.items():
        if conditions:
            whose = f" of {lender!r}" if lender else ""
            notify(f"Time 0{whose} is shared with {examples(conditions, 6)}.")
    return replace(design, samples=tuple(dict.fromkeys(samples)))


def _closest(condition: str, lenders: list[str]) -> str | None:
    """The lender that fits best. One that names another strain or patient does not fit at all."""

    def parts(name: str) -> set[str]:
        return set(re.split(r"[ _.-]+", name.casefold())) - {""}

    shared = {lender: len(parts(lender) & parts(condition)) for lender in lenders}
    best = [lender for lender in lenders if shared[lender] == max(shared.values())]
    if len(best) != 1:
        return None
    others = parts(best[0]) - parts(condition)
    is_neutral = all(_CONTROL.fullmatch(part) or _BASELINE.fullmatch(part) for part in others)
    return best[0] if is_neutral else None
