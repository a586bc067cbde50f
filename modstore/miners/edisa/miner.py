"""From profiles to EDISA's modules, each labelled with the most specific type that it satisfies."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np

from modstore.miners.contract import Options
from modstore.miners.decoys import Decoys
from modstore.miners.edisa.definition import fits, shared_times
from modstore.miners.edisa.frames import MIN_POINTS, Candidate
from modstore.miners.edisa.parameters import Parameters
from modstore.miners.edisa.search import search
from modstore.miners.edisa.significance import N_COPIES, DecoyCounter, adding_something
from modstore.miners.filters import most_varying, two_fold, variances
from modstore.model import Course, Floats, Indices, LeftOut, Mined, Module, Profiles
from modstore.notices import count, examples, notify, progress

_ALPHA = 0.01
_MIN_GENES_KEPT, _SHARE_KEPT = 4000, 0.25


def mine(profiles: Profiles, parameters: Parameters, options: Options) -> Mined:
    everything = np.arange(len(profiles.genes))
    short = [course.condition for course in profiles.courses if len(course.times) < MIN_POINTS]
    left_out = [LeftOut(f"fewer than {MIN_POINTS} times", everything, name) for name in short]
    long = [course for course in profiles.courses if course.condition not in short]
    if not long:
        return Mined(
            [], f"No condition has the {MIN_POINTS} times that a correlation needs.", left_out
        )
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
    courses = [replace(course, values=course.values[genes]) for course in long]
    random = np.random.default_rng(options.seed)
    candidates = search(courses, parameters, random, "EDISA")
    account += f", and form {count(len(candidates), 'distinct module')}"
    if options.published:
        return Mined(_modules(courses, genes, candidates, parameters), f"{account}.", left_out)
    modules, verdict = _tested(courses, genes, candidates, parameters, options, random)
    return Mined(modules, f"{account}: {verdict}.", left_out)


def _tested(
    courses: Sequence[Course],
    genes: Indices,
    candidates: list[Candidate],
    parameters: Parameters,
    options: Options,
    random: np.random.Generator,
) -> tuple[list[Module], str]:
    variance = np.array([variances(course.values) for course in courses]).T
    candidates = sorted(candidates, key=lambda c: -variance[c.genes[:, None], c.conditions].sum())
    makers = [Decoys(course.values) for course in courses]

    def draw() -> list[Course]:
        return [
            replace(c, values=maker.draw(random)) for c, maker in zip(courses, makers, strict=True)
        ]

    decoys = draw()
    by_chance = search(decoys, parameters, random, "EDISA's decoys") if candidates else []
    real, chance = DecoyCounter(courses, candidates), DecoyCounter(decoys, by_chance)
    log_samples = log(2 * parameters.samples)  # Each sample is refined under two definitions.
    for _ in progress(range(N_COPIES), "EDISA: testing"):
        decoys = draw()
        for counter in (real, chance):
            counter.add_copy(decoys, parameters.tau_g)
        chance.close_hopeless(-log_samples)
        if not options.keep_all:
            real.close_hopeless(log(_ALPHA) - log_samples)
    # A module's mean is fitted to its genes, which flatters its p-value. The best module mined
    # from decoys shows by how much, if that is more than the number of samples accounts for.
    log_tests = max(log_samples, -chance.log_p().min(initial=0))
    log_p, log_cut = real.log_p(), log(_ALPHA) - log_tests
    if options.keep_all:
        kept = list(range(len(candidates)))
    else:
        kept = adding_something(candidates, real, variance, log_cut)
    modules = [
        replace(module, log_p=log_p[index], log_p_adjusted=min(log_p[index] + log_tests, 0))
        for index, module in zip(
            kept, _modules(courses, genes, [candidates[i] for i in kept], parameters), strict=True
        )
    ]
    n_significant = int((log_p < log_cut).sum())
    how_many = f"{n_significant:,}" if n_significant else "none"
    verdict = f"{how_many} beat shuffled decoys (adjusted p < {_ALPHA})"
    if n_significant and not options.keep_all:
        verdict += f", and {len(kept):,} of those add something to the better ones"
    return modules, verdict


def _modules(
    courses: Sequence[Course], genes: Indices, candidates: list[Candidate], parameters: Parameters
) -> list[Module]:
    several = [candidate for candidate in candidates if len(candidate.conditions) > 1]
    as_coherent = fits(courses, several, [True] * len(several))
    as_independent = fits(courses, candidates, [False] * len(candidates))
    modules = []
    for candidate, fit in zip(candidates, as_independent, strict=True):
        kind = "single"
        times: Sequence[float] | Floats = np.concatenate(
            [courses[i].times for i in candidate.conditions]
        )
        if len(candidate.conditions) > 1:
            kind, coherent_fit = "independent", next(as_coherent)
            if coherent_fit.holds(parameters):
                kind, fit, times = (
                    "coherent",
                    coherent_fit,
                    shared_times(courses, candidate.conditions),
                )
        names = tuple(courses[index].condition for index in candidate.conditions)
        modules.append(
            Module(
                kind, genes[candidate.genes], names, min(times), max(times), scores=1 - fit.genes
            )
        )
    return modules
