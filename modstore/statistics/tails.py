"""P-values as natural logarithms, which stay finite where the p-value itself underflows."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from modstore.model import Floats

_SMALLEST = 1e-280


def log_f_tail(ratio: ArrayLike, numerator_df: ArrayLike, denominator_df: ArrayLike) -> Floats:
    """The log of P(F >= ratio); NaN where either has no degrees of freedom."""
    ratio, first, second = (np.asarray(x, float) for x in (ratio, numerator_df, denominator_df))
    first, second = (np.where(df > 0, df, np.nan) for df in (first, second))
    return _log_beta_tail(second / 2, first / 2, second / (second + first * ratio))


def log_binomial_tail(successes: ArrayLike, trials: ArrayLike, chance: ArrayLike) -> Floats:
    """The log of P(X >= successes)."""
    k, n, q = (np.asarray(x, float) for x in (successes, trials, chance))
    return np.where(k > 0, _log_beta_tail(np.maximum(k, 1), n - k + 1, q), 0)


def _log_beta_tail(a: Floats, b: Floats, x: Floats) -> Floats:
    """The log of the regularised incomplete beta function."""
    a, b, x = np.broadcast_arrays(a, b, x)
    tail = special.betainc(a, b, x)
    result = np.array(np.log(np.maximum(tail, _SMALLEST)))
    if not (is_far := tail < _SMALLEST).any():
        return result
    a, b, x = a[is_far], b[is_far], np.maximum(x[is_far], 1e-300)
    # This far out the terms of its series fall fast (DLMF 8.17.8).
    term, total = np.ones_like(x), np.ones_like(x)
    for step in range(2000):
        term *= (a + b + step) / (a + 1 + step) * x
        total += term
        if not (term > 1e-14).any():
            break
    first = a * np.log(x) + b * np.log1p(-x) - np.log(a) - special.betaln(a, b)
    result[is_far] = first + np.log(total)
    return result


def log_adjusted(log_p: Floats) -> Floats:
    """Benjamini-Hochberg over all the values that are not NaN."""
    flat = log_p.ravel()
    order = np.argsort(flat)[: np.count_nonzero(~np.isnan(flat))]
    scaled = flat[order] + np.log(len(order) / np.arange(1, len(order) + 1))
    adjusted = np.full(len(flat), np.nan)
    adjusted[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return adjusted.reshape(log_p.shape)
