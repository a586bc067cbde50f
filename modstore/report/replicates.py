"""Modules' scores in each sample, as changes over time with their standard errors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Floats, Indices
from modstore.statistics.layout import AT_ZERO, Layout
from modstore.statistics.linear_model import LinearModel


@dataclass(frozen=True)
class Replicates:
    """One module in one condition. `changes` and `errors` have a value for each time."""

    changes: Floats
    errors: Floats  # NaN where nothing could be tested.
    steps: Indices  # For each sample, the place of its time.
    values: Floats  # Each sample's change, less the levels of its subject and batch.
    subjects: list[str]


def gather_replicates(
    layout: Layout, scores: Sequence[Row], is_tested: bool
) -> dict[int, list[Replicates]]:
    """By module, for each condition. Empty if there is one sample a time, and no test."""
    if not scores or not (is_tested or layout.is_at.sum(axis=1).max() > 1):
        return {}
    by_name = [dict(zip(row["samples"], row["scores"], strict=True)) for row in scores]
    values = np.array([[each.get(s.name, np.nan) for s in layout.samples] for each in by_name])
    model = LinearModel(layout)
    fit = model.fit(values, moderated=False)
    adjusted, means = model.adjusted(values), model.means(values)
    errors = fit.estimate(layout.contrasts(layout.baselines)).errors
    found: dict[int, list[Replicates]] = {row["module_id"]: [] for row in scores}
    for points in layout.courses.values():
        steps, samples = np.nonzero(layout.is_at[points])
        subjects = [layout.samples[sample].subject for sample in samples]
        for row, courses in enumerate(found.values()):
            start = 0 if layout.baselines[points[0]] == AT_ZERO else _first(means[row, points])
            known = errors[row, points] if is_tested else np.full(len(points), np.nan)
            changes, each = means[row, points] - start, adjusted[row, samples] - start
            courses.append(Replicates(changes, known, steps, each, subjects))
    return found


def _first(values: Floats) -> float:
    return float(values[np.isnan(values).argmin()])
