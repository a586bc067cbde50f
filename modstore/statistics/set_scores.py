"""Sets of genes as if each were one gene: their scores in each sample, and whether those hold."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from modstore.model import Floats, Indices
from modstore.statistics.layout import indicators
from modstore.statistics.least_squares import beyond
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
    weakest = model.fit(scores, moderated=False).log_p(effect)
    has_gaps = np.isnan(scores).any(axis=1)
    for rows, tests in ((~has_gaps, _tests_by_update), (has_gaps, _tests_by_refit)):
        for log_p in tests(model, scores[rows], effect) if rows.any() else ():
            weakest[rows] = np.maximum(weakest[rows], log_p)
    return np.nan_to_num(weakest)


def _tests_by_refit(model: LinearModel, scores: Floats, effect: Floats) -> Iterator[Floats]:
    for samples in _units(model):
        rest = scores.copy()
        rest[:, samples] = np.nan
        fit = model.fit(rest, moderated=False)
        log_p = np.nan_to_num(fit.log_p(effect), nan=-np.inf)
        yield np.where(fit.freedom >= _MIN_FREEDOM, log_p, -np.inf)


def _tests_by_update(model: LinearModel, scores: Floats, effect: Floats) -> Iterator[Floats]:
    """The same for rows with no gaps, from their residuals alone."""
    along, residuals = effect.T @ scores.T, beyond(scores.T, model.basis)
    steady_residuals = residuals + effect @ along
    squares, steady_squares = ((each**2).sum(axis=0) for each in (residuals, steady_residuals))
    least: dict[tuple[int, int], Floats] = {}  # The least ratios, for each pair of freedoms.
    for samples in _units(model):
        basis, part = model.basis[samples], effect[samples]
        spread = np.eye(len(samples)) - basis @ basis.T
        theirs, lost = _share(spread, residuals[samples])
        steady_theirs, steady_lost = _share(spread + part @ part.T, steady_residuals[samples])
        freedom, gained = model.freedom - lost, effect.shape[1] + lost - steady_lost
        if freedom >= _MIN_FREEDOM and gained > 0:
            left = squares - theirs
            explained = np.maximum(steady_squares - steady_theirs - left, 0)
            ratios = explained / gained / np.maximum(left / freedom, 1e-200)
            least[gained, freedom] = np.minimum(least.get((gained, freedom), np.inf), ratios)
    return (log_f_tail(ratios, *freedoms) for freedoms, ratios in least.items())


def _units(model: LinearModel) -> Iterator[Indices]:
    """Each sample, and each subject or batch that has at most a third of the samples."""
    n_samples = len(model.layout.samples)
    yield from np.arange(n_samples)[:, None]
    for kind in ("subject", "batch"):
        groups = [np.flatnonzero(has) for has in indicators(model.layout.labels(kind)).T]
        yield from (group for group in groups if 1 < len(group) <= n_samples / 3)


def _share(spread: Floats, residuals: Floats) -> tuple[Floats, int]:
    """The sums of squares, and the freedom, that go with samples whose residuals vary so."""
    variances, axes = np.linalg.eigh(spread)
    is_free = variances > 1e-9
    squares = (axes[:, is_free].T @ residuals) ** 2 / variances[is_free, None]
    return squares.sum(axis=0), int(is_free.sum())
