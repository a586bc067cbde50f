"""From profiles to the significant, distinct biclusters of each condition."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import log

import numpy as np

from modstore.errors import UsageError
from modstore.miners.ccc.discretise import DISCRETISATIONS, NEUTRAL, Symbols
from modstore.miners.ccc.gene_filter import Filtered, filter_genes
from modstore.miners.ccc.redundancy import with_new_genes, without_overlaps
from modstore.miners.ccc.search import maximal_biclusters
from modstore.miners.ccc.significance import DecoyTest, MarkovTest
from modstore.miners.contract import MAX_MODULES, Options, parameter
from modstore.miners.decoys import Decoys
from modstore.model import Course, Mined, Module, Profiles
from modstore.notices import count, progress


@dataclass(frozen=True)
class Parameters:
    discretisation: str = parameter("mean_sd", published="relative", choices=tuple(DISCRETISATIONS))
    # Below 1, since a gene that is high for half of the times has z-scores of exactly 1 and -1.
    threshold: float = parameter(0.85, between=(0, 100))
    change_p: float = parameter(1e-4, published=1.0, between=(1e-300, 1))
    min_genes: int = parameter(2, between=(2, 1_000_000))
    min_times: int = parameter(2, between=(2, 10_000))
    in_network: bool = parameter(False)
    alpha: float = parameter(0.01, between=(1e-300, 1))
    max_overlap: float = parameter(1.0, published=0.25, between=(0, 1))
    min_new: float = parameter(0.25, published=0.0, between=(0, 1))


@dataclass
class _Search:
    """One condition's result. `candidates` may hold more than will turn out to be significant."""

    course: Course
    n_genes: int = 0
    n_maximal: int = 0
    candidates: list[Module] = field(default_factory=list)


def mine(profiles: Profiles, parameters: Parameters, options: Options) -> Mined:
    searches, left_out = [], []
    seeds = np.random.SeedSequence(options.seed).spawn(len(profiles.courses))
    for course, seed in progress(list(zip(profiles.courses, seeds, strict=True)), "CCC"):
        filtered = filter_genes(course, parameters.change_p)
        left_out += filtered.left_out
        searches.append(_search(course, filtered, parameters, options, np.random.default_rng(seed)))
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


def _search(
    course: Course,
    filtered: Filtered,
    parameters: Parameters,
    options: Options,
    random: np.random.Generator,
) -> _Search:
    genes = filtered.changing
    search = _Search(course, len(genes))
    if len(genes) < 2:
        return search
    discretise = DISCRETISATIONS[parameters.discretisation]
    symbols = discretise(course.values[genes], parameters.threshold)
    test = (
        MarkovTest(symbols)
        if options.published
        else DecoyTest(symbols, _decoy_symbols(course, filtered, parameters, random))
    )
    for window in maximal_biclusters(symbols):
        search.n_maximal += len(window.sizes)
        last = window.stop - 1 + discretise.extra_times
        if last - window.start + 1 < parameters.min_times or not len(window.sizes):
            continue
        log_p, patterns = test(window), symbols[:, window.start : window.stop]
        chosen = window.sizes >= parameters.min_genes
        if not options.keep_all:  # The count so far already rules most of them out.
            chosen &= log_p < log(parameters.alpha) - log(search.n_maximal)
        if not (options.keep_all or options.published):
            chosen[chosen] = (patterns[window.examples[chosen]] != NEUTRAL).any(axis=1)
        _refuse_too_many(len(search.candidates) + int(chosen.sum()))
        search.candidates += [
            Module(
                kind="ccc",
                genes=genes[rows],
                conditions=(course.condition,),
                time_start=course.times[window.start],
                time_end=course.times[last],
                log_p=float(module_log_p),
                pattern=discretise.spell(patterns[rows[0]]),
            )
            for rows, module_log_p in zip(window.members(chosen), log_p[chosen], strict=True)
        ]
    return search


def _decoy_symbols(
    course: Course, filtered: Filtered, parameters: Parameters, random: np.random.Generator
) -> Callable[[], Symbols]:
    """Decoys are drawn before the filter, which favours genes that spike on a noisy array."""
    decoys = Decoys(course.values[filtered.usable])
    discretise = DISCRETISATIONS[parameters.discretisation]

    def draw() -> Symbols:
        values = decoys.draw(random)
        return discretise(values[values.var(axis=1) > filtered.noise_limit], parameters.threshold)

    return draw


def _refuse_too_many(n_modules: int) -> None:
    if n_modules > MAX_MODULES:
        raise UsageError(
            f"CCC would keep more than {MAX_MODULES:,} biclusters in one condition. "
            "Raise ccc.min_genes or ccc.min_times with --param, or leave out --all."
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
    searches: list[_Search], n_passed: int, n_kept: int, parameters: Parameters, options: Options
) -> str:
    low, high = min(s.n_genes for s in searches), max(s.n_genes for s in searches)
    usable = f"{high:,}" if low == high else f"{low:,} to {high:,}"
    n_maximal = sum(search.n_maximal for search in searches)
    vary = "change beyond noise" if parameters.change_p < 1 else "vary"
    opening = (
        f"{usable} of {count(len(searches[0].course.values), 'gene')} are complete and {vary}, "
        f"and form {count(n_maximal, 'maximal pattern')}"
    )
    if max(parameters.min_genes, parameters.min_times) > 2:
        opening += f". Of those with {parameters.min_genes} genes and {parameters.min_times} times"
    if options.keep_all:
        return f"{opening}: all {n_kept:,} are kept."
    rival = "the paper's Markov model expects" if options.published else "in shuffled decoys"
    test = f"more common than {rival} (Bonferroni p < {parameters.alpha:g})"
    if not n_passed:
        return f"{opening}: none is {test}."
    return f"{opening}: {n_passed:,} are {test}, and {n_kept:,} of those are distinct."
