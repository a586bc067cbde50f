"""Cores: the k genes that agree most with their own mean, at several sizes k."""

from dataclasses import dataclass

import numpy as np

from modstore.miners.adaptive.responses import Responses
from modstore.miners.neighbours import largest
from modstore.model import Indices, Singles

_SIZES = (30, 80, 200, 500)
_GENES_FOR_FULL_SIZES = 3000
_SMALLEST = 6
_MAX_COMPONENTS = 60
_SHRINKAGE = 1.5
_FILLING_ROUNDS = 3
_POINTS_A_COMPONENT = 8
_POOL = 8000
_SEEDS_A_HALF = 100
# Run to the end, the cores of a size would all flow into a few.
_ROUNDS, _ROUNDS_WITH_ALL = 6, 2


@dataclass(frozen=True)
class Core:
    """`founders` are all in one half of the genes. The other half had no part in finding them."""

    genes: Indices
    founders: Indices
    half: int
    coherence: float


def core_sizes(n_genes: int) -> list[int]:
    scale = min(1, n_genes / _GENES_FOR_FULL_SIZES)
    return sorted({min(max(round(size * scale), _SMALLEST), n_genes) for size in _SIZES})


def features(responses: Responses) -> Singles:
    """Whiten, so that one strong response hides no others, and cap each gene's length near 1.

    Genes that hardly change stay short, and so count for little.
    """
    values = _filled(responses)
    lengths = _lengths(values)
    # The strongest genes must not decide alone which directions are common.
    tempered = (values / np.sqrt(np.hypot(lengths, np.median(lengths)) + 1e-20)[:, None]).astype(
        float
    )
    variances, axes = np.linalg.eigh(tempered.T @ tempered)
    n_kept = min(_MAX_COMPONENTS, len(values) // 10 + 1, (variances > 1e-6 * variances[-1]).sum())
    kept = np.arange(len(variances) - n_kept, len(variances))
    whitened = values @ (axes[:, kept] / np.sqrt(variances[kept])).astype(np.float32)
    lengths = _lengths(whitened)
    return whitened / (np.hypot(lengths, _SHRINKAGE * np.median(lengths)) + 1e-20)[:, None]


def _filled(responses: Responses) -> Singles:
    """Guess missing values from the main components, or the gaps would be whitened into signal."""
    values = responses.values
    for _ in range(0 if responses.is_complete else _FILLING_ROUNDS):
        axes = np.linalg.eigh(values.T @ values)[1][
            :, -(values.shape[1] // _POINTS_A_COMPONENT + 1) :
        ]
        values = np.where(responses.is_present, values, values @ axes @ axes.T)
    return values


def _lengths(values: Singles) -> Singles:
    return np.sqrt(np.einsum("gp,gp->g", values, values))


def find_cores(
    points: Singles, halves: Indices, sizes: list[int], random: np.random.Generator
) -> list[list[Core]]:
    """For each size, the distinct cores that random seeds lead to, the most coherent first."""
    lengths = _lengths(points)
    pool = np.sort(np.argsort(-lengths, kind="stable")[: max(_POOL, len(points) // 4)])
    pool = pool[lengths[pool] > 0]
    by_size = [
        [core for half in (0, 1) for core in _cores_from(points, pool, halves, half, size, random)]
        for size in sizes
    ]
    return [sorted(cores, key=lambda core: -core.coherence) for cores in by_size if cores]


def _cores_from(
    points: Singles,
    pool: Indices,
    halves: Indices,
    half: int,
    size: int,
    random: np.random.Generator,
) -> list[Core]:
    genes = pool[halves[pool] == half]
    if len(genes) < size:
        return []
    # Strong genes are likelier seeds: these keys sample without replacement, by weight.
    keys = random.exponential(size=len(genes)) / _lengths(points[genes]) ** 2
    seeds = genes[np.argsort(keys)[:_SEEDS_A_HALF]]
    founders = genes[_settle(points[genes], points[seeds], (size + 1) // 2, _ROUNDS)]
    founders = np.array(list({row.tobytes(): row for row in founders}.values()))
    members = _settle(points[pool], _means(points, founders), size, _ROUNDS_WITH_ALL)
    # Coherence looks at directions alone, so that a weak but tight module can lead.
    directions = points[pool] / _lengths(points[pool])[:, None]
    coherence = _lengths(_means(directions, members)).round(5).tolist()
    return list(map(Core, pool[members], founders, [half] * len(members), coherence))


def _settle(points: Singles, starts: Singles, size: int, n_rounds: int) -> Indices:
    """Take each start's best genes, and then the best for their mean, again and again."""
    members = _step(points, starts, size)
    moving = np.arange(len(members))
    for _ in range(n_rounds - 1):
        moved = _step(points, _means(points, members[moving]), size)
        has_moved = (moved != members[moving]).any(axis=1)
        members[moving], moving = moved, moving[has_moved]
        if not len(moving):
            break
    return members


def _step(points: Singles, means: Singles, size: int) -> Indices:
    step = max(400_000 // len(points), 1)  # So that the scores stay in the processor's cache.
    parts = [
        largest(means[start : start + step] @ points.T, size)
        for start in range(0, len(means), step)
    ]
    return np.concatenate(parts)


def _means(points: Singles, members: Indices) -> Singles:
    return points.take(members.T, axis=0).mean(axis=0)
