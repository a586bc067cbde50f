"""Drawing samples around seed genes, and refining them, a batch at a time."""

import numpy as np
from scipy import sparse

from modstore.miners.edisa.cube import Cube, normalised, spread
from modstore.miners.edisa.parameters import Parameters
from modstore.miners.neighbours import largest
from modstore.model import Indices, Mask, Singles

SAMPLE_SIZE = 30
# A core this small can still grow into a module when it is extended.
_MIN_CORE = 5


def draw_seeds(cube: Cube, n_samples: int, random: np.random.Generator) -> tuple[Indices, Indices]:
    """Pairs of condition and gene, without replacement, in order of condition."""
    usable = np.flatnonzero(cube.lengths)
    chosen = np.sort(random.choice(usable, min(n_samples, len(usable)), replace=False))
    return np.divmod(chosen, cube.n_genes)


def nearest_genes(cube: Cube, conditions: Indices, seeds: Indices) -> Indices:
    """Each seed and its nearest neighbours under its condition, the nearest first."""
    size = min(SAMPLE_SIZE, cube.n_genes)
    samples = np.empty((len(seeds), size), np.intp)
    step = max(250_000 // cube.n_genes, 16)
    for condition in np.unique(conditions):
        rows = np.flatnonzero(conditions == condition)
        for part in np.split(rows, range(step, len(rows), step)):
            closeness = cube.correlate(condition, cube.unit[condition, seeds[part]])
            closeness[np.arange(len(part)), seeds[part]] = np.inf
            nearest = largest(closeness, size)
            order = np.argsort(-np.take_along_axis(closeness, nearest, 1), kind="stable")
            samples[part] = np.take_along_axis(nearest, order, 1)
    return samples


def refine(
    cube: Cube,
    samples: Indices,
    seed_conditions: Indices,
    parameters: Parameters,
    random: np.random.Generator,
) -> tuple[sparse.csr_array, Mask]:
    """Drop conditions and genes until each sample is a module. Return those that survive."""
    # Sorted exponential weights let the genes nearest the seed lead the mean.
    weights = -np.sort(-random.standard_exponential(samples.shape, np.float32), axis=1)
    is_seed = seed_conditions[:, None] == np.arange(len(cube.unit))
    conditions = is_seed.copy() if parameters.type == "single" else np.ones_like(is_seed)
    genes = np.ones(samples.shape, bool)
    min_conditions = 2 if cube.frame.is_coherent else 1
    is_alive, active = np.ones(len(samples), bool), np.arange(len(samples))
    # A coherent sample starts from the shape that it has in its seed's condition.
    leading = is_seed
    while len(active):
        now_genes, now_conditions = genes[active], conditions[active]
        distances = _distances(
            cube, samples[active], weights[active] * now_genes, now_conditions, leading[active]
        )
        by_condition = np.einsum(
            "bcs,bs->bc", distances, now_genes / now_genes.sum(1, np.float32)[:, None]
        )
        new_conditions = _below_threshold(by_condition, now_conditions, parameters.tau_c)
        n_conditions = new_conditions.sum(axis=1)
        by_gene = np.einsum("bcs,bc->bs", distances, new_conditions.astype(np.float32))
        new_genes = _below_threshold(
            by_gene / np.maximum(n_conditions, 1)[:, None], now_genes, parameters.tau_g
        )
        genes[active], conditions[active], leading = new_genes, new_conditions, conditions
        is_large = new_genes.sum(axis=1) >= min(_MIN_CORE, parameters.min_genes)
        is_alive[active] = is_large & (n_conditions >= min_conditions)
        has_changed = (new_genes != now_genes).any(1) | (new_conditions != now_conditions).any(1)
        active = active[is_alive[active] & has_changed]
    genes = genes[is_alive]
    offsets = np.r_[0, np.cumsum(genes.sum(axis=1))]
    data = (np.ones(offsets[-1], np.float32), samples[is_alive][genes], offsets)
    return sparse.csr_array(data, (len(genes), cube.n_genes)), conditions[is_alive]


def _distances(
    cube: Cube, samples: Indices, weights: Singles, conditions: Mask, leading: Mask
) -> Singles:
    """Samples x conditions x genes: the distance to the sample's weighted mean; 0 if not in it."""
    owner, condition = np.nonzero(conditions)
    places = condition[:, None] * cube.n_genes + samples[owner]
    n_times = cube.unit.shape[2]
    series = cube.unit.reshape(-1, n_times).take(places, axis=0)
    means = ((weights[owner] * cube.lengths.take(places))[:, None, :] @ series)[:, 0]
    if cube.frame.is_coherent:
        starts = owner.searchsorted(np.arange(len(samples)))
        means = np.add.reduceat(means * leading[owner, condition, None], starts)[owner]
    means = normalised(means)[:, :, None]
    correlations = (series @ means)[:, :, 0]
    if not cube.is_complete.all():
        moments = cube.present.reshape(-1, n_times).take(places, axis=0) @ np.dstack(
            [means, means**2]
        )
        correlations /= spread(moments[..., 0], moments[..., 1], cube.n_present.take(places))
    distances = np.zeros((*conditions.shape, samples.shape[1]), np.float32)
    distances[owner, condition] = 1 - correlations
    return distances


def _below_threshold(scores: Singles, is_in: Mask, tau: float) -> Mask:
    """Keep what is within `tau`, or, while that is stricter, the better of two k-means clusters."""
    ordered = np.sort(np.where(is_in, scores, np.float32(np.inf)), axis=1)
    return is_in & (scores <= np.maximum(tau, two_means_cut(ordered))[:, None])


def two_means_cut(ordered: Singles) -> Singles:
    """The top of each sorted row's lower cluster; 0 if it cannot be split. Infinity is padding."""
    if ordered.shape[1] < 2:
        return np.zeros(len(ordered), np.float32)
    is_in = np.isfinite(ordered)
    sums = np.cumsum(np.where(is_in, ordered, 0), axis=1)
    n_all = is_in.sum(axis=1, keepdims=True, dtype=np.float32)
    n_lower = np.arange(1, ordered.shape[1], dtype=np.float32)
    # The split with the least scatter within clusters is the one with the most between them.
    between = (sums[:, :-1] * n_all - sums[:, -1:] * n_lower) ** 2 / (
        n_lower * np.maximum(n_all - n_lower, 1)
    )
    between *= is_in[:, 1:] & (ordered[:, 1:] > ordered[:, :-1])
    rows, best = np.arange(len(ordered)), between.argmax(axis=1)
    return np.where(between[rows, best] > 0, ordered[rows, best], 0)
