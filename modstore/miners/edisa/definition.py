"""The definition of a module, checked exactly: in double precision, against its plain mean."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from modstore.miners.edisa.frames import MIN_POINTS, Candidate
from modstore.miners.edisa.parameters import Parameters
from modstore.model import Course, Floats, Indices, Mask

# So that a module still holds when someone adds up its distances in another order.
_SAFETY = 1e-9
_CELLS_AT_ONCE = 300_000


class Fit(NamedTuple):
    """Mean distances of a module's genes and of its conditions, and the largest of each."""

    genes: Floats
    conditions: Floats
    worst_gene: float
    worst_condition: float

    def holds(self, parameters: Parameters) -> bool:
        return (
            self.worst_gene <= parameters.tau_g - _SAFETY
            and self.worst_condition <= parameters.tau_c - _SAFETY
        )


def shared_times(courses: Sequence[Course], conditions: Indices) -> list[float]:
    return sorted(set.intersection(*(set(courses[index].times.tolist()) for index in conditions)))


def settle(
    courses: Sequence[Course], candidates: Sequence[Candidate], parameters: Parameters
) -> list[Candidate]:
    """Extension moves the mean, so drop conditions and genes until each module holds again."""
    settled = []
    while candidates:
        are_coherent = [c.frame.is_coherent and len(c.conditions) > 1 for c in candidates]
        unsettled = []
        for candidate, fit in zip(candidates, fits(courses, candidates, are_coherent), strict=True):
            if fit.holds(parameters):
                settled.append(candidate)
            elif smaller := _pruned(candidate, fit, parameters):
                unsettled.append(smaller)
        candidates = unsettled
    return settled


def _pruned(candidate: Candidate, fit: Fit, parameters: Parameters) -> Candidate | None:
    genes, conditions = candidate.genes, candidate.conditions
    if len(conditions) > 1 and fit.worst_condition > parameters.tau_c - _SAFETY:
        return Candidate(genes, np.delete(conditions, fit.conditions.argmax()), candidate.frame)
    limit = parameters.tau_g - _SAFETY
    genes = genes[fit.genes <= limit if fit.worst_gene > limit else fit.genes < fit.worst_gene]
    return (
        Candidate(genes, conditions, candidate.frame)
        if len(genes) >= parameters.min_genes
        else None
    )


def fits(
    courses: Sequence[Course], candidates: Sequence[Candidate], are_coherent: Sequence[bool]
) -> Iterator[Fit]:
    """Measure modules, each as a coherent or as an independent response."""
    batch = np.cumsum([candidate.n_cells for candidate in candidates]) // _CELLS_AT_ONCE
    starts = [*np.flatnonzero(np.diff(batch, prepend=-1)), len(candidates)]
    for start, end in pairwise(starts):
        yield from _Batch(courses, candidates[start:end], np.array(are_coherent[start:end])).fits()


class _Batch:
    """The genes of several modules, end to end, on one axis of all the data's times."""

    def __init__(
        self, courses: Sequence[Course], modules: Sequence[Candidate], is_coherent: Mask
    ) -> None:
        self._courses, self._is_coherent = courses, is_coherent
        self._sizes = np.array([len(module.genes) for module in modules])
        self._genes = np.concatenate([module.genes for module in modules])
        self._has = np.zeros((len(modules), len(courses)), bool)
        rows = np.repeat(np.arange(len(modules)), [len(module.conditions) for module in modules])
        self._has[rows, np.concatenate([module.conditions for module in modules])] = True
        times = np.unique(np.concatenate([course.times for course in courses]))
        self._columns = [times.searchsorted(course.times) for course in courses]
        lacks = ~np.array([np.isin(times, course.times) for course in courses])
        self._is_used = ~(is_coherent[:, None] & (self._has @ lacks))

    def fits(self) -> Iterator[Fit]:
        used = np.flatnonzero(self._has.any(axis=0)).tolist()
        blocks = {condition: self._block(condition) for condition in used}
        pooled = np.zeros((2, *self._is_used.shape))
        for condition, (modules, _, _, totals) in blocks.items():
            pooled[:, modules[:, None], self._columns[condition]] += totals
        by_gene, by_condition = np.zeros(len(self._genes)), np.zeros(self._has.shape)
        for condition, (modules, entries, values, totals) in blocks.items():
            columns, sizes = self._columns[condition], self._sizes[modules]
            sums, counts = np.where(
                self._is_coherent[modules, None], pooled[:, modules[:, None], columns], totals
            )
            means = np.where(
                self._is_used[modules[:, None], columns], sums / np.maximum(counts, 1), np.nan
            )
            distances = pearson_distances(values, np.repeat(means.T, sizes, axis=1))
            by_gene[entries] += distances
            by_condition[modules, condition] = (
                np.add.reduceat(distances, np.cumsum(sizes) - sizes) / sizes
            )
        by_gene /= np.repeat(self._has.sum(axis=1), self._sizes)
        ends = np.cumsum(self._sizes)
        starts = ends - self._sizes
        spans = starts, ends, np.maximum.reduceat(by_gene, starts), by_condition.max(axis=1)
        for row, (start, end, *worst) in enumerate(zip(*(x.tolist() for x in spans), strict=True)):
            yield Fit(by_gene[start:end], by_condition[row][self._has[row]], *worst)

    def _block(self, condition: int) -> tuple[Indices, Indices, Floats, Floats]:
        """A condition's modules, their entries, values (times x entries), and sums and counts."""
        modules = np.flatnonzero(self._has[:, condition])
        entries = np.flatnonzero(np.repeat(self._has[:, condition], self._sizes))
        values = self._courses[condition].values.T.take(self._genes[entries], axis=1)
        starts, is_present = (
            np.cumsum(self._sizes[modules]) - self._sizes[modules],
            ~np.isnan(values),
        )
        sums = np.add.reduceat(np.where(is_present, values, 0), starts, axis=1)
        counts = np.add.reduceat(is_present, starts, axis=1, dtype=float)
        return modules, entries, values, np.array([sums.T, counts.T])


def pearson_distances(first: Floats, second: Floats) -> Floats:
    """1 - r between columns, over the rows that both have; 1 if either is flat or too short."""
    is_missing = np.isnan(first) | np.isnan(second)
    n_points = len(first) - is_missing.sum(axis=0)
    centred, squares, is_usable = [], [], n_points >= MIN_POINTS
    for series in (first, second):
        values = np.where(is_missing, 0, series)
        mean = values.sum(axis=0) / np.maximum(n_points, 1)
        values -= mean
        values[is_missing] = 0
        centred.append(values)
        squares.append(np.einsum("te,te->e", values, values))
        is_usable &= squares[-1] > 1e-24 * mean**2
    lengths = np.where(is_usable, np.sqrt(squares[0] * squares[1]), np.inf)
    return 1 - np.einsum("te,te->e", *centred) / lengths
