"""Support: how often a module, and each of its genes, comes back when the data is resampled."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from modstore.miners.contract import Options
from modstore.miners.overlap import incidence
from modstore.model import Indices, Mask, Mined, Module, Profiles
from modstore.notices import count, progress, quiet
from modstore.statistics.evidence import Evidence
from modstore.statistics.means import column_group_means, mean_present

_SHARE_OF_GENES = 0.8
_SAME_MODULE = 0.5


def with_support(
    mined: Mined,
    profiles: Profiles,
    evidence: Evidence | None,
    mine: Callable[[Profiles, Evidence | None, int], Mined],
    options: Options,
) -> Mined:
    """Mine resamples, each with a seed of its own, and match every module with its best there."""
    random = np.random.default_rng([options.seed, 1])
    has_replicates = evidence is not None and _has_replicates(evidence)
    n_found = np.zeros(len(mined.modules))
    n_offered, n_kept = ([np.zeros(len(m.genes)) for m in mined.modules] for _ in range(2))
    for _ in progress(range(options.bootstrap), "Resampling"):
        if evidence is not None and has_replicates:
            genes, resample = np.arange(len(profiles.genes)), _redrawn(profiles, evidence, random)
        else:
            genes = _some_genes(len(profiles.genes), random)
            resample = profiles.only(genes), evidence and evidence.only(genes)
        with quiet():
            found = mine(*resample, int(random.integers(2**63))).modules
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


def _has_replicates(evidence: Evidence) -> bool:
    """Resampling replicates says little unless most points have some."""
    return bool((evidence.model.layout.is_at.sum(axis=1) > 1).mean() > 0.5)


def _some_genes(n_genes: int, random: np.random.Generator) -> Indices:
    return np.sort(random.choice(n_genes, int(np.ceil(_SHARE_OF_GENES * n_genes)), replace=False))


def _redrawn(
    profiles: Profiles, evidence: Evidence, random: np.random.Generator
) -> tuple[Profiles, Evidence | None]:
    """Draw each point's samples with replacement. A gene missing from them all keeps its mean.

    The tests stay as they are, since a sample drawn twice would pass for two that agree.
    """
    layout, values = evidence.model.layout, evidence.model.adjusted(evidence.values)
    drawn = [random.choice(np.flatnonzero(is_at), is_at.sum()) for is_at in layout.is_at]
    means = np.column_stack([mean_present(values[:, samples], axis=1) for samples in drawn])
    shifts = np.nan_to_num(means - column_group_means(values, layout.is_at))
    courses = tuple(
        replace(course, values=course.values + shifts[:, layout.courses[course.condition]])
        for course in profiles.courses
    )
    placing = replace(evidence.placing, means=evidence.placing.means + shifts)
    return replace(profiles, courses=courses), replace(evidence, placing=placing)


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
