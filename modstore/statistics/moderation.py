"""Borrowing strength between genes: each variance is drawn towards that of genes with its mean.

Smyth (2004), Statistical Applications in Genetics and Molecular Biology 3: 3, with the trend of
Law et al. (2014), Genome Biology 15: R29. It is what limma's eBayes(trend = TRUE) estimates.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from modstore.model import Floats
from modstore.statistics.splines import natural_spline

_GENES_FOR_EACH_TERM = (1, 3, 6, 30)
_LEAST_SHARE_OF_MEDIAN, _ROUNDING = 1e-5, 1e-18
# This many degrees of freedom stand for infinitely many, when all variances are alike.
_ENDLESS = 1e9


@dataclass(frozen=True)
class Prior:
    """The variance that is expected of each gene, and how many observations that is worth."""

    variances: Floats
    freedom: float

    def posterior(self, squares: Floats, freedom: Floats) -> Floats:
        """Variances from sums of squares that have these degrees of freedom."""
        return (squares + self.freedom * self.variances) / (freedom + self.freedom)


def fit_prior(squares: Floats, freedom: Floats, means: Floats) -> Prior:
    """Match the mean and variance of the log variances to those of a scaled F distribution.

    Genes with no scatter at all, such as rows of zeros, say nothing about the noise of the others.
    """
    is_known = (freedom > 0) & (squares > _ROUNDING * np.maximum(squares.max(), means**2))
    n_known = int(is_known.sum())
    if n_known < 2:
        return Prior(np.zeros(len(squares)), 0)
    variances = squares[is_known] / freedom[is_known]
    variances = np.maximum(variances, _LEAST_SHARE_OF_MEDIAN * np.median(variances))
    halves, half_of, repeats = np.unique(
        freedom[is_known] / 2, return_inverse=True, return_counts=True
    )
    logs = np.log(variances) - (special.digamma(halves) - np.log(halves))[half_of]
    basis = natural_spline(means[is_known], sum(n_known >= n for n in _GENES_FOR_EACH_TERM))
    weights, _, rank, _ = np.linalg.lstsq(basis, logs)
    trend = basis @ weights
    spread = ((logs - trend) ** 2).sum() / (n_known - rank)
    excess = spread - special.polygamma(1, halves) @ repeats / n_known
    half = _inverse_trigamma(excess) if excess > 2 / _ENDLESS else _ENDLESS / 2
    if not is_known.all():
        order = np.argsort(means[is_known])
        trend = np.interp(means, means[is_known][order], trend[order])
    return Prior(np.exp(trend + special.digamma(half) - np.log(half)), 2 * half)


def _inverse_trigamma(value: float) -> float:
    """Newton's method on the reciprocal, which is nearly straight (Smyth's appendix)."""
    root = 0.5 + 1 / value
    for _ in range(50):
        trigamma = special.polygamma(1, root)
        step = trigamma * (1 - trigamma / value) / special.polygamma(2, root)
        root += step
        if abs(step) < 1e-10 * root:
            break
    return float(root)
