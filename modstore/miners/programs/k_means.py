"""k-means (Lloyd 1982), from greedy k-means++ starts (Arthur and Vassilvitskii 2007)."""

import numpy as np

from modstore.model import Indices, Singles

_STARTS, _TRIALS = 4, 4
_POINTS_ENOUGH = 4000  # The starts are compared on so many, and the best is finished on all.
_ROUNDS, _ROUNDS_WITH_ALL = 30, 10


def k_means(points: Singles, k: int, random: np.random.Generator) -> Indices:
    """Each point's cluster, numbered from 0. There are fewer than k if the points allow no more."""
    some = points[random.permutation(len(points))[:_POINTS_ENOUGH]]
    tries = [_settled(some, _start(some, k, random), _ROUNDS) for _ in range(_STARTS)]
    best = max(tries, key=lambda centres: _closeness(some, centres).max(axis=1).sum())
    clusters = _closeness(points, _settled(points, best, _ROUNDS_WITH_ALL)).argmax(axis=1)
    return np.unique(clusters, return_inverse=True)[1]


def _start(points: Singles, k: int, random: np.random.Generator) -> Singles:
    """Each further centre is the best of a few, drawn in proportion to their squared distance."""
    lengths = (points**2).sum(axis=1)
    chosen: list[int] = []
    distances = np.full(len(points), 4 * lengths.max() + 1e-6, float)
    while len(chosen) < k and distances.max() > 1e-7:
        trials = random.choice(len(points), _TRIALS, p=distances / distances.sum())
        after = np.clip(lengths - 2 * _closeness(points, points[trials]).T, 0, distances)
        best = after.sum(axis=1).argmin()
        chosen.append(trials[best])
        distances = after[best]
    return points[chosen]


def _settled(points: Singles, centres: Singles, n_rounds: int) -> Singles:
    for _ in range(n_rounds):
        nearest = _closeness(points, centres).argmax(axis=1)
        members = (np.unique(nearest)[:, None] == nearest).astype(np.float32)
        moved = members @ points / members.sum(axis=1, keepdims=True)
        if np.array_equal(moved, centres):
            break
        centres = moved
    return centres


def _closeness(points: Singles, centres: Singles) -> Singles:
    """Points x centres: half of what a point's squared length exceeds its squared distance by."""
    return points @ centres.T - (centres**2).sum(axis=1) / 2
