"""Means that skip missing values."""

import numpy as np

from modstore.model import Floats, Mask


def mean_present(values: Floats, axis: int = 0) -> Floats:
    """The mean of the values present; NaN, and no warning, where there are none."""
    n_present = (~np.isnan(values)).sum(axis=axis)
    return np.nansum(values, axis=axis) / np.where(n_present, n_present, np.nan)


def centred_rows(values: Floats) -> Floats:
    return values - mean_present(values, axis=1)[:, None]


def column_group_means(values: Floats, is_in_group: Mask) -> Floats:
    """Each row's mean in each group of columns. `is_in_group` is groups x columns."""
    members = is_in_group.T.astype(float)
    is_missing = np.isnan(values)
    if is_missing.any():
        sums, sizes = np.where(is_missing, 0, values) @ members, ~is_missing @ members
    else:
        sums, sizes = values @ members, members.sum(axis=0)
    return sums / np.where(sizes, sizes, np.nan)
