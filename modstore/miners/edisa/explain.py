"""A gene's distance from a module, against the threshold."""

import numpy as np

from modstore.miners.contract import Verdict
from modstore.miners.edisa.definition import pearson_distances, shared_times
from modstore.miners.edisa.parameters import Parameters
from modstore.model import Module, Profiles
from modstore.statistics.means import mean_present


def explain(profiles: Profiles, module: Module, gene: int, parameters: Parameters) -> Verdict:
    distances = _distances(profiles, module, gene)
    mean, tau = float(np.mean(list(distances.values()))), parameters.tau_g
    reason = f"Its mean distance (1 - r) from the module is {mean:.3f}"
    if mean > tau:
        worst = max(distances, key=distances.__getitem__)
        reason += f", which is {mean - tau:.3f} beyond tau_g, {tau:g}."
        if len(distances) > 1:
            reason += f" It is furthest in {worst}: {distances[worst]:.3f}."
    else:
        reason += f", within tau_g, {tau:g}."
        if gene not in module.genes:
            reason += " But it was filtered out, or the mean came this near only after extension."
    table = [
        {"condition": name, "distance": distance, "over_tau_g": max(distance - tau, 0)}
        for name, distance in distances.items()
    ]
    return Verdict([reason], table)


def _distances(profiles: Profiles, module: Module, gene: int) -> dict[str, float]:
    courses = [course for course in profiles.courses if course.condition in module.conditions]
    blocks = [course.values[np.append(module.genes, gene)] for course in courses]
    means = [mean_present(block[:-1]) for block in blocks]
    if module.kind == "coherent":
        times = shared_times(courses, np.arange(len(courses)))
        blocks = [b[:, np.isin(c.times, times)] for b, c in zip(blocks, courses, strict=True)]
        means = [mean_present(np.vstack([block[:-1] for block in blocks]))] * len(blocks)
    return {
        course.condition: float(pearson_distances(block[-1:].T, mean[:, None])[0])
        for course, block, mean in zip(courses, blocks, means, strict=True)
    }
