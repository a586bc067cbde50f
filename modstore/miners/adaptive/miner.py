"""From profiles to adaptive modules: first those that stand apart, then the continuum's cores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from modstore.miners.adaptive.continuum import varied_cores
from modstore.miners.adaptive.cores import core_sizes, features, find_cores
from modstore.miners.adaptive.found import ALPHA, Found
from modstore.miners.adaptive.responses import Responses
from modstore.miners.adaptive.separate import SeparateModules
from modstore.miners.adaptive.significance import DecoyTest
from modstore.miners.contract import Options, parameter
from modstore.miners.filters import variances
from modstore.model import Course, Indices, LeftOut, Mined, Module, Profiles
from modstore.notices import count
from modstore.statistics.evidence import Evidence

_FEWEST_GENES = 20
_MIN_SHARED_TIMES = 4
_COHERENT = 0.9


@dataclass(frozen=True)
class Parameters:
    min_genes: int = parameter(5, between=(2, 1_000_000))
    max_cores: int = parameter(50, between=(0, 10_000))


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
    account = f"{len(genes):,} of {count(len(everything), 'gene')} vary"
    if len(genes) < _FEWEST_GENES:
        return Mined(
            [], f"{account}, and telling a module from chance takes {_FEWEST_GENES}.", left_out
        )
    random = np.random.default_rng(options.seed)
    unit = float(np.median(variance[genes]) / len(courses)) ** 0.5
    test = DecoyTest([course.values[genes] for course in courses], unit, random)
    found, verdict = _search(test, parameters, options.keep_all, random)
    modules = [_module(courses, genes, test.responses, module) for module in found]
    return Mined(modules, f"{account}: {verdict}.", left_out)


def _search(
    test: DecoyTest, parameters: Parameters, keep_all: bool, random: np.random.Generator
) -> tuple[list[Found], str]:
    cores = find_cores(features(test.responses), test.halves, core_sizes(len(test.halves)), random)
    apart, is_continuum = SeparateModules(test, parameters.min_genes).search(cores, random)
    cores = [each for each in cores if len(each[0].genes) >= parameters.min_genes]
    beating = f"beating shuffled decoys (adjusted p < {ALPHA})"
    separate = f"{count(len(apart), 'separate module') if apart else 'no module'} {beating}"
    if not cores or not (keep_all or is_continuum):
        return apart, f"they hold {separate}"
    dense = varied_cores(cores, test, apart, parameters.max_cores, keep_all)
    fate = "kept, significant or not" if keep_all else beating
    verdict = f"they form a continuum, with {count(len(dense), 'dense core')} {fate}"
    return apart + dense, verdict + (
        f", and hold {count(len(apart), 'separate module')}" if apart else ""
    )


def _module(
    courses: Sequence[Course], genes: Indices, responses: Responses, found: Found
) -> Module:
    inside = [course for course, is_in in zip(courses, found.conditions, strict=True) if is_in]
    members = responses.rows(found.genes)
    values = members.values * responses.by_point(found.conditions)
    mean = values.sum(axis=0) / np.maximum(members.is_present.sum(axis=0), 1)
    lengths = np.sqrt((values**2).sum(axis=1) * (members.is_present @ mean**2))
    means = [
        part
        for part, is_in in zip(np.split(mean, responses.starts[1:]), found.conditions, strict=True)
        if is_in
    ]
    return Module(
        kind=_kind(inside, means),
        genes=genes[found.genes],
        conditions=tuple(course.condition for course in inside),
        time_start=min(course.times[0] for course in inside),
        time_end=max(course.times[-1] for course in inside),
        log_p=found.log_p,
        log_p_adjusted=found.log_p_adjusted,
        scores=values @ mean / (lengths + 1e-20),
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
