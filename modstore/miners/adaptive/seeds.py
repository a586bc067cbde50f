"""Where both searches start: random genes, moved towards the dense places near them."""

import numpy as np

from modstore.miners.adaptive.features import lengths_of
from modstore.miners.neighbours import largest
from modstore.model import Indices, Singles

# The scales at which to look: from a complex or a pathway to a broad process.
_SIZES = (30, 80, 200, 500)
_GENES_FOR_FULL_SIZES = 3000
_SMALLEST = 6
_POOL = 8000  # Weaker genes than these seldom lead anywhere, and cost as much time.
_SCORES_AT_ONCE = 400_000  # So that they stay in the processor's cache.


def neighbourhood_sizes(n_genes: int) -> list[int]:
    scale = min(1, n_genes / _GENES_FOR_FULL_SIZES)
    return sorted({min(max(round(size * scale), _SMALLEST), n_genes) for size in _SIZES})


def strongest(points: Singles) -> Indices:
    """The genes among which seeds move."""
    lengths = lengths_of(points)
    pool = np.sort(np.argsort(-lengths, kind="stable")[: max(_POOL, len(points) // 4)])
    return pool[lengths[pool] > 0]


def draw_seeds(points: Singles, n_seeds: int, random: np.random.Generator) -> Singles:
    """Strong genes are likelier seeds: these keys sample without replacement, by weight."""
    keys = random.exponential(size=len(points)) / lengths_of(points) ** 2
    return points[np.argsort(keys)[:n_seeds]]


def neighbourhoods(points: Singles, starts: Singles, size: int, n_rounds: int) -> Indices:
    """Take each start's nearest genes, and then the nearest to their mean, again and again."""
    members = _nearest(points, starts, size)
    moving = np.arange(len(members))
    for _ in range(n_rounds - 1):
        moved = _nearest(points, means_of(points, members[moving]), size)
        has_moved = (moved != members[moving]).any(axis=1)
        members[moving], moving = moved, moving[has_moved]
        if not len(moving):
            break
    return members


def means_of(points: Singles, members: Indices) -> Singles:
    return points.take(members.T, axis=0).mean(axis=0)


def _nearest(points: Singles, means: Singles, size: int) -> Indices:
    step = max(_SCORES_AT_ONCE // len(points), 1)
    parts = [
        largest(means[start : start + step] @ points.T, min(size, len(points)))
        for start in range(0, len(means), step)
    ]
    return np.concatenate(parts)
