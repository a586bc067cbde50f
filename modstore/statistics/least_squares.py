"""Least squares for many rows of values on one design, where each row may have its own gaps.

A gap is filled with the value that the row's fit predicts for it (Yates 1933). The filled row then
has the same fit and residuals as the row without those samples. So one decomposition of the
design serves every row, and a row with gaps adds only a system as large as its number of gaps.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from modstore.model import Floats, Indices, Mask
from modstore.statistics.means import mean_present

# A gap that nothing predicts makes its system singular. The ridge keeps that solvable, and a
# pivot that stays near the ridge shows it.
_RIDGE, _ZERO_PIVOT = 1e-11, 1e-7
_NEGLIGIBLE = 1e-9
_NUMBERS_AT_ONCE = 2_000_000
# A table of samples x samples makes the systems quick to look up, but grows too large beyond this.
_MOST_FOR_ONE_TABLE = 5000


def span(columns: Floats) -> Floats:
    """Orthonormal columns that span the same space. The given ones are about as long as 1."""
    if (np.count_nonzero(columns, axis=1) <= 1).all():  # Indicators are orthogonal already.
        lengths = np.sqrt(np.einsum("sc,sc->c", columns, columns))
        return columns[:, lengths > _NEGLIGIBLE] / lengths[lengths > _NEGLIGIBLE]
    return decomposed(columns)[0]


def decomposed(columns: Floats) -> tuple[Floats, Floats, Floats]:
    """The singular value decomposition, less its negligible part."""
    left, lengths, right = np.linalg.svd(columns, full_matrices=False)
    rank = np.count_nonzero(lengths > _NEGLIGIBLE)
    return left[:, :rank], lengths[:rank], right[:rank].T


def beyond(columns: Floats, basis: Floats) -> Floats:
    """What is left of some columns once an orthonormal basis has explained what it can."""
    return columns - basis @ (basis.T @ columns)


def common(columns: Floats, basis: Floats) -> Floats:
    """What orthonormal columns span of the space of another orthonormal basis."""
    _, lengths, vectors = np.linalg.svd(beyond(columns, basis), full_matrices=False)
    return columns @ vectors[lengths <= _NEGLIGIBLE].T


class LeastSquares:
    """The fit of `values` (rows x samples, NaN where missing) to an orthonormal `basis`.

    A gap that nothing predicts gets its value in `guesses`, or else the mean of its row.
    """

    def __init__(self, basis: Floats, values: Floats, guesses: Floats | None = None) -> None:
        self.basis = basis
        self.is_missing: Mask = np.isnan(values)
        self._n_gaps = self.is_missing.sum(axis=1)
        self._ranks = np.zeros(len(values))
        self.filled = self._fill(values, guesses) if self._n_gaps.any() else values
        self.freedom: Floats = basis.shape[0] - basis.shape[1] - self._ranks
        residuals = self.residuals()
        self.squares: Floats = np.einsum("gs,gs->g", residuals, residuals)

    def residuals(self) -> Floats:
        fitted = self.filled @ self.basis @ self.basis.T
        return np.subtract(self.filled, fitted, out=fitted)

    def explained_by(self, effect: Floats) -> tuple[Floats, Floats]:
        """The sum of squares that an orthonormal part of the design explains, and its freedom."""
        along = self.filled @ effect
        squares = np.einsum("ge,ge->g", along, along)
        freedom = np.full(len(along), float(effect.shape[1]))
        for rows, gaps, system in self._systems():
            # The model without this part would fill the gaps in its own way, and fit better.
            part = effect[gaps]
            system += part @ part.mT
            misfit = part @ along[rows, :, None]
            squares[rows] -= (misfit * np.linalg.solve(system, misfit)).sum(axis=(1, 2))
            freedom[rows] -= _rank(system) - self._ranks[rows]
        return np.maximum(squares, 0), freedom

    def variance_factors(self, weights: Floats) -> Floats:
        """The variance of `filled @ weights` over that of one value; NaN if gaps hide it."""
        factors = np.tile((weights**2).sum(axis=0), (len(self.filled), 1))
        for rows, gaps, system in self._systems(weights.shape[1]):
            part = weights[gaps]
            factors[rows] += (part * np.linalg.solve(system, part)).sum(axis=1)
        return np.where(factors < 1e-4 / _RIDGE, factors, np.nan)

    def _fill(self, values: Floats, guesses: Floats | None) -> Floats:
        means = np.nan_to_num(mean_present(values, axis=1))
        filled = np.where(self.is_missing, means[:, None], values)
        if guesses is not None:
            np.copyto(filled, guesses, where=self.is_missing & ~np.isnan(guesses))
        along = filled @ self.basis
        for rows, gaps, system in self._systems():
            predicted = self.basis[gaps] @ along[rows, :, None]
            misfit = filled[rows[:, None], gaps, None] - predicted
            shifts, self._ranks[rows] = np.linalg.solve(system, misfit), _rank(system)
            # In a singular system the ridge has magnified the rounding, and this takes that out.
            loose = self._ranks[rows] < gaps.shape[1]
            shifts[loose] -= _RIDGE * np.linalg.solve(system[loose], shifts[loose])
            filled[rows[:, None], gaps] -= shifts[:, :, 0]
        return filled

    @cached_property
    def _to_fitted(self) -> Floats:
        return self.basis @ self.basis.T

    def _system(self, gaps: Indices) -> Floats:
        """For each row of gaps, how the values there move the residuals there."""
        if len(self.basis) <= _MOST_FOR_ONE_TABLE:
            fitted = self._to_fitted[gaps[:, :, None], gaps[:, None, :]]
        else:
            fitted = self.basis[gaps] @ self.basis[gaps].mT
        return (1 + _RIDGE) * np.eye(gaps.shape[1]) - fitted

    def _systems(self, width: int = 0) -> Iterator[tuple[Indices, Indices, Floats]]:
        """Batches of rows with equally many gaps: the rows, their gaps and their systems."""
        for size in np.unique(self._n_gaps[self._n_gaps > 0]).tolist():
            alike = np.flatnonzero(self._n_gaps == size)
            step = _NUMBERS_AT_ONCE // (size * max(size, width, self.basis.shape[1])) + 1
            for start in range(0, len(alike), step):
                rows = alike[start : start + step]
                gaps = np.nonzero(self.is_missing[rows])[1].reshape(len(rows), size)
                yield rows, gaps, self._system(gaps)


def _rank(systems: Floats) -> Indices:
    pivots = np.linalg.cholesky(systems).diagonal(axis1=1, axis2=2) ** 2
    return (pivots > _ZERO_PIVOT).sum(axis=1)
