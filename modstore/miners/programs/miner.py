"""From profiles to programs, in the order in which they begin."""

from dataclasses import dataclass

import numpy as np

from modstore.miners.contract import Options, Verdict, parameter
from modstore.miners.filters import NO_CHANGE
from modstore.miners.likeness import likeness
from modstore.miners.programs.grouping import NONE, group
from modstore.miners.programs.responding import (
    beats_decoys,
    beyond_noise,
    by_tests,
    centred,
)
from modstore.model import Course, Indices, LeftOut, Mined, Module, Profiles
from modstore.notices import count
from modstore.statistics.directions import unit_rows
from modstore.statistics.evidence import Evidence
from modstore.statistics.means import mean_present
from modstore.statistics.responses import landmarks

_WOULD_HELP = "Replicates would help most, and then more times."


@dataclass(frozen=True)
class Parameters:
    max_programs: int = parameter(16, between=(1, 16))
    min_genes: int = parameter(5, between=(2, 1_000_000))


def mine(
    profiles: Profiles, evidence: Evidence | None, parameters: Parameters, options: Options
) -> Mined:
    random, everything = np.random.default_rng(options.seed), np.arange(len(profiles.genes))
    if evidence is None:
        responding = beyond_noise(profiles)
        rule, reason = "vary more than noise", "no change beyond noise"
    else:
        responding = by_tests(evidence)
        rule, reason = "respond", NO_CHANGE
    genes = responding.genes
    left_out = [LeftOut(reason, np.setdiff1d(everything, genes))]
    account = f"{len(genes):,} of {count(len(everything), 'gene')} {rule}"
    if len(genes) < parameters.min_genes:
        help_ = _WOULD_HELP if evidence is None else "More replicates would help."
        return Mined(
            [], f"{account}, and a program takes {parameters.min_genes}. {help_}", left_out
        )
    if evidence is None and not (options.keep_all or beats_decoys(profiles, responding, random)):
        verdict = "they share no more of a shape than shuffled decoys do"
        return Mined([], f"{account}, but {verdict}. {_WOULD_HELP}", left_out)
    groups = group(responding, parameters.max_programs, parameters.min_genes, random)
    programs = [_program(profiles, genes[groups == n]) for n in np.unique(groups[groups != NONE])]
    left_out.append(LeftOut("follows no program", genes[groups == NONE]))
    n_placed = np.count_nonzero(groups != NONE)
    account += f", and {n_placed:,} of them fall into {count(len(programs), 'program')}."
    return Mined(sorted(programs, key=lambda p: _timing(profiles, p)), account, left_out)


def _program(profiles: Profiles, genes: Indices) -> Module:
    courses = [course for course in profiles.courses if len(course.times) > 1]
    responses = centred([course.values[genes] for course in courses])
    return Module(
        kind="program",
        genes=genes,
        conditions=tuple(course.condition for course in courses),
        time_start=min(course.times[0] for course in courses),
        time_end=max(course.times[-1] for course in courses),
        scores=unit_rows(responses) @ unit_rows(responses.mean(axis=0, keepdims=True))[0],
    )


def _timing(profiles: Profiles, program: Module) -> tuple[float, ...]:
    """The onset where the response is largest. Of equals, rises come first, and then the larger."""
    found = [
        _course_landmarks(course.only(program.genes))
        for course in profiles.courses
        if course.condition in program.conditions
    ]
    largest, _, onset = max(np.nan_to_num(found).tolist(), key=lambda each: abs(each[0]))
    return onset, largest < 0, -abs(largest)


def _course_landmarks(course: Course) -> list[float]:
    changes = course.values if course.is_from_zero else course.values - course.values[:, :1]
    return landmarks(mean_present(changes)[None], course.times)[:, 0].tolist()


def explain(profiles: Profiles, module: Module, gene: int, parameters: Parameters) -> Verdict:
    rule = (
        "Each responding gene goes to the one program that it is nearest to, if it follows that "
        "program clearly beyond its own noise."
    )
    verdict = likeness(profiles, module, gene, parameters)
    return Verdict([rule, verdict.reasons[0]], verdict.conditions)
