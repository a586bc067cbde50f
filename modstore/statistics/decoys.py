"""Decoys: a condition's data as it would look if no gene followed any pattern in time.

Each gene's values are shuffled over its measured times. Plain shuffling would also make every
time equally noisy, and one poor array would then look like a response. So each time gets its own
spread back, within limits that keep a true response from being explained away.
"""

import numpy as np
from numpy.typing import ArrayLike

from modstore.model import Floats
from modstore.statistics.tails import log_binomial_tail

_MAX_SPREAD_RATIO = 1.6
# Real noise is never quite like the decoys', so they must be beaten by this factor.
_MARGIN = 1.5


class Decoys:
    def __init__(self, values: Floats) -> None:
        self._is_missing = np.isnan(values)
        n_present = np.maximum((~self._is_missing).sum(axis=1, keepdims=True), 1)
        self._centred = values - np.nansum(values, axis=1, keepdims=True) / n_present
        squares = np.nansum(self._centred**2, axis=1, keepdims=True)
        self._mean_error = np.sqrt(squares / np.maximum(n_present - 1, 1) / n_present)
        self._spreads = _time_spreads(self._centred[(n_present[:, 0] > 2) & (squares[:, 0] > 0)])

    def draw(self, random: np.random.Generator) -> Floats:
        """One decoy of each gene, centred near 0 and missing where the gene is."""
        if self._is_missing.any():
            order = np.argsort(random.random(self._centred.shape) + self._is_missing, axis=1)
            shuffled = np.empty_like(self._centred)
            places = np.argsort(self._is_missing, axis=1, kind="stable")
            np.put_along_axis(shuffled, places, np.take_along_axis(self._centred, order, 1), 1)
        else:
            shuffled = random.permuted(self._centred, axis=1)
        # Centring took each gene's mean noise away. It goes back before the times are rescaled.
        shuffled += self._mean_error * random.standard_normal(self._mean_error.shape)
        shuffled *= self._spreads
        return shuffled


def _time_spreads(centred: Floats) -> Floats:
    """The noise of each time, with a mean square of 1, from medians that modules hardly move."""
    n_times = centred.shape[1]
    is_measured = (~np.isnan(centred)).sum(axis=0) >= 30
    if n_times < 3 or not is_measured.all():
        return np.ones(n_times)
    observed = np.nanmedian(centred**2, axis=0)
    # Centring spreads a share of each time's noise over all the others.
    spreads = np.sqrt(np.maximum(observed - observed.mean() / (n_times - 1), 0))
    if not np.median(spreads[1:]):
        return np.ones(n_times)
    least = np.full(n_times, 1 / _MAX_SPREAD_RATIO)
    least[0] = 0  # In ratios to the first time, that time has no noise at all.
    spreads = np.clip(spreads / np.median(spreads[1:]), least, _MAX_SPREAD_RATIO)
    scaled: Floats = spreads / np.sqrt(np.mean(spreads**2))
    return scaled


def log_p_against_decoys(n_real: ArrayLike, n_decoys: ArrayLike, n_copies: ArrayLike) -> Floats:
    """Test whether something is commoner among real genes than in `n_copies` copies of decoys.

    If it is not, the real ones among all that have it are binomial. The first real gene is not
    counted, since it is the one that drew attention.
    """
    evidence = np.asarray(n_real) - 1
    return log_binomial_tail(
        evidence, evidence + n_decoys, _MARGIN / (_MARGIN + np.asarray(n_copies))
    )
