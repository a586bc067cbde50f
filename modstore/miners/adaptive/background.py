"""How likely each gene's series is if it follows no module."""

import numpy as np

from modstore.miners.adaptive.responses import Responses
from modstore.model import Singles

# No noise is taken to be smaller than this, relative to that of a typical gene.
MIN_VARIANCE = 1e-3
_N_LEVELS = 12
_FITTED_GENES = 1500


def log_background(responses: Responses) -> Singles:
    """Genes x conditions: a log density that, like a decoy, has a size but no direction.

    It is a mixture of round normal distributions, fitted to each condition. As in `mixture`,
    the factors of 2 pi are left out.
    """
    columns = zip(responses.squares.T, responses.freedom.T, strict=True)
    return np.array([_fit(squares, freedom) for squares, freedom in columns], np.float32).T


def _fit(squares: Singles, freedom: Singles) -> Singles:
    each = squares / np.maximum(freedom, 1)
    low, high = np.maximum([np.quantile(each, 0.02), each.max()], MIN_VARIANCE)
    variances = np.geomspace(low, high, _N_LEVELS, dtype=np.float32)[:, None]
    log_densities = -(squares / variances + freedom * np.log(variances)) / 2
    peak = log_densities.max(axis=0)
    densities = np.exp(np.maximum(log_densities - peak, -60))
    fitted = densities[:, :: len(squares) // _FITTED_GENES + 1]
    weights = np.full(_N_LEVELS, 1 / _N_LEVELS, np.float32)
    for _ in range(25):
        weights *= fitted @ (1 / (weights @ fitted)) / fitted.shape[1]
        weights += 1e-5
    return peak + np.log(weights @ densities)
