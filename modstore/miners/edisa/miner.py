"""From profiles to EDISA's modules, each labelled with the most specific type that it satisfies."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from modstore.miners.contract import Options
from modstore.miners.edisa.definition import fits, shared_times
from modstore.miners.edisa.frames import MIN_POINTS, Candidate
from modstore.miners.edisa.gene_filter import filter_genes
from modstore.miners.edisa.parameters import Parameters
from modstore.miners.edisa.search import search
from modstore.miners.edisa.selection import by_decoys, by_variance
from modstore.miners.edisa.significance import DecoySource
from modstore.miners.filters import responding_by_condition, variances
from modstore.model import Course, Floats, Indices, LeftOut, Mined, Module, Profiles
from modstore.notices import count, examples, notify
from modstore.statistics.evidence import Evidence

_FEWER_TIMES = "With replicates, the other miners can work from two or three."
_LOOSER = "A larger edisa.tau_g or a smaller edisa.min_genes would admit more."


def mine(
    profiles: Profiles, evidence: Evidence | None, parameters: Parameters, options: Options
) -> Mined:
    everything = np.arange(len(profiles.genes))
    short = [course.condition for course in profiles.courses if len(course.times) < MIN_POINTS]
    left_out = [LeftOut(f"fewer than {MIN_POINTS} times", everything, name) for name in short]
    long = [course for course in profiles.courses if course.condition not in short]
    if not long:
        account = f"No condition has the {MIN_POINTS} times that EDISA needs."
        return Mined([], account + _advice(options, _FEWER_TIMES), left_out)
    if short:
        notify(f"EDISA leaves out {examples(short, 6)}, with fewer than {MIN_POINTS} times.")
    genes, account, dropped = filter_genes(profiles, long, evidence, options.published)
    left_out += dropped
    if len(genes) < parameters.min_genes:
        advice = _advice(options, f"That takes edisa.min_genes, which is {parameters.min_genes}.")
        return Mined([], f"{account}, too few for a module.{advice}", left_out)
    courses, random = [c.only(genes) for c in long], np.random.default_rng(options.seed)
    candidates = search(courses, parameters, random, "EDISA")
    account += f", and form {count(len(candidates), 'distinct module')}"
    if not candidates:
        return Mined([], f"{account}.{_advice(options, _LOOSER)}", left_out)
    if options.published:
        return Mined(_modules(courses, genes, candidates, parameters), f"{account}.", left_out)
    if evidence is None:
        source = DecoySource(long, len(genes), random)
        chosen, verdict = by_decoys(candidates, courses, source, parameters, options.keep_all)
    else:
        variance = _significant_variance(courses, evidence.only(genes))
        chosen, verdict = by_variance(candidates, variance, parameters, options.keep_all)
    modules = _modules(courses, genes, [candidate for candidate, _, _ in chosen], parameters)
    modules = [
        replace(module, log_p=log_p, log_p_adjusted=adjusted)
        for module, (_, log_p, adjusted) in zip(modules, chosen, strict=True)
    ]
    return Mined(modules, f"{account}: {verdict}", left_out)


def _advice(options: Options, sentence: str) -> str:
    return "" if options.published else f" {sentence}"


def _significant_variance(courses: Sequence[Course], evidence: Evidence) -> Floats:
    changes = responding_by_condition(evidence)
    return np.column_stack(
        [np.where(changes[c.condition], variances(c.values), 0) for c in courses]
    )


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
