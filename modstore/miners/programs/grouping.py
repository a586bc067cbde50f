"""Cutting the responding genes into too many groups, and keeping those that the data needs."""

import numpy as np

from modstore.miners.programs.k_means import k_means
from modstore.miners.programs.responding import Responding
from modstore.model import Floats, Indices, Mask, Singles
from modstore.statistics.directions import unit_rows

NONE = -1
_COMPONENTS = 12
# Dividing a component by this power of its variance is halfway to whitening: the main response
# does not hide the lesser ones, and noise is not blown up to their size.
_WHITENING = 0.25
# Genes weaker than this many times the median are drawn towards 0, so that strong genes, whose
# shape is the surest, decide where the groups lie. More finds more known biology, in looser groups.
_SHRINKAGE = 2
ALIKE = 0.94  # Two programs whose means correlate more would read as one.
# By how many standard errors a member must follow its program. More drops the tests' false
# discoveries, and with them true genes whose shape is their own. Without tests, the noise is
# overstated already.
_MIN_Z, _MIN_Z_UNTESTED = 3.5, 3
# A gene needs its program if no other fits nearly as well: the squares of its z differ by this.
# Noise alone gives that to about one gene in 100,000.
_CLEARLY_BETTER = 20
# Without replicates, the typical gene's noise weighs as much as this many of a gene's own points.
_TRUST = 10


def group(
    responding: Responding, most: int, min_genes: int, random: np.random.Generator
) -> Indices:
    """Each gene's program, or NONE."""
    responses = responding.responses
    groups = k_means(_features(responses), min(most, len(responses) // min_genes), random)
    is_placed = np.ones(len(groups), bool)
    min_z = _MIN_Z if responding.n_dimensions is None else _MIN_Z_UNTESTED
    groups = _without_contraries(responding, groups, min_z)
    while True:
        along = responses @ _shapes(responses, groups, is_placed).T
        z = np.maximum(along, 0) / _noise(responding, along)[:, None]
        is_own = groups[:, None] == np.arange(z.shape[1])
        own, others = z[is_own], np.where(is_own, 0, z)
        is_placed = own >= min_z
        needs = np.bincount(groups, own**2 - others.max(axis=1) ** 2 >= _CLEARLY_BETTER)
        if alike := _alike(_shapes(responses, groups, is_placed)):
            groups[groups == alike[1]] = alike[0]
        elif len(needs) > 1 and needs.min() < min_genes:
            # Of those that are needed least, the one whose genes follow it least goes first.
            least = np.lexsort((np.bincount(groups, own**2), needs))[0]
            leaving = groups == least
            groups[leaving] = np.where(is_own, -np.inf, along)[leaving].argmax(axis=1)
        else:
            is_large = np.bincount(groups, is_placed) >= min_genes
            return np.where(is_placed & is_large[groups], groups, NONE)
        groups = np.unique(groups, return_inverse=True)[1]


def _without_contraries(responding: Responding, groups: Indices, min_z: float) -> Indices:
    """Moves a gene that clearly rises where its group falls, or the reverse, to the likest group.

    A program is read as up or down in each condition, and that should hold for its genes.
    """
    responses = responding.responses
    courses = np.split(responses, np.cumsum(responding.lengths)[:-1], axis=1)
    rises = np.column_stack([course.mean(axis=1) - course[:, 0] for course in courses])
    directions = np.sign((np.arange(groups.max() + 1)[:, None] == groups) @ rises)
    is_contrary = (rises * directions[groups]).min(axis=1) < -min_z * responding.noise
    likest = (responses @ _shapes(responses, groups, ~is_contrary).T).argmax(axis=1)
    return np.unique(np.where(is_contrary, likest, groups), return_inverse=True)[1]


def _features(responses: Floats) -> Singles:
    tempered = _shrunk(responses, 1)  # The strongest genes must not decide the components alone.
    variances, axes = np.linalg.eigh(tempered.T @ tempered)
    kept = np.flatnonzero(variances > 1e-6 * variances[-1])[-_COMPONENTS:]
    components = responses @ (axes[:, kept] / variances[kept] ** _WHITENING)
    return _shrunk(components, _SHRINKAGE).astype(np.float32)


def _shrunk(rows: Floats, factor: float) -> Floats:
    """Long rows come out with a length near 1, and short ones stay short."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / (np.hypot(lengths, factor * np.median(lengths)) + 1e-300)


def _shapes(responses: Floats, groups: Indices, is_placed: Mask) -> Floats:
    """Each group's mean response, at length 1. Loose members count only if there are no others."""
    members = (np.arange(groups.max() + 1)[:, None] == groups) * np.where(is_placed, 1, 1e-9)
    return unit_rows(members @ responses)


def _noise(responding: Responding, along: Floats) -> Floats:
    if responding.n_dimensions is None:
        return responding.noise
    left = (responding.responses**2).sum(axis=1) - along.max(axis=1) ** 2
    pooled = (left + _TRUST * responding.noise**2) / (responding.n_dimensions - 1 + _TRUST)
    return np.sqrt(np.maximum(pooled, responding.noise**2))


def _alike(shapes: Floats) -> tuple[int, int] | None:
    correlations = np.triu(shapes @ shapes.T, 1)
    first, second = divmod(int(correlations.argmax()), len(shapes))
    return (first, second) if correlations[first, second] > ALIKE else None
