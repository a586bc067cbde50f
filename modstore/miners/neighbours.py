"""Picking the best few of many scores, for many rows at once."""

import numpy as np

from modstore.model import Indices, Singles


def largest(scores: Singles, size: int) -> Indices:
    """The columns of each row's `size` largest scores, in rising order. Ties go to the first."""
    cuts = np.partition(scores, -size, axis=1)[:, -size, None]
    places = np.flatnonzero(scores >= cuts)
    if len(places) > len(scores) * size:
        is_above, is_tied = scores > cuts, scores == cuts
        room = size - is_above.sum(axis=1, keepdims=True)
        places = np.flatnonzero(is_above | (is_tied & (is_tied.cumsum(axis=1) <= room)))
    return places.reshape(len(scores), size) - scores.shape[1] * np.arange(len(scores))[:, None]
