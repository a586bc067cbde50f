"""Bringing values of any scale to log2, free of differences in depth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from modstore.ingest import depth
from modstore.ingest.guess import (
    LARGEST_LOG,
    are_log_ratios,
    guess_scale,
    some_rows,
    zeros_are_gaps,
)
from modstore.model import Floats, Mask, Sample

SCALES = ("log2", "log10", "linear", "normalised", "intensity", "counts")
MIN_COUNT = 10
# With 1, the scatter of a few reads would outweigh real changes in well-measured genes.
_PSEUDOCOUNT = 4
# Fewer genes were picked for a purpose, and most of them may truly move together.
_LARGEST_PANEL = 200


@dataclass(frozen=True)
class Logged:
    values: Floats
    how: str
    size_factors: Floats | None = None
    note: str | None = None
    is_ratio: bool = False


def check_scale(values: Floats, scale: str) -> None:
    """Raise ValueError if the values cannot be on the scale that was given."""
    n_present = (~np.isnan(values)).sum()
    if scale.startswith("log"):
        if (np.abs(values) > 5 * LARGEST_LOG).sum() > 0.01 * n_present:
            largest = np.nanmax(np.abs(values))
            raise ValueError(f"values as large as {largest:g} are not logarithms")
    elif scale == "counts":
        if (values < 0).any():
            raise ValueError("counts cannot be negative")
    elif guess_scale(values) == "log2":
        if (values < 0).sum() > 0.1 * n_present:
            raise ValueError("many values are negative and all are small, as logarithms are")
        if scale == "intensity" and zeros_are_gaps(values):
            raise ValueError("the values are as small as logarithms of intensities")


def unmeasured(values: Floats, scale: str) -> Mask | None:
    """The cells in which 0 stands for no value, if there are any."""
    if scale == "intensity" or (scale.startswith("log") and zeros_are_gaps(values)):
        is_gap = values <= 0 if scale == "intensity" else values == 0
        return is_gap if is_gap.any() else None
    return None


def to_log2(values: Floats, scale: str, samples: Sequence[Sample], is_ratio: bool) -> Logged:
    """`values` has a column for each of `samples`. `is_ratio` is what the headings say."""
    if scale == "counts":
        factors = depth.count_factors(values, _are_used(samples))
        how = f"counts, stored as log2(count / size factor + {_PSEUDOCOUNT})"
        trend = depth.trend_over_time(factors, samples)
        note = None if trend is None else _removed_trend_note(trend)
        return Logged(np.log2(values / factors + _PSEUDOCOUNT), how, factors, note)
    if scale.startswith("log"):
        is_ratio = is_ratio or are_log_ratios(values)
        how = f"{scale} ratios" if is_ratio else scale
        if scale == "log10":
            values, how = values * np.log2(10), f"{how}, converted to log2"
        return Logged(values, how, is_ratio=is_ratio)
    rows = some_rows(values)
    if is_ratio or (np.mean(rows <= 0) < 0.01 and are_log_ratios(_log2_of_positive(rows))):
        if is_ratio and not (np.abs(values) < 1).any():  # A half is written as -2.
            values = np.where(values < 0, -1 / values, values)
        return Logged(_log2_of_positive(values), "ratios, stored as log2(value)", is_ratio=True)
    return _from_amounts(values, scale, samples)


def _from_amounts(values: Floats, scale: str, samples: Sequence[Sample]) -> Logged:
    factors, note = (None, None) if scale == "normalised" else _factors(values, samples)
    term = "value" if factors is None else "value / size factor"
    if factors is not None:
        values = values / factors
    if scale == "intensity":
        return Logged(np.log2(values), f"intensities, stored as log2({term})", factors, note)
    rows = some_rows(values)
    positive = rows[rows > 0]
    typical = float(np.median(positive)) if len(positive) else 1
    if np.nanmin(values) > 1e-4 * typical:
        return Logged(np.log2(values), f"linear, stored as log2({term})", factors, note)
    offset = min(1, float(f"{typical:.1g}"))
    how = f"linear, stored as log2(max({term}, 0) + {offset:g})"
    return Logged(np.log2(np.maximum(values, 0) + offset), how, factors, note)


def _log2_of_positive(values: Floats) -> Floats:
    return np.log2(values, out=np.full_like(values, np.nan), where=values > 0)


def _factors(values: Floats, samples: Sequence[Sample]) -> tuple[Floats | None, str | None]:
    """The size factors of a linear table, and what a reader should know about them."""
    factors = depth.linear_factors(values)
    trend = None if factors is None else depth.trend_over_time(factors, samples)
    if factors is None or trend is None:
        return factors, None
    if len(values) > _LARGEST_PANEL:
        return factors, _removed_trend_note(trend)
    return factors / trend, (
        f"Most of the {len(values)} genes move together over time, by "
        f"{trend.max() / trend.min():.1f}-fold. In so small a panel that is kept as a real change. "
        "If it comes from the amount of material, normalise to reference genes first."
    )


def _removed_trend_note(trend: Floats) -> str:
    return (
        f"The size factors follow time, by {trend.max() / trend.min():.1f}-fold. If most genes "
        "truly rise or fall together, dividing by them has hidden that, and steady genes seem to "
        "go the other way. In that case normalise to spike-ins, and give --scale normalised."
    )


def has_enough_reads(
    counts: Floats, factors: Floats, samples: Sequence[Sample], n_samples: int
) -> Mask:
    # One stray read in a shallow library would be scaled up to many.
    is_enough = counts >= MIN_COUNT * np.maximum(factors, depth.SHALLOW)
    return (is_enough & _are_used(samples)).sum(axis=1) >= n_samples


def _are_used(samples: Sequence[Sample]) -> Mask:
    return np.array([not sample.excluded for sample in samples])
