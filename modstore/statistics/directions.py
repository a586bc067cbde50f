"""Series as directions, whose inner products are correlations once the series are centred."""

from typing import TypeVar

import numpy as np

from modstore.model import Floats, Singles

Rows = TypeVar("Rows", Floats, Singles)


def unit_rows(values: Rows) -> Rows:
    """Each row at length 1, in the precision that it came in. A flat row stays 0."""
    lengths = np.linalg.norm(values, axis=-1, keepdims=True)
    return values / np.maximum(lengths, np.finfo(values.dtype).tiny)
