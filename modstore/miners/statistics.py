"""Statistics that several miners use."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from modstore.model import Floats

_SMALLEST = 1e-280
# Real noise is never quite like the decoys', so they must be beaten by this factor.
_MARGIN = 1.5


def column_means(values: Floats) -> Floats:
    """Over the values present; NaN, and no warning, where there are none."""
    n_present = (~np.isnan(values)).sum(axis=0)
    return np.nansum(values, axis=0) / np.where(n_present, n_present, np.nan)


def centred_rows(values: Floats) -> Floats:
    return values - column_means(values.T)[:, None]


def log_binomial_tail(successes: ArrayLike, trials: ArrayLike, chance: ArrayLike) -> Floats:
    """The natural log of P(X >= successes), which stays finite where the tail underflows."""
    k, n, q = np.broadcast_arrays(*(np.asarray(x, float) for x in (successes, trials, chance)))
    tail = np.where(k > 0, special.betainc(np.maximum(k, 1), n - k + 1, q), 1)
    result: Floats = np.log(np.maximum(tail, _SMALLEST))
    is_far = tail < _SMALLEST
    k, n, q = k[is_far], n[is_far], q[is_far]
    # This far out the terms fall fast, and the tail is a short sum relative to its first term.
    term, total = np.ones_like(k), np.ones_like(k)
    for step in range(2000):
        term *= np.maximum(n - k - step, 0) / (k + step + 1) * q / (1 - q)
        total += term
        if not (term > 1e-14).any():
            break
    log_ways = -np.log(n + 1) - special.betaln(k + 1, n - k + 1)
    result[is_far] = log_ways + special.xlogy(k, q) + special.xlog1py(n - k, -q) + np.log(total)
    return result


def log_p_against_decoys(n_real: ArrayLike, n_decoys: ArrayLike, n_copies: ArrayLike) -> Floats:
    """Test whether something is commoner among real genes than in `n_copies` copies of decoys.

    If it is not, the real ones among all that have it are binomial. The first real gene is not
    counted, since it is the one that drew attention.
    """
    evidence = np.asarray(n_real) - 1
    return log_binomial_tail(
        evidence, evidence + n_decoys, _MARGIN / (_MARGIN + np.asarray(n_copies))
    )
