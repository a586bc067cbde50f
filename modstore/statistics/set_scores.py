"""Sets of genes as if each were one gene: their scores in each sample, and whether those hold."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from modstore.model import Floats, Indices
from modstore.statistics.layout import indicators
from modstore.statistics.least_squares import beyond, span
from modstore.statistics.linear_model import LinearModel
from modstore.statistics.means import mean_present
from modstore.statistics.tails import log_f_tail

# With less left over, a test without one sample would fail for want of samples alone.
_MIN_FREEDOM = 4


def set_scores(values: Floats, members: Indices, sizes: Indices, signs: Floats) -> Floats:
    """Sets x samples: the mean of each set's rows. `members` has them set after set.

    A member with the sign -1 is mirrored around its own level. Levels are set aside first, so
    that a gap in a high gene does not pull the mean down.
    """
    genes, places = np.unique(members, return_inverse=True)
    offsets = np.r_[0, sizes.cumsum()]
    sets = sparse.csr_array((signs.astype(float), places, offsets), (len(sizes), len(genes)))
    levels = np.nan_to_num(mean_present(values[genes], axis=1))
    centred = values[genes] - levels[:, None]
    n_present = abs(sets) @ ~np.isnan(centred)
    means = sets @ np.nan_to_num(centred) / np.where(n_present, n_present, np.nan)
    return means + (abs(sets) @ levels / sizes)[:, None]


def weakest_log_p(model: LinearModel, scores: Floats, effect: Floats) -> Floats:
    """The largest p-value that each row gets when any one sample, subject or batch is left out."""
    fit = model.fit(scores, moderated=False)
    weakest, filled = fit.log_p(effect), fit.least_squares.filled
    steady = span(beyond(model.basis, effect))
    residuals = [beyond(filled.T, basis) for basis in (model.basis, steady)]
    for samples in _units(model):
        (left, freedom), (total, total_freedom) = (
            _without(samples, basis, each)
            for basis, each in zip((model.basis, steady), residuals, strict=True)
        )
        if freedom >= _MIN_FREEDOM and (gained := total_freedom - freedom) > 0:
            ratios = np.maximum(total - left, 0) / gained / np.maximum(left / freedom, 1e-300)
            weakest = np.maximum(weakest, log_f_tail(ratios, gained, freedom))
    return np.nan_to_num(weakest)


def _units(model: LinearModel) -> Iterator[Indices]:
    """Each sample, and each subject or batch that has at most a third of the samples."""
    n_samples = len(model.layout.samples)
    yield from np.arange(n_samples)[:, None]
    for kind in ("subject", "batch"):
        groups = [np.flatnonzero(has) for has in indicators(model.layout.labels(kind)).T]
        yield from (group for group in groups if 1 < len(group) <= n_samples / 3)


def _without(samples: Indices, basis: Floats, residuals: Floats) -> tuple[Floats, int]:
    """The residual sums of squares, and their freedom, had these samples not been there."""
    variances, axes = np.linalg.eigh(np.eye(len(samples)) - basis[samples] @ basis[samples].T)
    is_free = variances > 1e-9
    theirs = (axes[:, is_free].T @ residuals[samples]) ** 2 / variances[is_free, None]
    freedom = basis.shape[0] - basis.shape[1] - int(is_free.sum())
    return (residuals**2).sum(axis=0) - theirs.sum(axis=0), freedom
