"""Samples that are unlike the rest, and samples that look as if they had another's label."""

from dataclasses import dataclass

import numpy as np

from modstore.model import Floats, Indices
from modstore.statistics.layout import Layout, indicators
from modstore.statistics.least_squares import beyond, span
from modstore.statistics.linear_model import LinearModel
from modstore.statistics.means import centred_rows

# How many times the usual distance is gross. Noise that genes share stays below about 1.6.
_GROSS = 2
# A suspected swap is only named, so it takes less: chance stays below about 1.4.
_CLEARLY = 1.6
_MIN_SAMPLES, _MIN_GENES = 6, 20
_GENES_ENOUGH, _TELLING_GENES = 5000, 300


@dataclass(frozen=True)
class Suspect:
    """A sample that is far from its own group, and close to the group of another."""

    sample: int
    like: int


def outliers(layout: Layout, values: Floats) -> dict[int, float]:
    """The samples that are grossly far from every other, with how many times the usual distance.

    One that is far from its replicates but like some other sample is not among them, or shuffled
    labels would be tidied into a response. Nor is one with no replicate: it may be the response.
    """
    if len(layout.samples) < _MIN_SAMPLES or len(values) < _MIN_GENES:
        return {}
    rows = values[:: len(values) // _GENES_ENOUGH + 1]
    nearest = np.nanmin(_distances(LinearModel(layout).adjusted(rows)), axis=1, initial=np.inf)
    groups, typical, found = layout.cells[layout.point_of], np.median(nearest), {}
    for sample in np.flatnonzero((nearest > _GROSS * typical) & (typical > 0)).tolist():
        mates = _others(groups, sample)
        # In the midst of a fast response all the replicates scatter more.
        if len(mates) and nearest[sample] > _GROSS * np.quantile(nearest[mates], 0.25):
            found[sample] = float(nearest[sample] / typical)
    return found


def misplaced(layout: Layout, values: Floats) -> list[Suspect]:
    """The samples that look like those of another condition or time."""
    rows = values[:: len(values) // _GENES_ENOUGH + 1]
    found = _suspects(LinearModel(layout).adjusted(rows), layout.cells[layout.point_of])
    moves = [(layout.point_of[each.sample], layout.point_of[each.like]) for each in found]
    return [
        each
        for each, (own, other) in zip(found, moves, strict=True)
        if (other, own) in moves or not _is_out_of_step(layout, own, other)
    ]


def _is_out_of_step(layout: Layout, own: int, other: int) -> bool:
    """An animal that responds a little early or late looks like the next time, with no mix-up."""
    is_next = abs(own - other) == 1 and layout.points[own][0] == layout.points[other][0]
    return is_next and layout.baselines[other] != other


def mistaken_subjects(layout: Layout, values: Floats) -> list[Suspect]:
    """The samples that look like those of another subject."""
    if not layout.is_block("subject"):
        return []
    rows = values[:: len(values) // _GENES_ENOUGH + 1]
    rest = rows - LinearModel(layout).means(rows)[:, layout.point_of]
    return _suspects(rest, np.unique(layout.labels("subject"), return_inverse=True)[1])


def _suspects(values: Floats, groups: Indices) -> list[Suspect]:
    """Compare median distances to each group, on the genes that tell the groups apart best."""
    if len(values) < _MIN_GENES or np.bincount(groups).max() < 3:
        return []
    distances = _distances(_telling(values, groups))
    to_groups = np.array(
        [_medians(distances[:, groups == group]) for group in range(groups.max() + 1)]
    ).T
    own, best = to_groups[np.arange(len(groups)), groups], to_groups.argmin(axis=1)
    usual = np.median(own[np.isfinite(own)])
    nearest = to_groups.min(axis=1)
    has_mates = np.bincount(groups)[groups] > 2  # Of two that disagree, either could be wrong.
    is_drawn = (
        has_mates & (own > _CLEARLY * np.maximum(nearest, usual)) & (nearest < _GROSS * usual)
    )
    return [
        Suspect(sample, int(np.flatnonzero(groups == best[sample])[0]))
        for sample in np.flatnonzero(is_drawn).tolist()
        # Unless the two groups are themselves apart, the sample is merely a noisy one.
        if np.median(to_groups[_others(groups, sample), best[sample]]) > _CLEARLY * usual
    ]


def _telling(values: Floats, groups: Indices) -> Floats:
    """The genes that tell the groups apart best, each in units of its own noise."""
    centred = np.nan_to_num(centred_rows(values))
    within = (beyond(centred.T, span(indicators(groups.tolist()))) ** 2).sum(axis=0)
    noise = within + np.median(within) + 1e-300
    genes = np.argsort(-centred.var(axis=1) / noise, kind="stable")[:_TELLING_GENES]
    return values[genes] / np.sqrt(noise[genes, None])


def _medians(distances: Floats) -> Floats:
    """The lower median of each row, so that one stranger among few does not decide it."""
    n_known = (~np.isnan(distances)).sum(axis=1)
    middle = np.sort(distances, axis=1)[np.arange(len(distances)), np.maximum(n_known - 1, 0) // 2]
    return np.where(n_known > 0, middle, np.inf)


def _others(groups: Indices, sample: int) -> Indices:
    return np.setdiff1d(np.flatnonzero(groups == groups[sample]), sample)


def _distances(values: Floats) -> Floats:
    """Samples x samples: the root mean square difference in the genes that both have."""
    is_present, filled = (~np.isnan(values)).astype(float), np.nan_to_num(values)
    squares, n_shared = (filled**2).T @ is_present, is_present.T @ is_present
    np.fill_diagonal(n_shared, 0)
    total = np.maximum(squares + squares.T - 2 * filled.T @ filled, 0)
    return np.sqrt(total / np.where(n_shared, n_shared, np.nan))
