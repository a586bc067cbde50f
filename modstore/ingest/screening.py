"""Leaving samples out: by hand, because a library failed, or because one is unlike all others."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from modstore.errors import UsageError, unknown
from modstore.formats.expression.measurements import Measurements
from modstore.model import Design, Floats
from modstore.notices import examples
from modstore.statistics.layout import Layout

BY_HAND, EMPTY = "it was named by --drop", "it has no reads or values"
# Shares of the usual depth. A library below the first has failed, and so has one below the second
# if a replicate shows that its point is not simply poor in RNA.
_FAILED, _SHALLOW, _DEEPER_REPLICATE = 0.03, 0.1, 5


@dataclass(frozen=True)
class Screening:
    """The samples that a user wants out, or in whatever they look like."""

    drop: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()

    def before_normalising(self, design: Design, read: Measurements, is_counts: bool) -> Design:
        """Exclude the samples that should have no say in the size factors and the gene filter."""
        for name in {*self.drop, *self.keep} - set(read.samples):
            raise unknown("sample", name, read.samples)
        if both := set(self.drop) & set(self.keep):
            raise UsageError(f"Sample {examples(sorted(both))} is named by both --drop and --keep.")
        totals = np.nansum(read.values, axis=0) if is_counts else np.fmax.reduce(read.values)
        is_empty = (totals == 0) if is_counts else np.isnan(totals)
        reasons = dict.fromkeys(np.array(read.samples)[is_empty].tolist(), EMPTY)
        if is_counts:
            reasons = self._unless_kept(_failed(design, read.samples, totals)) | reasons
        return _excluding(design, reasons | dict.fromkeys(self.drop, BY_HAND))

    def without_outliers(self, design: Design, values: Floats) -> Design:
        layout = Layout.of(design.samples)
        if layout.is_at.sum(axis=1).max() < 2:
            return design
        from modstore.statistics.linear_model import LinearModel  # It imports scipy.
        from modstore.statistics.samples import outliers

        found = outliers(LinearModel(layout), layout.take(values, design.samples))
        reasons = {
            layout.samples[sample].name: (
                f"it is unlike every other sample, being {ratio:.1f} times as far from its nearest "
                "as is usual"
            )
            for sample, ratio in found.items()
        }
        return _excluding(design, self._unless_kept(reasons))

    def _unless_kept(self, reasons: Mapping[str, str]) -> dict[str, str]:
        return {name: reason for name, reason in reasons.items() if name not in self.keep}


AUTOMATIC = Screening()


def _failed(design: Design, names: list[str], depths: Floats) -> dict[str, str]:
    share_of = dict(zip(names, depths / (np.median(depths) or 1), strict=True))
    deepest: dict[tuple[str, float], float] = {}
    for sample in design.samples:
        point = sample.condition, sample.time
        deepest[point] = max(deepest.get(point, 0), share_of[sample.name])
    return {
        sample.name: f"its library failed, with {share:.1%} of the usual number of reads"
        for sample in design.samples
        if (share := share_of[sample.name]) < _FAILED
        or share < min(_SHALLOW, deepest[sample.condition, sample.time] / _DEEPER_REPLICATE)
    }


def _excluding(design: Design, reasons: Mapping[str, str]) -> Design:
    if not reasons:
        return design
    samples = tuple(
        replace(s, excluded=s.excluded or reasons.get(s.name, "")) for s in design.samples
    )
    if all(len(points) < 2 for points in Layout.of(samples).courses.values()):
        name, reason = next(iter(reasons.items()))
        raise UsageError(
            f"Without {examples(reasons)} no condition has two times left. Sample {name!r} is "
            f"excluded because {reason}. Leave out fewer, or bring one back with --keep."
        )
    return replace(design, samples=samples)
