"""Means that skip missing values."""

import numpy as np

from modstore.model import Floats, Indices, Mask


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


def row_run_means(values: Floats, starts: Indices) -> Floats:
    """Means of runs of rows over the values present; NaN where there are none."""
    is_present = ~np.isnan(values)
    sums = np.add.reduceat(np.where(is_present, values, 0), starts)
    with np.errstate(invalid="ignore"):
        return sums / np.add.reduceat(is_present, starts, dtype=np.int32)
