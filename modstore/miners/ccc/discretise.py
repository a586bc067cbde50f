"""Turning each gene's series into symbols."""

import numpy as np
from numpy.typing import NDArray

from modstore.model import Floats

Symbols = NDArray[np.uint8]

LETTERS = "DNU"
# Ties must fall as in exact arithmetic, or rescaling the data would change the symbols.
_TOLERANCE = 1e-9


def standardise(values: Floats) -> Floats:
    centred = values - values.mean(axis=1, keepdims=True)
    standardised: Floats = centred / centred.std(axis=1, keepdims=True)
    return standardised


def discretise(z: Floats) -> Symbols:
    """The paper's rule: a step is up or down if it is at least as large as where it starts."""
    change, needed = np.diff(z, axis=1), np.abs(z[:, :-1])
    is_change = np.abs(change) >= np.maximum(needed * (1 - _TOLERANCE), _TOLERANCE)
    symbols: Symbols = np.uint8(1) + (is_change & (change > 0)) - (is_change & (change < 0))
    return symbols
