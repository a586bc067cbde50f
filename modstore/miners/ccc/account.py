"""How a run got from genes to modules, in a sentence or two."""

from collections.abc import Iterable, Sequence

import numpy as np

from modstore.miners.ccc.condition import Search
from modstore.miners.filters import REPLICATES_WOULD_HELP
from modstore.notices import count


def account_of(searches: Sequence[Search], n_passed: int, n_kept: int) -> str:
    first, parameters = searches[0], searches[0].parameters
    opening = (
        f"{_range(len(search.filtered.changing) for search in searches)} of "
        f"{count(len(first.course.values), 'gene')} {_filter_text(first)}, and form "
        f"{count(sum(search.n_maximal for search in searches), 'maximal pattern')}"
    )
    if max(parameters.min_genes, parameters.min_times) > 2:
        opening += f". Of those with {parameters.min_genes} genes and {parameters.min_times} times"
    if first.options.keep_all:
        return f"{opening}: all {n_kept:,} are kept."
    if n_passed:
        passed = f"{n_passed:,} are {_demand(searches)}"
        return f"{opening}: {passed}, and {n_kept:,} of those are distinct."
    advice = "" if first.options.published else f" {_advice(searches)}"
    return f"{opening}: none is {_demand(searches)}.{advice}"


def _range(numbers: Iterable[int]) -> str:
    ordered = sorted(numbers)
    return f"{ordered[0]:,}" if ordered[0] == ordered[-1] else f"{ordered[0]:,} to {ordered[-1]:,}"


def _filter_text(search: Search) -> str:
    if search.has_evidence:
        change = "respond"
    else:
        change = "change beyond noise" if search.parameters.change_p < 1 else "vary"
    return change if search.parameters.missing else f"are complete and {change}"


def _demand(searches: Sequence[Search]) -> str:
    first = searches[0]
    if first.has_evidence:
        return f"shared by at least {_range(search.min_genes for search in searches)} genes"
    rival = "the paper's Markov model expects" if first.is_markov else "in shuffled decoys"
    return f"more common than {rival} (Bonferroni p < {first.parameters.alpha:g})"


def _advice(searches: Sequence[Search]) -> str:
    if not searches[0].parameters.missing and any(map(_has_many_gaps, searches)):
        return "Most genes have a missing value, which --param ccc.missing=true allows."
    if searches[0].has_evidence:
        return "More replicates would show more genes to change, and --all keeps every pattern."
    return REPLICATES_WOULD_HELP


def _has_many_gaps(search: Search) -> bool:
    return bool(np.isnan(search.course.values).any(axis=1).mean() > 0.5)
