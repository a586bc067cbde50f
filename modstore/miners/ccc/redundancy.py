"""Dropping the modules of one condition that repeat better ones. Modules come best first."""

import numpy as np

from modstore.miners.ccc.kept_genes import KeptGenes
from modstore.model import Course, Module


def with_new_genes(modules: list[Module], course: Course, least: float) -> list[Module]:
    """Keep a module if at least this share of its genes is in no module kept before it."""
    kept = []
    is_new = np.ones(len(course.values), bool)
    for module in modules:
        if is_new[module.genes].mean() >= least:
            is_new[module.genes] = False
            kept.append(module)
    return kept


def without_overlaps(modules: list[Module], course: Course, most: float) -> list[Module]:
    """The paper's rule: limit the Jaccard overlap with each kept module, in gene x time cells."""
    if most == 1:
        return modules
    kept: list[Module] = []
    index = KeptGenes(len(course.values))
    firsts, ends, areas = np.zeros((3, len(modules)), np.intp)
    for module in modules:
        first = course.times.searchsorted(module.time_start)
        end = course.times.searchsorted(module.time_end) + 1
        area, n = len(module.genes) * (end - first), len(kept)
        n_times = np.maximum(np.minimum(ends[:n], end) - np.maximum(firsts[:n], first), 0)
        shared = index.shared(module.genes) * n_times
        if not (shared > most * (areas[:n] + area - shared)).any():
            firsts[n], ends[n], areas[n] = first, end, area
            index.add(module.genes)
            kept.append(module)
    return kept
