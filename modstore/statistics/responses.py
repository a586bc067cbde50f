"""What sets of genes do over time in each condition, and how that differs between conditions."""

from dataclasses import dataclass
from itertools import combinations
from math import log

import numpy as np

from modstore.model import SIGNIFICANT, Floats
from modstore.statistics.layout import AT_ZERO, Layout
from modstore.statistics.linear_model import Estimates, Fit, LinearModel
from modstore.statistics.tails import log_adjusted, log_f_tail

# A response has begun once it has gone this share of the way to its peak.
_ONSET_SHARE = 0.25
# The mean of many genes has so little noise that a few stray members would make any two conditions
# differ. So a difference is tested against this share of the set's response, and not against 0.
_NEGLIGIBLE_SHARE = 0.1
_MOST_FOR_ALL_PAIRS = 8


@dataclass(frozen=True)
class Summaries:
    """Sets x `subjects`, each of which is a condition or a pair of them. NaN is unknown."""

    subjects: list[tuple[str, ...]]
    largest: Floats  # The change or difference furthest from 0.
    peak: Floats  # Its time.
    onset: Floats  # Unknown unless it is significant, or cannot be tested.
    log_p: Floats
    log_p_adjusted: Floats


def responses(fit: Fit, is_tested: bool) -> Summaries:
    layout = fit.model.layout
    courses = {
        name: points[layout.baselines[points] != points]
        for name, points in layout.courses.items()
        if len(points) > 1 or layout.baselines[points[0]] == AT_ZERO
    }
    changes = fit.estimate(layout.contrasts(layout.baselines))
    untested = np.full(len(fit.values), np.nan)
    log_p = [
        fit.log_p(fit.model.time_effect([name])) if is_tested else untested for name in courses
    ]
    parts = [(changes.columns(points), layout.times[points]) for points in courses.values()]
    return _summarised([(name,) for name in courses], parts, log_p, is_tested)


def differences(fit: Fit) -> Summaries:
    """Only the pairs that the design can test have a summary."""
    model, pairs, parts, log_p = fit.model, [], [], []
    for pair in _pairs(model.layout):
        contrasts, times = _gaps(model, *pair)
        if len(times) and (effect := model.difference_effect(pair)).size:
            size, freedom = fit.least_squares.explained_by(effect)
            response, _ = fit.least_squares.explained_by(model.time_effect(pair))
            beyond = np.maximum(np.sqrt(size) - _NEGLIGIBLE_SHARE * np.sqrt(response), 0) ** 2
            ratios = beyond / np.maximum(freedom, 1) / fit.variances
            log_p.append(log_f_tail(ratios, freedom, fit.freedom))
            parts.append((fit.estimate(contrasts), times))
            pairs.append(pair)
    return _summarised(list(pairs), parts, log_p, is_tested=True)


def _pairs(layout: Layout) -> list[tuple[str, str]]:
    """Each condition against each earlier one, the control first. Of many, against that alone."""
    names = sorted(layout.courses, key=lambda name: name != layout.control)
    if len(names) > _MOST_FOR_ALL_PAIRS:
        return [(name, names[0]) for name in names[1:]]
    return [(later, earlier) for earlier, later in combinations(names, 2)]


def _gaps(model: LinearModel, name: str, versus: str) -> tuple[Floats, Floats]:
    """Contrasts of two conditions at the times that they share, and those times.

    Where a constant gap is not tested, the gap at the first of those times is taken off.
    """
    layout = model.layout
    own, other = layout.courses[name], layout.courses[versus]
    times, here, there = np.intersect1d(layout.times[own], layout.times[other], return_indices=True)
    points = np.arange(len(layout.points))
    gaps = (points == own[here, None]).astype(float) - (points == other[there, None])
    from_start = (
        len(set(model.levels([name, versus]).values())) > 1
        or model.is_between_blocks(model.weights(gaps[:1])).any()
    )
    return (gaps[1:] - gaps[:1], times[1:]) if from_start else (gaps, times)


def _summarised(
    subjects: list[tuple[str, ...]],
    parts: list[tuple[Estimates, Floats]],
    log_p: list[Floats],
    is_tested: bool,
) -> Summaries:
    if not subjects:
        return Summaries([], *np.empty((5, 0, 0)))
    found = [landmarks(each.values, times, each.log_p()) for each, times in parts]
    largest, peak, onset = np.stack(found, axis=2)
    adjusted = log_adjusted(np.column_stack(log_p))
    if is_tested:
        onset[~(adjusted <= log(SIGNIFICANT))] = np.nan
    return Summaries(subjects, largest, peak, onset, np.column_stack(log_p), adjusted)


def landmarks(values: Floats, times: Floats, log_p: Floats | None = None) -> Floats:
    """Three rows: each row's largest value, its time, and the time of onset on the way to it."""
    values = np.nan_to_num(values)
    at_peak = np.abs(values).argmax(axis=1)
    largest = values[np.arange(len(values)), at_peak]
    is_on = values * np.sign(largest)[:, None] >= _ONSET_SHARE * np.abs(largest)[:, None]
    if log_p is not None:
        is_on &= ~(log_p > log(SIGNIFICANT))
    is_on[np.arange(len(values)), at_peak] = True
    found = np.array([largest, times[at_peak], times[is_on.argmax(axis=1)]])
    return np.where(largest != 0, found, np.nan)
