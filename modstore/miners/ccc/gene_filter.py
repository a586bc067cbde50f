"""Leaving out the genes that cannot have a pattern, or whose pattern would be noise."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from modstore.miners.filters import NO_CHANGE, variances
from modstore.model import Course, Floats, Indices, LeftOut, Mask

WITHIN_NOISE = "no change beyond noise"
_FEWEST_MEASURED = 3
_ENOUGH_COMPLETE = 100


@dataclass(frozen=True)
class Filtered:
    """`usable` genes have values enough, and vary; `changing` ones are mined.

    Those change significantly or, where nothing was tested, have a variance over `noise_limit`.
    """

    usable: Indices
    changing: Indices
    noise_limit: float
    left_out: list[LeftOut]


def filter_genes(
    course: Course, is_significant: Mask | None, change_p: float, allows_missing: bool
) -> Filtered:
    """`is_significant` comes from the tests of the genes, and is None if there are none."""
    variance = variances(course.values)
    n_present, n_times = (~np.isnan(course.values)).sum(axis=1), len(course.times)
    is_missing = n_present < (min(_FEWEST_MEASURED, n_times) if allows_missing else n_times)
    is_usable = ~is_missing & (variance > 0)
    if is_significant is None:
        limit = _noise_limit(course.values[is_usable], change_p)
        is_changing, unchanging = is_usable & (variance > limit), WITHIN_NOISE
    else:
        limit, is_changing, unchanging = 0, is_usable & is_significant, NO_CHANGE
    reasons = {
        f"fewer than {_FEWEST_MEASURED} values" if allows_missing else "missing value": is_missing,
        "no variance": ~is_missing & ~is_usable,
        unchanging: is_usable & ~is_changing,
    }
    left_out = [
        LeftOut(reason, np.flatnonzero(mask), course.condition)
        for reason, mask in reasons.items()
        if mask.any()
    ]
    return Filtered(np.flatnonzero(is_usable), np.flatnonzero(is_changing), limit, left_out)


def _noise_limit(values: Floats, chance: float) -> float:
    """The variance that a gene of pure noise exceeds with this chance."""
    if chance == 1 or not len(values):
        return 0
    n_times = values.shape[1]
    return _noise_variance(_complete(values)) * float(special.chdtri(n_times - 1, chance)) / n_times


def _complete(values: Floats) -> Floats:
    """The genes with no gap; or if those are few, all with their gaps bridged."""
    is_complete = ~np.isnan(values).any(axis=1)
    if is_complete.sum() >= min(_ENOUGH_COMPLETE, len(values)):
        return values[is_complete]
    steps = np.arange(values.shape[1])
    return np.array(
        [np.interp(steps, steps[~np.isnan(row)], row[~np.isnan(row)]) for row in values]
    )


def _noise_variance(values: Floats) -> float:
    """The median gene's variance along the weaker half of the principal components.

    Responses lie along the stronger half, so this holds even if every gene given responds.
    """
    centred = values - values.mean(axis=1, keepdims=True)
    n_weak = max((values.shape[1] - 1) // 2, 1)
    # Centring has emptied the very weakest component.
    weak = np.linalg.eigh(centred.T @ centred).eigenvectors[:, 1 : 1 + n_weak]
    squares = ((centred @ weak) ** 2).sum(axis=1)
    return float(np.median(squares) / special.chdtri(n_weak, 0.5))
