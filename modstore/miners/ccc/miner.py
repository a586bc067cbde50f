"""From profiles to CCC's modules: search each condition, test, and drop what is redundant."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np

from modstore.errors import UsageError
from modstore.miners.ccc.condition import Search
from modstore.miners.ccc.gene_filter import filter_genes
from modstore.miners.ccc.parameters import Parameters
from modstore.miners.ccc.redundancy import with_new_genes, without_overlaps
from modstore.miners.contract import Options
from modstore.model import Course, Mined, Module, Profiles
from modstore.notices import count, progress
from modstore.statistics.evidence import Evidence

_MAX_STEPS, _MAX_ROWS = 2e9, 2e7
_STEPS_A_SECOND, _BYTES_A_ROW = 2e7, 100


def mine(
    profiles: Profiles, evidence: Evidence | None, parameters: Parameters, options: Options
) -> Mined:
    searches = [
        Search(
            course,
            filter_genes(course, parameters.change_p, parameters.missing),
            parameters,
            options,
        )
        for course in profiles.courses
    ]
    _refuse_explosion(searches, parameters)
    seeds = np.random.SeedSequence(options.seed).spawn(len(searches))
    for search, seed in progress(list(zip(searches, seeds, strict=True)), "CCC"):
        search.run(np.random.default_rng(seed))
    left_out = [entry for search in searches for entry in search.filtered.left_out]
    n_maximal = sum(search.n_maximal for search in searches)
    n_passed, kept = 0, []
    for search in searches:
        # The paper has one condition. By default the error is held for the whole run.
        passed = _adjusted(search.candidates, search.n_maximal if options.published else n_maximal)
        if not options.keep_all:
            passed = [m for m in passed if (m.log_p_adjusted or 0) < log(parameters.alpha)]
        n_passed += len(passed)
        kept += passed if options.keep_all else _distinct(passed, search.course, parameters)
    account = _account(searches, n_passed, len(kept), parameters, options)
    return Mined(sorted(kept, key=_rank_key), account, left_out)


def _refuse_explosion(searches: Sequence[Search], parameters: Parameters) -> None:
    if not (parameters.errors or parameters.max_lag):
        return
    costs = [
        parameters.variant.cost(len(s.filtered.changing), len(s.course.times)) for s in searches
    ]
    steps, rows = sum(cost[0] for cost in costs), max(cost[1] for cost in costs)
    if steps > _MAX_STEPS or rows > _MAX_ROWS:
        minutes = steps / _STEPS_A_SECOND / 60
        raise UsageError(
            f"With ccc.errors={parameters.errors} and ccc.max_lag={parameters.max_lag}, CCC could "
            f"take {steps:.1e} steps (an estimated {minutes:,.0f} minutes) and "
            f"{rows * _BYTES_A_ROW / 1e9:,.1f} GB. The limits are {_MAX_STEPS:.0e} steps and "
            f"{_MAX_ROWS * _BYTES_A_ROW / 1e9:g} GB. Lower one of the two, or ccc.change_p."
        )


def _adjusted(candidates: list[Module], n_tests: int) -> list[Module]:
    return [
        replace(module, log_p_adjusted=min((module.log_p or 0) + log(n_tests), 0))
        for module in candidates
    ]


def _rank_key(module: Module) -> tuple[object, ...]:
    return module.log_p, -len(module.genes), module.conditions, module.time_start, module.pattern


def _distinct(modules: list[Module], course: Course, parameters: Parameters) -> list[Module]:
    modules = without_overlaps(sorted(modules, key=_rank_key), course, parameters.max_overlap)
    return with_new_genes(modules, course, parameters.min_new)


def _account(
    searches: list[Search], n_passed: int, n_kept: int, parameters: Parameters, options: Options
) -> str:
    low, high = (f(len(s.filtered.changing) for s in searches) for f in (min, max))
    usable = f"{high:,}" if low == high else f"{low:,} to {high:,}"
    n_maximal = sum(search.n_maximal for search in searches)
    vary = "change beyond noise" if parameters.change_p < 1 else "vary"
    vary = vary if parameters.missing else f"are complete and {vary}"
    opening = (
        f"{usable} of {count(len(searches[0].course.values), 'gene')} {vary}, "
        f"and form {count(n_maximal, 'maximal pattern')}"
    )
    if max(parameters.min_genes, parameters.min_times) > 2:
        opening += f". Of those with {parameters.min_genes} genes and {parameters.min_times} times"
    if options.keep_all:
        return f"{opening}: all {n_kept:,} are kept."
    rival = "the paper's Markov model expects" if searches[0].is_markov else "in shuffled decoys"
    test = f"more common than {rival} (Bonferroni p < {parameters.alpha:g})"
    if not n_passed:
        return f"{opening}: none is {test}."
    return f"{opening}: {n_passed:,} are {test}, and {n_kept:,} of those are distinct."
