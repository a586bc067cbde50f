"""Size factors: how much more of everything one sample has than another."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from modstore.model import Floats, Indices, Mask, Sample

MIN_GENES = 20  # The median of fewer is no yardstick.
SHALLOW = 0.1  # A library with less of the usual depth has no say in the others' factors.
_GENES_FOR_A_MEDIAN = 4000  # More cost time, and gain nothing.
# Shifts of whole samples are removed if their variance is this many times what chance gives.
# Lower adds the medians' own error to tables that were normalised already.
_EVIDENT_SHIFTS = 3
# A trend in the factors is worth a reader's attention if it is this large and this unlikely.
_TREND_FOLD, _TREND_P = 1.4, 0.01


def count_factors(counts: Floats, is_used: Mask) -> Floats:
    """Median of ratios (Anders and Huber 2010), over the genes that every sample has reads of."""
    depths = np.nansum(counts, axis=0)
    is_deep = is_used & (depths >= SHALLOW * np.median(depths[is_used]))
    deep = counts if is_deep.all() else counts[:, is_deep]
    has_reads = deep > 0.5  # Less is a share of a read that belongs to another gene.
    is_usable = has_reads.all(axis=1)
    if is_usable.sum() < min(MIN_GENES, len(counts) / 2):
        # In sparse data too few genes are in every sample, so each takes part where it has reads.
        has_reads = deep > 0
        is_usable = has_reads.any(axis=1)
    logs = np.log(np.where(has_reads[is_usable], deep[is_usable], np.nan))
    factors = np.empty(len(depths))
    factors[is_deep] = np.exp(np.nanmedian(logs - np.nanmean(logs, axis=1, keepdims=True), axis=0))
    # Most ratios of a shallow library are 0 or one read's, so its total is the better measure.
    factors[~is_deep] = depths[~is_deep] / np.median(depths[is_deep] / factors[is_deep])
    return np.where(factors > 0, factors, 1)


def linear_factors(values: Floats) -> Floats | None:
    """Median of ratios over the steadier genes; None if the samples are level or the genes few."""
    logs = _well_measured_logs(values)
    if len(logs) < MIN_GENES:
        return None
    is_measured = ~np.isnan(logs).all(axis=0)
    logs = logs[:, is_measured]
    rough = np.nanmedian(logs - np.nanmean(logs, axis=1, keepdims=True), axis=0)
    ratios = logs - np.nanmean(logs - rough, axis=1, keepdims=True)
    # Genes that respond pull the median their way, and all others would seem to go the other.
    scatter = np.nanvar(ratios - rough, axis=1)
    steady = ratios[scatter <= np.quantile(scatter, 0.6)]
    shifts = np.nanmedian(np.where(np.isnan(steady).all(axis=0), rough, steady), axis=0)
    variance_by_chance = np.pi / 2 * np.median(scatter) / len(steady)
    if shifts.var() <= _EVIDENT_SHIFTS * variance_by_chance:
        return None
    factors = np.ones(values.shape[1])
    factors[is_measured] = np.exp(shifts - np.median(shifts))
    return factors


def _well_measured_logs(values: Floats) -> Floats:
    """Logs of the genes with the fewest gaps and zeros, whatever the order of the rows."""
    n_positive = (values > 0).sum(axis=1)
    enough = np.sort(n_positive)[-min(len(values), max(5 * MIN_GENES, len(values) // 10))]
    rows = np.flatnonzero(n_positive >= max(enough, 2))
    if len(rows) > _GENES_FOR_A_MEDIAN:
        rows = rows[np.argsort(-np.fmax.reduce(values, axis=1)[rows], kind="stable")]
        rows = rows[:: len(rows) // _GENES_FOR_A_MEDIAN]
    return np.log(np.where(values[rows] > 0, values[rows], np.nan))


def trend_over_time(factors: Floats, samples: Sequence[Sample]) -> Floats | None:
    """The part of the factors that follows time, if one clearly does."""
    is_used = np.array([not sample.excluded for sample in samples])
    logs, samples = np.log(factors[is_used]), list(compress(samples, is_used))
    if np.ptp(logs) < np.log(_TREND_FOLD):
        return None
    courses = np.unique([sample.condition for sample in samples], return_inverse=True)[1]
    steps = np.unique([sample.time for sample in samples], return_inverse=True)[1]
    points = np.unique(courses * len(steps) + steps, return_inverse=True)[1]
    logs = logs - _means_within(logs, courses)
    order = steps - _means_within(steps.astype(float), courses)
    n_courses = courses.max() + 1
    # Replicates can show any shape, in each condition or in all. Without them only a drift shows.
    for fitted, n_terms in (
        (_means_within(logs, points), points.max() + 1 - n_courses),
        (_means_within(logs, steps), steps.max()),
        (order * (order @ logs) / (order @ order), 1),
    ):
        n_free = len(logs) - n_courses - n_terms
        if n_free > 0 and np.ptp(fitted) >= np.log(_TREND_FOLD):
            from scipy.special import betainc

            unexplained = min(1, np.sum((logs - fitted) ** 2) / np.sum(logs**2))
            if betainc(n_free / 2, n_terms / 2, unexplained) < _TREND_P:  # The F test.
                trend = np.ones(len(factors))
                trend[is_used] = np.exp(fitted)
                return trend
    return None


def _means_within(values: Floats, groups: Indices) -> Floats:
    return (np.bincount(groups, values) / np.bincount(groups))[groups]
