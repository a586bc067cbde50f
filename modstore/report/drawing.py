"""Scales, ticks and paths that the figures share."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from modstore.model import Floats


@dataclass(frozen=True)
class Scale:
    """Maps values from `low`..`high` to pixels from `start`..`end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, values: ArrayLike) -> Floats:
        share = (np.asarray(values, float) - self.low) / ((self.high - self.low) or 1)
        return self.start + np.clip(share, 0, 1) * (self.end - self.start)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """The pixel and label of round values."""
        rough = ((self.high - self.low) or 1) / most
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
        values = np.arange(math.ceil(self.low / step), math.floor(self.high / step) + 1) * step
        return [(round(float(self(value)), 1), f"{value + 0.0:g}") for value in values]


def line_path(xs: Iterable[float], ys: Iterable[float]) -> str:
    """An SVG path through the points that are not missing."""
    points = [f"{x:.1f} {y:.1f}" for x, y in zip(xs, ys, strict=True) if not math.isnan(y)]
    return "M" + " ".join(points) if len(points) > 1 else ""


def change_colour(share: float) -> str:
    """Blue for down, through white, to red for up; `share` runs from -1 to 1."""
    if math.isnan(share):
        return "#bbbbbb"
    full = (178, 24, 43) if share > 0 else (33, 102, 172)
    return "#" + "".join(f"{round(247 + (c - 247) * min(abs(share), 1)):02x}" for c in full)
