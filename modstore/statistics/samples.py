"""Samples that are unlike the rest, and samples that look as if they had another's label."""

from collections.abc import Iterator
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
# The work grows with the square of the samples, so thousands of them are compared on fewer genes.
_VALUES_ENOUGH = _DISTANCES_AT_ONCE = 10_000_000


@dataclass(frozen=True)
class Suspect:
    """A sample that is far from its own group, and close to the group of another."""

    sample: int
    like: int


def outliers(model: LinearModel, values: Floats) -> dict[int, float]:
    """The samples that are grossly far from every other, with how many times the usual distance.

    One that is far from its replicates but like some other sample is not among them, or shuffled
    labels would be tidied into a response. Nor is one with no replicate: it may be the response.
    """
    layout, rows = model.layout, _some_genes(values)
    if len(layout.samples) < _MIN_SAMPLES or len(rows) < _MIN_GENES:
        return {}
    groups, found = layout.cells[layout.point_of], {}
    nearest, between_replicates = _nearest(model.adjusted(rows), groups)
    typical = np.median(nearest)
    # Where many samples were run twice, the nearest is a copy, and says nothing of the noise.
    if between_replicates > _CLEARLY * typical:
        typical = np.float64(between_replicates)
    is_far = np.isfinite(nearest) & (nearest > _GROSS * typical) & (typical > 0)
    for sample in np.flatnonzero(is_far).tolist():
        mates = _others(groups, sample)
        # In the midst of a fast response all the replicates scatter more.
        if len(mates) and nearest[sample] > _GROSS * np.quantile(nearest[mates], 0.25):
            found[sample] = float(nearest[sample] / typical)
    return found


def _nearest(values: Floats, groups: Indices) -> tuple[Floats, float]:
    """Each sample's distance from its nearest, and the median distance within groups."""
    nearest, within = np.empty(len(groups)), []
    for samples, distances in _distances(values):
        nearest[samples] = np.nanmin(distances, axis=1, initial=np.inf)
        within.append(distances[(groups[samples, None] == groups) & ~np.isnan(distances)])
    pairs = np.concatenate(within)
    return nearest, float(np.median(pairs)) if len(pairs) else np.inf


def misplaced(model: LinearModel, values: Floats) -> list[Suspect]:
    """The samples that look like those of another condition or time."""
    layout = model.layout
    found = _suspects(model.adjusted(_some_genes(values)), layout.cells[layout.point_of])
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


def mistaken_subjects(model: LinearModel, values: Floats) -> list[Suspect]:
    """The samples that look like those of another subject."""
    layout, rows = model.layout, _some_genes(values)
    if not layout.is_block("subject"):
        return []
    rest = rows - model.means(rows)[:, layout.point_of]
    return _suspects(rest, np.unique(layout.labels("subject"), return_inverse=True)[1])


def _suspects(values: Floats, groups: Indices) -> list[Suspect]:
    """Compare median distances to each group, on the genes that tell the groups apart best."""
    if len(values) < _MIN_GENES or np.bincount(groups).max() < 3:
        return []
    members = [np.flatnonzero(groups == group) for group in range(groups.max() + 1)]
    to_groups = np.vstack(
        [
            np.column_stack([_medians(distances[:, samples]) for samples in members])
            for _, distances in _distances(_telling(values, groups))
        ]
    )
    own, best = to_groups[np.arange(len(groups)), groups], to_groups.argmin(axis=1)
    if not np.isfinite(own).any():
        return []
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


def _some_genes(values: Floats) -> Floats:
    """Flat genes are passed over, or their rounding errors would count as differences."""
    genes = np.flatnonzero(np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1))
    step = max(len(genes) // _GENES_ENOUGH, len(genes) * values.shape[1] // _VALUES_ENOUGH) + 1
    return values[genes[::step]]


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


def _distances(values: Floats) -> Iterator[tuple[Indices, Floats]]:
    """Some samples at a time x all: the root mean square difference in the genes that both have."""
    is_present = (~np.isnan(values)).astype(np.float32)
    filled = np.nan_to_num(centred_rows(values)).astype(np.float32)
    left = np.vstack([filled**2, is_present, -2 * filled])
    right, samples = np.vstack([is_present, filled**2, filled]), np.arange(values.shape[1])
    for some in np.array_split(samples, len(samples) ** 2 // _DISTANCES_AT_ONCE + 1):
        total, n_shared = left[:, some].T @ right, is_present[:, some].T @ is_present
        n_shared[np.arange(len(some)), some] = 0
        n_shared[n_shared == 0] = np.nan
        total /= n_shared
        yield some, np.sqrt(np.maximum(total, 0, out=total), out=total)
