"""From profiles to adaptive modules: first those that stand apart, then the continuum's cores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from modstore.miners.adaptive.agreement import LEAST_APART, agreeing, correlations
from modstore.miners.adaptive.continuum import Cores
from modstore.miners.adaptive.found import ALPHA, Found
from modstore.miners.adaptive.responses import Responses
from modstore.miners.adaptive.separate import SeparateModules
from modstore.miners.adaptive.significance import DecoyTest, ReplicateTest, Test
from modstore.miners.contract import Options, parameter
from modstore.miners.filters import responding, variances
from modstore.model import Course, Indices, LeftOut, Mined, Module, Profiles
from modstore.notices import count
from modstore.statistics.evidence import Evidence
from modstore.statistics.means import centred_rows, mean_present

_FEWEST_FOR_DECOYS = 20
_MIN_SHARED_TIMES = 4
_COHERENT = 0.9


@dataclass(frozen=True)
class Parameters:
    min_genes: int = parameter(5, between=(2, 1_000_000))
    max_cores: int = parameter(200, between=(0, 10_000))


def mine(
    profiles: Profiles, evidence: Evidence | None, parameters: Parameters, options: Options
) -> Mined:
    everything = np.arange(len(profiles.genes))
    courses = [course for course in profiles.courses if len(course.times) > 1]
    left_out = [
        LeftOut("one time", everything, c.condition) for c in profiles.courses if len(c.times) < 2
    ]
    variance = sum((variances(course.values) for course in courses), np.zeros(len(everything)))
    genes = np.flatnonzero(variance)
    left_out.append(LeftOut("no variance", np.flatnonzero(variance == 0)))
    if evidence is None:
        may_belong, verb, fewest = np.ones(len(genes), bool), "vary", _FEWEST_FOR_DECOYS
        too_few = f"telling a module from chance takes {fewest}. Replicates would help"
    else:
        may_belong = responding(evidence)[genes]
        left_out.append(LeftOut("no significant change over time", genes[~may_belong]))
        verb, fewest = "respond", parameters.min_genes
        too_few = f"a module takes {fewest} (adaptive.min_genes). More replicates would help"
    account = f"{may_belong.sum():,} of {count(len(everything), 'gene')} {verb}"
    if may_belong.sum() < fewest:
        return Mined([], f"{account}, and {too_few}.", left_out)

    random = np.random.default_rng(options.seed)
    unit = float(np.median(variance[genes]) / len(courses)) ** 0.5
    matrices = [course.values[genes] for course in courses]
    if evidence is None:
        test: Test = DecoyTest(matrices, unit, random)
    else:
        means, points = evidence.placing.means[genes], evidence.model.layout.courses
        placed = Responses.of([means[:, points[course.condition]] for course in courses], unit)
        test = ReplicateTest(placed, may_belong)
    shown = Responses.of(matrices, unit)
    found, verdict = _search(test, shown, parameters, options.keep_all, random)
    modules = [_module(courses, genes, shown, module) for module in found]
    return Mined(modules, f"{account}: {verdict}.", left_out)


def _search(
    test: Test,
    shown: Responses,
    parameters: Parameters,
    keep_all: bool,
    random: np.random.Generator,
) -> tuple[list[Found], str]:
    """The modules, and what to say of them."""
    apart, is_continuum = SeparateModules(test, parameters.min_genes).search(random)
    apart = [agreeing(shown, found, LEAST_APART) for found in apart]
    apart = [found for found in apart if len(found.genes) >= parameters.min_genes]
    cores = []
    if is_continuum or keep_all:
        cores = Cores(test, shown, parameters.min_genes).search(apart, random)
        cores = [core for core in cores if keep_all or core.stands]
    listed = cores[: parameters.max_cores]
    parts = [f"hold {count(len(apart), 'separate module')}"] if apart else []
    if cores:
        parts.append(f"form a continuum, with {count(len(cores), 'dense core')}")
    verdict = f"they {', and '.join(parts) or 'hold no module'}"
    if isinstance(test, DecoyTest):
        beating = f" beating shuffled decoys (adjusted p < {ALPHA})"
        verdict += ", kept significant or not" if keep_all and cores else beating
    if len(listed) < len(cores):
        verdict += f". adaptive.max_cores allows {len(listed):,} of the cores"
    if not parts:
        verdict += f". {_remedy(test, parameters)}"
    return apart + listed, verdict


def _remedy(test: Test, parameters: Parameters) -> str:
    if isinstance(test, DecoyTest):
        return "Replicates or more times would help, and --all lists the best that were found"
    return (
        f"No {parameters.min_genes} of them move alike. More replicates would help, "
        "or a lower adaptive.min_genes"
    )


def _module(courses: Sequence[Course], genes: Indices, shown: Responses, found: Found) -> Module:
    inside = [course for course, is_in in zip(courses, found.conditions, strict=True) if is_in]
    members = genes[found.genes]
    means = [mean_present(centred_rows(course.values[members])) for course in inside]
    return Module(
        kind=_kind(inside, means),
        genes=members,
        conditions=tuple(course.condition for course in inside),
        time_start=min(course.times[0] for course in inside),
        time_end=max(course.times[-1] for course in inside),
        log_p=found.log_p,
        log_p_adjusted=found.log_p_adjusted,
        scores=correlations(shown, found.genes, found.conditions),
    )


def _kind(courses: Sequence[Course], means: Sequence[np.ndarray]) -> str:
    """Coherent if the mean has one shape under all its conditions, at the times that they share."""
    if len(courses) == 1:
        return "single"
    shared = list(set.intersection(*(set(course.times.tolist()) for course in courses)))
    if len(shared) < _MIN_SHARED_TIMES:
        return "independent"
    shapes = np.array(
        [mean[np.isin(c.times, shared)] for c, mean in zip(courses, means, strict=True)]
    )
    is_coherent = np.ptp(shapes, axis=1).all() and np.corrcoef(shapes).min() >= _COHERENT
    return "coherent" if is_coherent else "independent"
