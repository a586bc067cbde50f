"""From profiles to EDISA's modules, each labelled with the most specific type that it satisfies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import log

import numpy as np

from modstore.miners.contract import Options
from modstore.miners.edisa.definition import fits, shared_times
from modstore.miners.edisa.frames import MIN_POINTS, Candidate
from modstore.miners.edisa.parameters import Parameters
from modstore.miners.edisa.search import search
from modstore.miners.edisa.significance import N_COPIES, DecoyCounter, adding_something
from modstore.miners.filters import most_varying, two_fold, variances
from modstore.model import Course, Indices, LeftOut, Mined, Module, Profiles
from modstore.notices import count, examples, notify, progress
from modstore.statistics.decoys import Decoys
from modstore.statistics.evidence import Evidence

_ALPHA = 0.01
_MIN_GENES_KEPT, _SHARE_KEPT = 4000, 0.25

Verdicts = list[tuple[Candidate, float, float]]  # With the log of p and of adjusted p.


def mine(
    profiles: Profiles, evidence: Evidence | None, parameters: Parameters, options: Options
) -> Mined:
    everything = np.arange(len(profiles.genes))
    short = [course.condition for course in profiles.courses if len(course.times) < MIN_POINTS]
    left_out = [LeftOut(f"fewer than {MIN_POINTS} times", everything, name) for name in short]
    long = [course for course in profiles.courses if course.condition not in short]
    if not long:
        return Mined([], f"No condition has the {MIN_POINTS} times that EDISA needs.", left_out)
    if short:
        notify(f"EDISA leaves out {examples(short, 6)}, with fewer than {MIN_POINTS} times.")
    if options.published:
        genes, rule = two_fold(profiles, long), "change two-fold"
    else:
        n_kept = max(_MIN_GENES_KEPT, int(_SHARE_KEPT * len(everything)))
        genes, rule = most_varying(long, n_kept), "vary the most"
    left_out.append(LeftOut(f"not among those that {rule}", np.setdiff1d(everything, genes)))
    account = f"{len(genes):,} of {count(len(everything), 'gene')} {rule}"
    if len(genes) < parameters.min_genes:
        return Mined([], f"{account}, too few for a module.", left_out)
    courses, random = _only(long, genes), np.random.default_rng(options.seed)
    candidates = search(courses, parameters, random, "EDISA")
    account += f", and form {count(len(candidates), 'distinct module')}"
    if options.published or not candidates:
        return Mined(_modules(courses, genes, candidates, parameters), f"{account}.", left_out)
    draw = _decoy_source(long, len(genes), random)
    verdicts, verdict = _tested(courses, candidates, draw, parameters, options.keep_all, random)
    modules = _modules(courses, genes, [candidate for candidate, _, _ in verdicts], parameters)
    modules = [
        replace(module, log_p=log_p, log_p_adjusted=adjusted)
        for module, (_, log_p, adjusted) in zip(modules, verdicts, strict=True)
    ]
    return Mined(modules, f"{account}: {verdict}.", left_out)


def _only(courses: Sequence[Course], genes: Indices) -> list[Course]:
    return [course.only(genes) for course in courses]


def _decoy_source(
    courses: Sequence[Course], n_kept: int, random: np.random.Generator
) -> Callable[[], list[Course]]:
    """Decoys go through the gene filter too, since it favours whatever a noisy array touches."""
    makers = [Decoys(course.values) for course in courses]

    def draw() -> list[Course]:
        decoys = [replace(c, values=m.draw(random)) for c, m in zip(courses, makers, strict=True)]
        return _only(decoys, most_varying(decoys, n_kept))

    return draw


def _tested(
    courses: Sequence[Course],
    candidates: list[Candidate],
    draw: Callable[[], list[Course]],
    parameters: Parameters,
    keep_all: bool,
    random: np.random.Generator,
) -> tuple[Verdicts, str]:
    variance = np.array([variances(course.values) for course in courses]).T
    candidates = sorted(candidates, key=lambda c: -variance[c.genes[:, None], c.conditions].sum())
    decoys = draw()
    chance = DecoyCounter(decoys, search(decoys, parameters, random, "EDISA's decoys"))
    real = DecoyCounter(courses, candidates)
    log_samples = log(2 * parameters.samples)  # Each sample is refined under two definitions.
    for _ in progress(range(N_COPIES), "EDISA: testing"):
        decoys = draw()
        for counter in (real, chance):
            counter.add_copy(decoys, parameters.tau_g)
        chance.close_hopeless(-log_samples)
        if not keep_all:
            real.close_hopeless(log(_ALPHA) - log_samples)
    # A module's mean is fitted to its genes, which flatters its p-value. The best module mined
    # from decoys shows by how much, if that is more than the number of samples accounts for.
    log_tests = max(log_samples, -chance.log_p().min(initial=0))
    log_p, log_cut = real.log_p(), log(_ALPHA) - log_tests
    n_significant = int((log_p < log_cut).sum())
    how_many = f"{n_significant:,}" if n_significant else "none"
    verdict = f"{how_many} beat shuffled decoys (adjusted p < {_ALPHA})"
    kept = (
        range(len(candidates))
        if keep_all
        else adding_something(candidates, real, variance, log_cut)
    )
    if n_significant and not keep_all:
        verdict += f", and {len(kept):,} of those add something to the better ones"
    return [(candidates[i], log_p[i], min(log_p[i] + log_tests, 0)) for i in kept], verdict


def _modules(
    courses: Sequence[Course], genes: Indices, candidates: list[Candidate], parameters: Parameters
) -> list[Module]:
    several = [candidate for candidate in candidates if len(candidate.conditions) > 1]
    as_coherent = fits(courses, several, [True] * len(several))
    as_independent = fits(courses, candidates, [False] * len(candidates))
    modules = []
    for candidate, fit in zip(candidates, as_independent, strict=True):
        inside = [courses[index] for index in candidate.conditions]
        kind = "single" if len(inside) == 1 else "independent"
        span = min(course.times[0] for course in inside), max(course.times[-1] for course in inside)
        if len(inside) > 1 and (coherent_fit := next(as_coherent)).holds(parameters):
            times = shared_times(courses, candidate.conditions)
            kind, fit, span = "coherent", coherent_fit, (times[0], times[-1])
        names = tuple(course.condition for course in inside)
        modules.append(Module(kind, genes[candidate.genes], names, *span, scores=1 - fit.genes))
    return modules
