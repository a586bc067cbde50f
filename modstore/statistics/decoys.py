"""Decoys: a condition's data as it would look if no gene followed any pattern in time.

Each gene's values are shuffled over its measured times. Plain shuffling would also make all times
alike, and one poor array would then look like a response. So each time's shift and noise are taken
out before the shuffle, and put back after it.
"""

import numpy as np
from numpy.typing import ArrayLike

from modstore.model import Floats
from modstore.statistics.means import centred_rows, mean_present
from modstore.statistics.tails import log_binomial_tail

# Real noise is never quite like the decoys', so they must be beaten by this factor.
_MARGIN = 1.5
# Fewer genes say too little about a time, and more add nothing but work.
_FEWEST_GENES, _GENES_ENOUGH = 30, 10_000
# As shares of the typical noise. A time that its neighbours predict well must not outweigh the
# rest, or a response is explained away. But in ratios to the first time, that has no noise at all.
_LEAST_NOISE, _LEAST_FIRST_NOISE = 0.6, 0.1
# In units of the typical noise. What all genes share beyond this is a response, and no shift.
_LARGEST_SHIFT = 3.0
# A gene with more than this times the median variance may be in a module, which would pull the
# shifts towards its own shape and so be explained away.
_QUIET = 2.5
_MEDIAN_DEVIATION = 0.6745  # Of a standard normal value.
_ROUNDS = 20


class Decoys:
    def __init__(self, values: Floats) -> None:
        self._is_missing = np.isnan(values)
        self._stretches = _stretches(values)
        values = values / self._stretches
        self._noise = time_noise(values)
        largest = _LARGEST_SHIFT * np.median(self._noise)
        self._shifts = _time_shifts(values, self._noise).clip(-largest, largest)
        self._scores = _centred(values - self._shifts, self._noise) / self._noise
        weights = ~self._is_missing / self._noise**2
        n_free = np.maximum((~self._is_missing).sum(axis=1, keepdims=True) - 1, 1)
        variances = np.nansum(self._scores**2, axis=1, keepdims=True) / n_free
        totals = weights.sum(axis=1, keepdims=True)
        self._mean_errors = np.sqrt(variances * weights / np.where(totals, totals, 1))

    def draw(self, random: np.random.Generator) -> Floats:
        """One decoy of each gene, centred near 0 and missing where the gene is."""
        # Centring took the noise of each gene's mean away, so it goes back.
        scores = self._scores + self._mean_errors * random.standard_normal((len(self._scores), 1))
        if self._is_missing.any():
            order = np.argsort(random.random(scores.shape) + self._is_missing, axis=1)
            places = np.argsort(self._is_missing, axis=1, kind="stable")
            np.put_along_axis(scores, places, np.take_along_axis(scores, order, axis=1), axis=1)
        else:
            random.permuted(scores, axis=1, out=scores)
        decoys = scores * self._noise + self._shifts
        if (self._stretches > 1).any():
            decoys += (self._stretches - 1) * (decoys - np.nan_to_num(decoys[:, :1]))
        return decoys


def time_noise(values: Floats) -> Floats:
    """The standard deviation of a typical gene's noise at each time, given genes x times.

    A response shows at several times, so the others predict it. Noise is what they cannot.
    Every result is positive, and all are alike if the genes or times are too few to tell.
    """
    n_times, genes = values.shape[1], _telling_genes(values)
    if not len(genes):
        spread = np.sqrt(np.nan_to_num(mean_present(centred_rows(values).ravel() ** 2)))
        return np.full(n_times, spread or 1.0)
    centred = genes - np.nanmedian(genes, axis=1, keepdims=True)
    filled = np.nan_to_num(centred - np.nanmedian(centred, axis=0))
    weights = _prediction_errors(filled)
    errors = np.where(np.isnan(genes), np.nan, filled @ weights)
    deviations = np.nanmedian(np.abs(errors - np.nanmedian(errors, axis=0)), axis=0)
    observed = np.maximum(deviations / _MEDIAN_DEVIATION, 1e-6 * np.nanstd(centred)) ** 2
    # An error also holds noise from the times that predict it, so all are solved for together.
    variances = observed.copy()
    for _ in range(_ROUNDS):
        variances *= observed / (variances @ weights**2)
    least = np.r_[_LEAST_FIRST_NOISE, np.full(n_times - 1, _LEAST_NOISE)]
    return np.maximum(np.sqrt(variances), least * np.median(np.sqrt(variances[1:])))


def _telling_genes(values: Floats) -> Floats:
    """Genes that vary and have three values; none unless every time has enough of those."""
    is_telling = (~np.isnan(values)).sum(axis=1) >= 3
    is_telling &= np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1)
    genes = values[is_telling]
    genes = genes[:: len(genes) // _GENES_ENOUGH + 1]
    return genes if (~np.isnan(genes)).sum(axis=0).min() >= _FEWEST_GENES else genes[:0]


def _prediction_errors(values: Floats) -> Floats:
    """Times x times. Column t turns a gene into its value at t, less what the others predict."""
    ridge = 1e-6 * np.eye(values.shape[1])  # For times that are copies of each other.
    inverse = np.linalg.inv(_covariances(centred_rows(values)) + ridge)
    precision = centred_rows(np.asarray(inverse, float))
    return precision / np.diag(precision)


def _covariances(values: Floats) -> Floats:
    """Times x times, on a scale of 1. A strong gene counts no more than a typical one."""
    squares = (values**2).sum(axis=1, keepdims=True)
    capped = values / np.sqrt(np.maximum(squares, np.median(squares)) + 1e-300)
    return capped.T @ capped / len(values)


def _stretches(values: Floats) -> Floats:
    """In ratios to the first time, by how much a noisy array also magnifies that time's noise."""
    n_times, genes = values.shape[1], _telling_genes(values)
    if n_times < 4 or not len(genes) or np.nan_to_num(genes[:, 0]).any():
        return np.ones(n_times)
    shared = _covariances(np.nan_to_num(genes - np.nanmedian(genes, axis=0))[:, 1:])
    np.fill_diagonal(shared, 0)
    with_others = shared.sum(axis=1) / (n_times - 2)
    among_others = (shared.sum() - 2 * shared.sum(axis=1)) / ((n_times - 2) * (n_times - 3))
    noise = time_noise(values)[1:]
    most = np.maximum(noise / np.median(noise), 1)
    return np.r_[1, np.clip(with_others / np.maximum(among_others, 1e-12), 1, most)]


def _time_shifts(values: Floats, noise: Floats) -> Floats:
    """How far each time moves the median gene, among those that do little else."""
    genes = _telling_genes(values)
    if not len(genes):
        return np.zeros(len(noise))
    centred = _centred(genes, noise)
    sizes = mean_present(((centred - np.nanmedian(centred, axis=0)) / noise) ** 2, axis=1)
    quiet = _telling_genes(centred[sizes <= _QUIET * np.median(sizes)])
    shifts = np.nanmedian(quiet if len(quiet) else centred, axis=0)
    return shifts - np.median(shifts)


def _centred(values: Floats, noise: Floats) -> Floats:
    """Each gene less its mean, in which a noisy time counts for less."""
    totals = ~np.isnan(values) @ noise**-2
    means = np.nan_to_num(values) @ noise**-2 / np.where(totals, totals, 1)
    return values - means[:, None]


def log_p_against_decoys(n_real: ArrayLike, n_decoys: ArrayLike, n_copies: ArrayLike) -> Floats:
    """Test whether something is commoner among real genes than in `n_copies` copies of decoys.

    If it is not, the real ones among all that have it are binomial. The first real gene is not
    counted, since it is the one that drew attention.
    """
    evidence = np.asarray(n_real) - 1
    return log_binomial_tail(
        evidence, evidence + n_decoys, _MARGIN / (_MARGIN + np.asarray(n_copies))
    )
