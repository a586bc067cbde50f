"""From the hundreds of modules that hold to the few that each add something.

`variance` is always that of each gene (rows) in each condition.
"""

from collections.abc import Callable, Sequence
from math import log

import numpy as np

from modstore.miners.edisa.frames import Candidate
from modstore.miners.edisa.parameters import Parameters
from modstore.miners.edisa.significance import ALPHA, DecoyCounter, DecoySource, count_decoys
from modstore.miners.filters import REPLICATES_WOULD_HELP, variances
from modstore.model import Course, Floats

# Of a module's variance, the share that no better module may have. Less keeps near repeats.
_MIN_NEW_SHARE = 1 / 3
# Of all the variance, the share that a module must add if it faces no decoys. Less lengthens the
# list with the fringes of large responses, and more loses small ones.
_MIN_SHARE_OF_ALL = 0.003
_ADD = "of those add something to the better ones."

# Modules with the log of p and of adjusted p, if they were tested, and how the account ends.
Selection = tuple[list[tuple[Candidate, float | None, float | None]], str]


def by_variance(
    candidates: Sequence[Candidate], variance: Floats, parameters: Parameters, keep_all: bool
) -> Selection:
    """For genes that have been tested. `variance` is 0 where a gene does not change."""
    ranked = _ranked(candidates, variance)
    if keep_all:
        return [(candidate, None, None) for candidate in ranked], "all are kept."
    least = _MIN_SHARE_OF_ALL * variance.sum()

    def is_enough(_: int, new: Floats, __: float) -> bool:
        return bool(new.sum() >= least and new.any(axis=1).sum() >= parameters.min_genes)

    kept = _adding_something(ranked, variance, is_enough)
    if kept:
        verdict = f"{len(kept):,} {_ADD}"
    else:
        verdict = f"none holds {_MIN_SHARE_OF_ALL:.1%} of their change. --all keeps them."
    return [(ranked[index], None, None) for index in kept], verdict


def by_decoys(
    candidates: Sequence[Candidate],
    courses: Sequence[Course],
    source: DecoySource,
    parameters: Parameters,
    keep_all: bool,
) -> Selection:
    variance = np.column_stack([variances(course.values) for course in courses])
    ranked = _ranked(candidates, variance)
    counter = DecoyCounter(courses, ranked)
    log_tests = count_decoys(counter, source, parameters, keep_all)
    log_p, log_cut = counter.log_p(), log(ALPHA) - log_tests

    def is_enough(index: int, _: Floats, share: float) -> bool:
        return bool(log_p[index] < log_cut and counter.log_p_of_part(index, share) < log_cut)

    kept = range(len(ranked)) if keep_all else _adding_something(ranked, variance, is_enough)
    beat, n_significant = f"beat shuffled decoys (adjusted p < {ALPHA})", (log_p < log_cut).sum()
    if not n_significant:
        verdict = f"none {beat}. {REPLICATES_WOULD_HELP}"
    elif keep_all:
        verdict = f"{n_significant:,} {beat}."
    else:
        verdict = f"{n_significant:,} {beat}, and {len(kept):,} {_ADD}"
    return [(ranked[i], log_p[i], min(log_p[i] + log_tests, 0)) for i in kept], verdict


def _ranked(candidates: Sequence[Candidate], variance: Floats) -> list[Candidate]:
    return sorted(candidates, key=lambda c: -variance[c.genes[:, None], c.conditions].sum())


def _adding_something(
    ranked: Sequence[Candidate], variance: Floats, is_enough: Callable[[int, Floats, float], bool]
) -> list[int]:
    """In order, keep each module of which enough is new.

    `is_enough` gets a module's place, the variance in it that is new, and that as a share.
    """
    unexplained, kept = variance.copy(), []
    for index, candidate in enumerate(ranked):
        cells = candidate.genes[:, None], candidate.conditions
        new = unexplained[cells]
        share = new.sum() / (variance[cells].sum() or 1)
        if share >= _MIN_NEW_SHARE and is_enough(index, new, share):
            unexplained[cells] = 0
            kept.append(index)
    return kept
