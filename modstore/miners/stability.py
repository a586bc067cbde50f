"""Support: how often a module, and each of its genes, comes back when the data is resampled."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from modstore.miners.contract import Options
from modstore.miners.overlap import incidence
from modstore.model import Course, Indices, Mask, Mined, Module, Profiles
from modstore.notices import count, progress, quiet

_SHARE_OF_GENES = 0.8
_SAME_MODULE = 0.5


def with_support(
    mined: Mined, profiles: Profiles, mine: Callable[[Profiles, int], Mined], options: Options
) -> Mined:
    """Mine resamples, each with a seed of its own, and match every module with its best there."""
    random = np.random.default_rng([options.seed, 1])
    has_replicates = _has_replicates(profiles)
    n_found = np.zeros(len(mined.modules))
    n_offered, n_kept = ([np.zeros(len(m.genes)) for m in mined.modules] for _ in range(2))
    for _ in progress(range(options.bootstrap), "Resampling"):
        genes, resample = _resample(profiles, has_replicates, random)
        with quiet():
            found = mine(resample, int(random.integers(2**63))).modules
        is_offered = np.isin(np.arange(len(profiles.genes)), genes)
        found = [replace(module, genes=genes[module.genes]) for module in found]
        for index, (match, jaccard) in enumerate(_best_matches(mined.modules, found, is_offered)):
            members = mined.modules[index].genes
            n_found[index] += jaccard >= _SAME_MODULE
            n_offered[index] += is_offered[members]
            n_kept[index] += np.isin(members, match)
    modules = [
        replace(
            module,
            support=found / options.bootstrap,
            gene_support=kept / np.where(offered, offered, np.nan),
        )
        for module, found, kept, offered in zip(
            mined.modules, n_found, n_kept, n_offered, strict=True
        )
    ]
    what = "replicates" if has_replicates else f"{_SHARE_OF_GENES:.0%} of the genes"
    account = f"{mined.account} Support is from {count(options.bootstrap, 'resample')} of {what}."
    return replace(mined, modules=modules, account=account)


def _has_replicates(profiles: Profiles) -> bool:
    """Resampling replicates says little unless most points have some."""
    sizes = [samples.shape[1] for course in profiles.courses for samples in course.replicates]
    return 2 * sum(size > 1 for size in sizes) > len(sizes)


def _resample(
    profiles: Profiles, has_replicates: bool, random: np.random.Generator
) -> tuple[Indices, Profiles]:
    genes = np.arange(len(profiles.genes))
    if has_replicates:
        return genes, replace(
            profiles, courses=tuple(_redrawn(c, random) for c in profiles.courses)
        )
    genes = np.sort(random.choice(genes, int(np.ceil(_SHARE_OF_GENES * len(genes))), replace=False))
    return genes, profiles.only(genes)


def _redrawn(course: Course, random: np.random.Generator) -> Course:
    """Draw each time's samples with replacement. A gene missing from them all keeps its mean."""
    values = course.values.copy()
    for column, samples in enumerate(course.replicates):
        drawn = random.choice(samples, samples.shape[1], axis=1)
        n_present = (~np.isnan(drawn)).sum(axis=1)
        np.divide(np.nansum(drawn, axis=1), n_present, out=values[:, column], where=n_present > 0)
    return replace(course, values=values, replicates=())


def _best_matches(
    modules: Sequence[Module], found: Sequence[Module], is_offered: Mask
) -> list[tuple[Indices, float]]:
    """For each module, the genes and Jaccard overlap of the closest one that shares a condition."""
    members = incidence([module.genes for module in found], len(is_offered)).tocsc()
    sizes = np.array([len(module.genes) for module in found])
    has_condition = {
        condition: np.array([condition in module.conditions for module in found], bool)
        for condition in {name for module in modules for name in module.conditions}
    }
    matches = []
    for module in modules:
        genes = module.genes[is_offered[module.genes]]
        shared = members[:, genes].sum(axis=1)
        shared *= np.logical_or.reduce([has_condition[name] for name in module.conditions])
        overlaps = shared / (sizes + len(genes) - shared)
        best = int(overlaps.argmax()) if overlaps.any() else None
        matches.append((genes[:0], 0.0) if best is None else (found[best].genes, overlaps[best]))
    return matches
