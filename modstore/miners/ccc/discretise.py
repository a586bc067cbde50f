"""Turning each gene's series into symbols, one for each step or one for each time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from modstore.model import Floats
from modstore.statistics.means import centred_rows, mean_present

Symbols = NDArray[np.uint8]

N_SYMBOLS = 3
NEUTRAL, MISSING = 1, 3
_STEPS, _LEVELS = "DNU", "LMH"
# Ties must fall as in exact arithmetic, or rescaling the data would change the symbols.
_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Cuts:
    """A symbol is the low one where `measure` is at most `low`, and the high one from `high` up."""

    measure: Floats
    low: Floats | float
    high: Floats | float

    @property
    def symbols(self) -> Symbols:
        symbols = np.uint8(NEUTRAL) + (self.measure >= self.high) - (self.measure <= self.low)
        symbols[np.isnan(self.measure)] = MISSING
        return symbols


@dataclass(frozen=True)
class Discretisation:
    """A rule from z-scores and a threshold to symbols, and the letters that spell them."""

    rule: Callable[[Floats, float], Cuts]
    letters: str

    @property
    def extra_times(self) -> int:
        """How many more times than letters a pattern has."""
        return int(self.letters == _STEPS)

    def __call__(self, values: Floats, threshold: float) -> Symbols:
        return self.cuts(values, threshold).symbols

    def cuts(self, values: Floats, threshold: float) -> Cuts:
        centred = centred_rows(values)
        return self.rule(centred / np.sqrt(mean_present(centred**2, axis=1))[:, None], threshold)

    def spell(self, symbols: Symbols) -> str:
        return "".join(self.letters[symbol] for symbol in symbols)


def _signs(values: Floats, least: Floats | float) -> Cuts:
    """Each value's sign, or neutral where it is smaller in size than `least`."""
    needed = np.maximum(least * (1 - _TOLERANCE), _TOLERANCE)
    return Cuts(values, -needed, needed)


def _equal_width(z: Floats, _: float) -> Cuts:
    low, high = np.nanmin(z, axis=1, keepdims=True), np.nanmax(z, axis=1, keepdims=True)
    return _signs(z - (low + high) / 2, (high - low) / 6)


def _equal_frequency(z: Floats, _: float) -> Cuts:
    """The lowest and the highest third. Equal values that straddle a cut all stay in the middle."""
    ordered, n_present = np.sort(z, axis=1), (~np.isnan(z)).sum(axis=1, keepdims=True)
    third = (n_present + 1) // 3
    low, high = (np.take_along_axis(ordered, at, axis=1) for at in (third, n_present - 1 - third))
    return Cuts(z, low - _TOLERANCE, high + _TOLERANCE)


def _relative(z: Floats, _: float) -> Cuts:
    """The paper's rule: a step is up or down if it is at least as large as where it starts."""
    return _signs(np.diff(z, axis=1), np.abs(z[:, :-1]))


def _difference(z: Floats, threshold: float) -> Cuts:
    return _signs(np.diff(z, axis=1), threshold)


def _up_down(z: Floats, _: float) -> Cuts:
    return Cuts(np.diff(z, axis=1), float(np.nextafter(_TOLERANCE, 0)), _TOLERANCE)


DISCRETISATIONS = {
    "mean_sd": Discretisation(_signs, _LEVELS),
    "equal_width": Discretisation(_equal_width, _LEVELS),
    "equal_frequency": Discretisation(_equal_frequency, _LEVELS),
    "relative": Discretisation(_relative, _STEPS),
    "difference": Discretisation(_difference, _STEPS),
    "up_down": Discretisation(_up_down, _STEPS),
}
