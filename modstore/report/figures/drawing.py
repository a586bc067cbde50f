"""Scales, labels and paths that the figures share."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from modstore.model import Floats, Indices
from modstore.output import xml_text

Label = tuple[float, float, str]

N_SHADES = 5  # On either side of no change.
MISSING = 2 * N_SHADES + 1
_LETTER = 0.62  # The width of a letter as a share of its size, in the widest likely font.


@dataclass(frozen=True)
class Scale:
    """Maps values from `low`..`high` to pixels from `start`..`end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def around(cls, values: ArrayLike, start: float, end: float, margin: float = 0) -> "Scale":
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        room = margin * (high - low) if high > low else 1
        return cls(low - room, high + room, start, end)

    def __call__(self, values: ArrayLike) -> Floats:
        share = (np.asarray(values, float) - self.low) / ((self.high - self.low) or 1)
        return (self.start + share * (self.end - self.start)).round(1)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """The pixel and label of round values."""
        rough = ((self.high - self.low) or 1) / most
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
        values = np.arange(math.ceil(self.low / step), math.floor(self.high / step) + 1) * step
        return list(zip(self(values).tolist(), map(number_text, values), strict=True))


def number_text(value: float) -> str:
    return f"{value + 0.0:.4g}" if abs(value) < 1000 else f"{value:.0f}"


def time_title(unit: str | None) -> str:
    return f"Time ({unit})" if unit else "Time"


def text_width(text: str, size: float = 9) -> float:
    return len(text) * size * _LETTER


def shortened(text: str, width: float, size: float = 9) -> str:
    """As much as fits, without the characters that XML forbids."""
    most = max(int(width / (size * _LETTER) + 1e-6), 2)
    return xml_text(text if len(text) <= most else text[: most - 1] + "…")


def condition_label(name: str, width: float, size: float = 9) -> str:
    """Conditions often differ only at their ends, so a long one loses its middle."""
    most = len(shortened(name, width, size))
    return xml_text(
        name if len(name) <= most else name[: most // 2] + "…" + name[len(name) - (most - 1) // 2 :]
    )


def time_labels(
    xs: Sequence[float], times: Iterable[float], y: float, size: float = 8
) -> list[Label]:
    """Centred labels that do not touch: the last, and as many as fit before it."""
    labels = [(x, y, number_text(time)) for x, time in zip(xs, times, strict=True)]
    kept, edge = [], -math.inf
    last = labels[-1][0] - text_width(labels[-1][2], size) / 2
    for label in labels[:-1]:
        half = text_width(label[2], size) / 2
        if edge + 3 <= label[0] - half and label[0] + half + 3 <= last:
            kept.append(label)
            edge = label[0] + half
    return [*kept, labels[-1]]


def evenly(n_items: int, most: int) -> Indices:
    return np.linspace(0, n_items - 1, min(n_items, most)).round().astype(np.intp)


def line_path(xs: Sequence[float], ys: Sequence[float]) -> str:
    """An SVG path through the points that are not missing."""
    points = [f"{x} {y}" for x, y in zip(xs, ys, strict=True) if y == y]
    return "M" + " ".join(points) if len(points) > 1 else ""


def dots_path(points: Iterable[tuple[float, float]]) -> str:
    """Strokes with next to no length, which round caps make into dots. One path draws fastest."""
    return "".join(f"M{x} {y}h.01" for x, y in points)


def colour_limit(values: Floats) -> float:
    """A round fold change that takes the deepest shade, and that few values exceed."""
    sizes = np.abs(values[np.isfinite(values)])
    return float(f"{np.quantile(sizes, 0.97) or 1:.1g}") if len(sizes) else 1


def shades(values: Floats, limit: float) -> Indices:
    """Each value's place in the palette of fold changes."""
    levels = np.rint(np.clip(values / limit, -1, 1) * N_SHADES) + N_SHADES
    return np.nan_to_num(levels, nan=MISSING).astype(np.intp)
