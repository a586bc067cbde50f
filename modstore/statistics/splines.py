"""Smooth curves."""

import numpy as np

from modstore.model import Floats


def natural_spline(x: Floats, n_terms: int) -> Floats:
    """Columns that span the natural cubic splines with `n_terms` knots at quantiles of `x`.

    The constant is among them. Hastie, Tibshirani and Friedman (2009), equations 5.4 and 5.5.
    """
    if n_terms < 2 or not np.ptp(x):
        return np.ones((len(x), 1))
    scaled = (x - x.min()) / np.ptp(x)
    knots = np.unique(np.quantile(scaled, np.linspace(0, 1, n_terms)))[:-1]
    beyond = np.maximum(scaled[:, None] - knots, 0)
    cubes = beyond * beyond * beyond / (1 - knots)
    return np.column_stack([np.ones(len(x)), scaled, cubes[:, :-1] - cubes[:, -1:]])
