"""From profiles to CCC's modules: search each condition, test, and drop what is redundant."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np

from modstore.errors import UsageError
from modstore.miners.ccc.account import account_of
from modstore.miners.ccc.condition import Search
from modstore.miners.ccc.gene_filter import filter_genes
from modstore.miners.ccc.parameters import Parameters
from modstore.miners.ccc.redundancy import with_new_genes, without_overlaps
from modstore.miners.contract import Options
from modstore.miners.filters import responding_by_condition
from modstore.model import Course, Mined, Module, Profiles
from modstore.notices import notify, progress
from modstore.statistics.evidence import Evidence

_MAX_STEPS, _MAX_ROWS = 2e9, 2e7
_STEPS_A_SECOND, _BYTES_A_ROW = 2e7, 100


def mine(
    profiles: Profiles, evidence: Evidence | None, parameters: Parameters, options: Options
) -> Mined:
    if evidence is not None:
        _mention_unused(parameters)
    is_significant = {} if evidence is None else responding_by_condition(evidence)
    searches = []
    for course in profiles.courses:
        filtered = filter_genes(
            course, is_significant.get(course.condition), parameters.change_p, parameters.missing
        )
        searches.append(Search(course, filtered, parameters, options, evidence is not None))
    _refuse_explosion(searches, parameters)
    seeds = np.random.SeedSequence(options.seed).spawn(len(searches))
    for search, seed in progress(list(zip(searches, seeds, strict=True)), "CCC"):
        search.run(np.random.default_rng(seed))
    left_out = [entry for search in searches for entry in search.filtered.left_out]
    n_maximal = sum(search.n_maximal for search in searches)
    n_passed, kept = 0, []
    for search in searches:
        passed = _passed(search, n_maximal)
        n_passed += len(passed)
        kept += passed if options.keep_all else _distinct(passed, search.course, parameters)
    account = account_of(searches, n_passed, len(kept))
    return Mined(sorted(kept, key=_rank_key), account, left_out)


def _mention_unused(parameters: Parameters) -> None:
    if (parameters.change_p, parameters.alpha) != (Parameters.change_p, Parameters.alpha):
        notify(
            "ccc.change_p and ccc.alpha play no part, since the genes were tested. "
            "They apply with --decoys."
        )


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
            f"{_MAX_ROWS * _BYTES_A_ROW / 1e9:g} GB. Lower one of the two, or mine fewer genes."
        )


def _passed(search: Search, n_maximal_in_run: int) -> list[Module]:
    if search.has_evidence:
        return search.candidates
    # The paper has one condition. By default the error is held for the whole run.
    n_tests = search.n_maximal if search.options.published else n_maximal_in_run
    adjusted = [
        replace(module, log_p_adjusted=min((module.log_p or 0) + log(n_tests), 0))
        for module in search.candidates
    ]
    if search.options.keep_all:
        return adjusted
    return [m for m in adjusted if (m.log_p_adjusted or 0) < log(search.parameters.alpha)]


def _rank_key(module: Module) -> tuple[object, ...]:
    """By p-value or, where patterns were not tested, by genes x letters."""
    n_genes = len(module.genes)
    first = -n_genes * len(module.pattern or "") if module.log_p is None else module.log_p
    return first, -n_genes, module.conditions, module.time_start, module.pattern


def _distinct(modules: list[Module], course: Course, parameters: Parameters) -> list[Module]:
    modules = without_overlaps(sorted(modules, key=_rank_key), course, parameters.max_overlap)
    return with_new_genes(modules, course, parameters.min_new)
