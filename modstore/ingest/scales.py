"""Telling what scale values are on, and bringing them to log2."""

from dataclasses import dataclass

import numpy as np

from modstore.model import Floats, Mask

SCALES = ("log2", "log10", "linear", "counts")
MIN_COUNT = 10
# With 1, the scatter of a few reads would outweigh real changes in well-measured genes.
_PSEUDOCOUNT = 4
# No logarithm of an expression value is larger than this.
_LARGEST_LOG = 40
_SAMPLED_VALUES = 1_000_000


@dataclass(frozen=True)
class Logged:
    values: Floats
    how: str
    size_factors: Floats | None = None


def guess_scale(values: Floats) -> str:
    """Logs are taken for log2: no one can tell their base by looking."""
    rows = values[:: 1 + values.size // _SAMPLED_VALUES]
    present = rows[~np.isnan(rows)]
    if not len(present):
        return "log2"
    if present.min() >= 0 and present.max() > _LARGEST_LOG:
        return "counts" if (present == np.round(present)).all() else "linear"
    if np.quantile(present, 0.99, method="lower") > _LARGEST_LOG or _are_ratios(present):
        return "linear"
    return "log2"


def _are_ratios(present: Floats) -> bool:
    """Ratios that are not logged crowd around 1, and their logs are the more symmetric."""
    if len(present) < 100 or present.min() <= 0:
        return False
    lowest, low, middle, high, highest = np.quantile(present, [0.02, 0.25, 0.5, 0.75, 0.98])
    return bool(0.5 < low < 1 < high < 2 and highest - middle > 1.1 * (middle - lowest))


def check_scale(values: Floats, scale: str) -> None:
    """Raise ValueError if the values cannot be on the scale that was given."""
    n_present = (~np.isnan(values)).sum()
    if scale.startswith("log") and (np.abs(values) > 5 * _LARGEST_LOG).sum() > 0.01 * n_present:
        raise ValueError(f"values as large as {np.nanmax(np.abs(values)):g} are not logarithms")
    if scale == "counts" and (values < 0).any():
        raise ValueError("counts cannot be negative")
    if scale == "linear" and (values < 0).sum() > 0.1 * n_present and guess_scale(values) == "log2":
        raise ValueError("many values are negative and all are small, as logarithms are")


def to_log2(values: Floats, scale: str) -> Logged:
    if scale == "log2":
        return Logged(values, "log2")
    if scale == "log10":
        return Logged(values * np.log2(10), "log10, converted to log2")
    if scale == "counts":
        factors = size_factors(values)
        how = f"counts, stored as log2(count / size factor + {_PSEUDOCOUNT})"
        return Logged(np.log2(values / factors + _PSEUDOCOUNT), how, factors)
    positive = values[values > 0]
    typical = float(np.median(positive)) if len(positive) else 1
    if np.nanmin(values) > 1e-4 * typical:
        return Logged(np.log2(values), "linear, stored as log2(value)")
    offset = min(1, float(f"{typical:.1g}"))
    how = f"linear, stored as log2(max(value, 0) + {offset:g})"
    return Logged(np.log2(np.maximum(values, 0) + offset), how)


def size_factors(counts: Floats) -> Floats:
    """Median of ratios (Anders and Huber 2010), over the genes that every sample has reads of."""
    with np.errstate(divide="ignore"):
        logs = np.log(counts)
    is_finite = np.isfinite(logs)
    is_complete = is_finite.all(axis=1)
    # In sparse data too few genes are in every sample, so each takes part where it has reads.
    is_usable = (
        is_complete if is_complete.sum() >= min(20, len(counts) / 2) else is_finite.any(axis=1)
    )
    logs = np.where(is_finite, logs, np.nan)[is_usable]
    return np.exp(np.nanmedian(logs - np.nanmean(logs, axis=1, keepdims=True), axis=0))


def has_enough_reads(counts: Floats, factors: Floats, n_samples: int) -> Mask:
    return (counts / factors >= MIN_COUNT).sum(axis=1) >= n_samples
