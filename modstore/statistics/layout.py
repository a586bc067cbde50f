"""Who was measured when: an experiment's design as the statistics see it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from modstore.model import Floats, Indices, Mask, Sample

Label = TypeVar("Label", bound=Hashable)

BLOCKS = ("subject", "batch")
AT_ZERO = -1  # In place of a point to compare with: the values are changes already.
NOTHING = -2  # The control arm lacks this time.


@dataclass(frozen=True)
class Layout:
    """Each sample once, and the points: each condition at each of its times, in that order.

    A time 0 that was lent is one set of samples, which lies at a point of each of its conditions.
    """

    samples: tuple[Sample, ...]
    points: tuple[tuple[str, float], ...]
    is_at: Mask  # Points x samples.
    control: str | None = None
    from_zero: frozenset[str] = frozenset()  # The conditions whose values are changes already.

    @classmethod
    def of(
        cls, listed: Sequence[Sample], control: str | None = None, from_zero: Sequence[str] = ()
    ) -> Layout:
        """Leave out the samples that are excluded, and so any point that has no others."""
        used = [sample for sample in sorted(listed) if not sample.excluded]
        samples = {sample.name: sample for sample in reversed(used)}
        column_of = _numbered([sample.name for sample in used])
        row_of = _numbered([(sample.condition, sample.time) for sample in used])
        is_at = np.zeros((len(row_of), len(column_of)), bool)
        for sample in used:
            is_at[row_of[sample.condition, sample.time], column_of[sample.name]] = True
        distinct = tuple(samples[name] for name in column_of)
        return cls(distinct, tuple(row_of), is_at, control, frozenset(from_zero))

    def take(self, values: Floats, listed: Sequence[Sample]) -> Floats:
        """The columns of these samples, from values that have one for each of `listed`."""
        column_of = {sample.name: column for column, sample in enumerate(listed)}
        columns = [column_of[sample.name] for sample in self.samples]
        return values if columns == list(range(len(listed))) else values.take(columns, axis=1)

    @cached_property
    def times(self) -> Floats:
        return np.array([time for _, time in self.points], float)

    @cached_property
    def courses(self) -> dict[str, Indices]:
        """The points of each condition."""
        names = np.array([condition for condition, _ in self.points], object)
        return {name: np.flatnonzero(names == name) for name in dict.fromkeys(names)}

    @cached_property
    def cells(self) -> Indices:
        """A number for each point, which is the same for points that have a sample in common."""
        return linked(self.is_at)

    @cached_property
    def point_of(self) -> Indices:
        """Each sample's point; of several, the first."""
        return self.is_at.argmax(axis=0)

    @cached_property
    def baselines(self) -> Indices:
        """For each point, the one that its change over time counts from, or AT_ZERO."""
        starts = {
            name: AT_ZERO if name in self.from_zero else points[0]
            for name, points in self.courses.items()
        }
        return np.array([starts[condition] for condition, _ in self.points])

    @cached_property
    def references(self) -> Indices:
        """For each point, the control arm at that time. Without one, and in it, the baseline."""
        if self.control is None:
            return self.baselines
        place = {point: index for index, point in enumerate(self.points)}
        return np.array(
            [
                baseline if condition == self.control else place.get((self.control, time), NOTHING)
                for (condition, time), baseline in zip(self.points, self.baselines, strict=True)
            ]
        )

    def contrasts(self, against: Indices) -> Floats:
        """Points x points: each row takes from its point the one that `against` names."""
        rows = np.eye(len(self.points))
        has_other = np.flatnonzero(against >= 0)
        rows[has_other, against[has_other]] -= 1
        rows[against == NOTHING] = np.nan
        return rows

    def labels(self, kind: str) -> list[str]:
        """Each sample's `subject`, `batch` or `replicate`."""
        return [getattr(sample, kind) for sample in self.samples]

    def is_block(self, kind: str) -> bool:
        """Whether the subjects, or the batches, can each have a level of their own.

        If most were seen at one time only, such levels would take the changes over time with them.
        """
        visits = defaultdict(list)
        for sample, label in zip(self.samples, self.labels(kind), strict=True):
            visits[label].append(sample.time)
        visits.pop("", None)
        n_spanning = sum(len(times) for times in visits.values() if len(set(times)) > 1)
        return len(visits) > 1 and 2 * n_spanning >= len(self.samples)

    def blocks(self) -> Floats:
        """Samples x blocks: a column for each subject and each batch."""
        columns = [indicators(self.labels(kind)) for kind in BLOCKS if self.is_block(kind)]
        return np.hstack([np.empty((len(self.samples), 0)), *columns])

    def relabelled(self, kind: str, labels: Sequence[str] | None = None) -> Layout:
        """The same with other subjects or batches; by default, with none."""
        given = zip(self.samples, labels or [""] * len(self.samples), strict=True)
        changes: list[tuple[Sample, dict[str, Any]]] = [(s, {kind: label}) for s, label in given]
        return replace(self, samples=tuple(replace(s, **change) for s, change in changes))


def indicators(labels: Sequence[Hashable]) -> Floats:
    """A column for each label, with 1 in the rows that have it. "" is no label."""
    number_of = _numbered([label for label in labels if label != ""])
    numbers = np.array([number_of.get(label, -1) for label in labels])
    return (numbers[:, None] == np.arange(len(number_of))).astype(float)


def linked(has: Mask) -> Indices:
    """Number the rows, giving one number to rows that a chain of common columns joins."""
    groups = np.arange(len(has))
    for column in has.T[has.sum(axis=0) > 1]:
        groups[np.isin(groups, groups[column])] = groups[column].min()
    return np.unique(groups, return_inverse=True)[1]


def _numbered(labels: Sequence[Label]) -> dict[Label, int]:
    return {label: number for number, label in enumerate(dict.fromkeys(labels))}
