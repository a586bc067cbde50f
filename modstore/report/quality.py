"""How good the data is: its design, its replicates, its samples, and where genes were lost."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from modstore.db.catalog import Row
from modstore.db.profiles import Measured
from modstore.miners.filters import variances
from modstore.model import Floats
from modstore.report.questions import Questions
from modstore.statistics.means import centred_rows

PCA_GENES = 2000


@dataclass(frozen=True)
class Quality:
    """Each of `samples` has its condition, time, agreement and place on two components."""

    samples: list[Row]
    explained: tuple[float, float]
    losses: list[Row]
    matches: list[Row]

    @property
    def replicated(self) -> list[Row]:
        """The samples that have replicates, the least like them first."""
        found = [sample for sample in self.samples if np.isfinite(sample["agreement"])]
        return sorted(found, key=lambda sample: sample["agreement"])


def assess(
    questions: Questions,
    dataset: Row,
    measured: Measured,
    inputs: Sequence[Row],
    run_ids: list[int],
) -> Quality:
    input_id = dataset["input_id"]
    samples = questions.rows("Samples", "report/samples", input_id=input_id)
    points = [measured.values[:, is_at] for is_at in measured.layout.is_at]
    places, explained = _components(np.hstack(points))
    agreement = [value for block in points for value in _agreement(block)]
    for sample, (x, y), value in zip(samples, places.tolist(), agreement, strict=True):
        sample |= {"x": x, "y": y, "agreement": value}
    losses = questions.rows("Genes left out", "report/losses", input_id=input_id, run_ids=run_ids)
    ids = [item["input_id"] for item in inputs]
    matches = questions.rows("Names", "report/matches", input_ids=ids)
    return Quality(samples, explained, losses, matches)


def _agreement(replicates: Floats) -> list[float]:
    """Each sample's correlation with the mean of the others at its point; NaN if it is alone."""
    if replicates.shape[1] < 2:
        return [np.nan]
    is_present, filled = ~np.isnan(replicates), np.nan_to_num(replicates)
    n_present, total, found = is_present.sum(axis=1), filled.sum(axis=1), []
    for has, values in zip(is_present.T, filled.T, strict=True):
        rows = has & (n_present > 1)
        pair = values[rows], (total - values)[rows] / (n_present[rows] - 1)
        can_tell = rows.sum() > 2 and all(np.ptp(side) > 0 for side in pair)
        found.append(float(np.corrcoef(*pair)[0, 1]) if can_tell else np.nan)
    return found


def _components(values: Floats) -> tuple[Floats, tuple[float, float]]:
    """The samples on the first two principal components, and the share of variance on each."""
    values = values[np.argsort(-variances(values), kind="stable")[:PCA_GENES]]
    centred = np.nan_to_num(centred_rows(values))
    _, lengths, axes = np.linalg.svd(np.pad(centred, ((0, 1), (0, 0))), full_matrices=False)
    # The sign of a component is arbitrary, so the first sample is put to the lower left.
    places = axes[:2].T * lengths[:2] * np.where(axes[:2, 0] > 0, -1, 1)
    first, second = lengths[:2] ** 2 / ((lengths**2).sum() or 1)
    return places, (first, second)
