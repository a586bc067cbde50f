"""The one linear model behind every test: a mean for each point, plus subjects and batches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from modstore.model import Floats, Indices, Mask
from modstore.statistics.layout import BLOCKS, Layout, indicators
from modstore.statistics.least_squares import LeastSquares, beyond, common, decomposed, span
from modstore.statistics.means import column_group_means, mean_present
from modstore.statistics.moderation import Prior, fit_prior
from modstore.statistics.splines import natural_spline
from modstore.statistics.tails import log_f_tail

REPLICATES, CURVE, UNTESTED = "replicates", "curve", "none"
# With fewer, a curve that can follow a pulse leaves too little to test against.
MIN_TIMES_FOR_CURVE = 10
# A repeat of one point among many, such as time 0, says too little about the noise of the rest.
_MIN_FREEDOM, _MIN_FREEDOM_A_POINT = 2, 0.25
# More terms would follow finer detail of a very long series, but the spline loses its precision.
_MOST_TERMS = 50


@dataclass(frozen=True)
class Estimates:
    """Rows x contrasts. An error is NaN where it is unknown, and 0 for a point less itself."""

    values: Floats
    errors: Floats
    freedom: Floats

    def columns(self, chosen: Indices) -> Estimates:
        return Estimates(self.values[:, chosen], self.errors[:, chosen], self.freedom[:, chosen])

    def log_p(self) -> Floats:
        errors = np.where(self.errors > 0, self.errors, np.nan)
        return log_f_tail((self.values / errors) ** 2, 1, self.freedom)


class LinearModel:
    """`method` says what is left over to test against: replicates, a smooth curve, or nothing."""

    def __init__(self, layout: Layout, covariates: Floats | None = None) -> None:
        self.layout = layout
        self._blocks = layout.blocks()
        self._levels = np.empty((len(layout.samples), 0))  # What the blocks span.
        for kind in filter(layout.is_block, BLOCKS):
            self._allow_for(indicators(layout.labels(kind)))
        # Points x the courses that they can take.
        self._shapes = span(indicators(layout.cells.tolist()))
        self.method = REPLICATES
        if not self._has_replicates():
            lengths = [len(points) for points in layout.courses.values() if len(points) > 1]
            self.method = CURVE if min(lengths, default=0) >= MIN_TIMES_FOR_CURVE else UNTESTED
        if self.method == CURVE:
            self._shapes = common(self._curves(), self._shapes)
        if covariates is not None:
            self._blocks = np.hstack([self._blocks, covariates])
            self._allow_for(covariates)
        self._courses, self._lengths, self._estimable = decomposed(self._beyond_levels())
        self.basis = np.hstack([self._levels, self._courses])

    @property
    def freedom(self) -> int:
        return self.basis.shape[0] - self.basis.shape[1]

    def fit(self, values: Floats, moderated: bool = True) -> Fit:
        """Fit each row. Only genes are moderated: the means of sets are too few and too unlike."""
        return Fit(self, values, moderated)

    def least_squares(self, values: Floats) -> LeastSquares:
        """A subject of whom a row has no value is taken to be like the others at its points."""
        if not (self._blocks.size and np.isnan(values).any()):
            return LeastSquares(self.basis, values)
        means = column_group_means(values, self.layout.is_at)
        return LeastSquares(self.basis, values, means[:, self.layout.point_of])

    def time_effect(self, conditions: Sequence[str] | None = None) -> Floats:
        """What the model explains beyond one mean for each of these conditions, or of all."""
        points = self._points_of(conditions)
        return self._effect(points, indicators([self.layout.points[at][0] for at in points]))

    def difference_effect(self, conditions: Sequence[str] | None = None) -> Floats:
        """What the model explains beyond one course for these conditions, or for all."""
        level_of = self.levels(list(self.layout.courses if conditions is None else conditions))
        points = self._points_of(conditions)
        course = indicators(self.layout.times[points].tolist())
        levels = indicators([level_of[self.layout.points[at][0]] for at in points])
        return self._effect(points, np.hstack([course, levels]))

    def without(self, effect: Floats) -> Floats:
        """An orthonormal basis of the model that lacks one of these effects."""
        return np.hstack([self._levels, span(beyond(self._courses, effect))])

    def levels(self, conditions: Sequence[str]) -> dict[str, object]:
        """A label for the level of each condition. A gap between two levels is no difference.

        Conditions that differ at a time 0 of their own were apart before anything happened.
        """
        layout = self.layout
        firsts = {name: layout.courses[name][0] for name in conditions}
        starts = {name: layout.cells[at] for name, at in firsts.items() if layout.times[at] <= 0}
        if len(set(starts.values())) < 2:
            return dict.fromkeys(conditions, 0)
        return {name: starts.get(name, name) for name in conditions}

    def weights(self, contrasts: Floats) -> Floats:
        """Samples x contrasts: the weights that give these contrasts of the adjusted means."""
        is_at = self.layout.is_at
        weights = sparse.csr_array(is_at).T @ (contrasts / is_at.sum(axis=1)).T
        weights -= self._apart @ (self._inverse @ (self._centred_blocks.T @ weights))
        return np.where(np.abs(weights) > 1e-12, weights, 0)

    def is_between_blocks(self, weights: Floats) -> Mask:
        """Which contrasts take in the levels of subjects or batches, which do not cancel."""
        return np.abs(self._centred_blocks.T @ weights).sum(axis=0) > 1e-7

    def adjusted(self, values: Floats, filled: Floats | None = None) -> Floats:
        """The values less the level of each sample's subject and batch."""
        if not self._blocks.size:
            return values
        filled = self.least_squares(values).filled if filled is None else filled
        return values - filled @ self._apart @ self._inverse @ self._centred_blocks.T

    def means(self, values: Floats, filled: Floats | None = None) -> Floats:
        """Rows x points: the mean of the adjusted values. `filled` saves fitting them again."""
        return column_group_means(self.adjusted(values, filled), self.layout.is_at)

    def without_blocks(self) -> LinearModel:
        return LinearModel(self.layout.relabelled("subject").relabelled("batch"))

    @cached_property
    def _centred_blocks(self) -> Floats:
        return self._blocks - self._blocks.mean(axis=0)

    @cached_property
    def _apart(self) -> Floats:
        """The blocks, less what the points could explain as well: that stays with the points."""
        return beyond(self._centred_blocks, span(self._shapes[self.layout.point_of]))

    @cached_property
    def _inverse(self) -> Floats:
        """With `_apart`, it gives the smallest levels of the blocks that fit some values."""
        sizes, axes = np.linalg.eigh(self._apart.T @ self._apart)
        is_real = sizes > 1e-8
        return axes[:, is_real] / sizes[is_real] @ axes[:, is_real].T

    def _allow_for(self, columns: Floats) -> None:
        self._levels = np.hstack([self._levels, span(beyond(columns, self._levels))])

    def _beyond_levels(self) -> Floats:
        return beyond(self._shapes[self.layout.point_of], self._levels)

    def _has_replicates(self) -> bool:
        n_samples, n_points = len(self.layout.samples), self._shapes.shape[1]
        most_terms = n_samples - max(_MIN_FREEDOM, _MIN_FREEDOM_A_POINT * n_points)
        if n_points > most_terms:
            return False
        return self._levels.shape[1] + span(self._beyond_levels()).shape[1] <= most_terms

    def _points_of(self, conditions: Sequence[str] | None) -> Indices:
        courses = self.layout.courses
        return np.concatenate([courses[name] for name in conditions or courses])

    def _effect(self, points: Indices, allowed: Floats) -> Floats:
        """Orthonormal columns for what is lost if these points' means must be among `allowed`."""
        forbidden = span(beyond(self._shapes[points], span(allowed)).T)
        testable = self._estimable.T @ common(forbidden, self._estimable)
        return self._courses @ span(testable / self._lengths[:, None])

    def _curves(self) -> Floats:
        """A spline for each condition, in the order of the times, with a term for every two."""
        courses = self.layout.courses.values()
        n_terms = min(min(len(points) for points in courses if len(points) > 1) // 2, _MOST_TERMS)
        times, order = np.unique(self.layout.times, return_inverse=True)
        spline = span(natural_spline(np.arange(len(times), dtype=float), n_terms))[order]
        owners = indicators([condition for condition, _ in self.layout.points])
        return span((owners[:, :, None] * spline[:, None, :]).reshape(len(spline), -1))


class Fit:
    """The model fitted to each row of some values."""

    def __init__(self, model: LinearModel, values: Floats, moderated: bool) -> None:
        self.model, self.values, self._is_moderated = model, values, moderated
        self.least_squares = fitted = model.least_squares(values)
        self.prior = Prior(np.zeros(len(values)), 0)
        if moderated:
            self.prior = fit_prior(fitted.squares, fitted.freedom, mean_present(values, axis=1))
        self.freedom: Floats = fitted.freedom + self.prior.freedom
        with np.errstate(invalid="ignore", divide="ignore"):
            variances = self.prior.posterior(fitted.squares, fitted.freedom)
        # Rounding must not turn a row that is flat, or fitted exactly, into a finding.
        least = 1e-20 * np.einsum("gs,gs->g", fitted.filled, fitted.filled) + 1e-300
        self.variances: Floats = np.where(self.freedom > 0, np.maximum(variances, least), np.nan)

    def log_p(self, effect: Floats) -> Floats:
        """The F test of one of the model's effects; NaN for a row that cannot be tested."""
        squares, freedom = self.least_squares.explained_by(effect)
        return log_f_tail(squares / np.maximum(freedom, 1) / self.variances, freedom, self.freedom)

    def estimate(self, contrasts: Floats) -> Estimates:
        """Contrasts of the points' adjusted means, with their standard errors."""
        model, fitted = self.model, self.least_squares
        weights = model.weights(np.nan_to_num(contrasts))
        factors = fitted.variance_factors(weights)
        is_known = ~np.isnan(factors) & ~np.isnan(contrasts).any(axis=1)
        values = np.where(is_known, fitted.filled @ weights, np.nan)
        errors = np.where(is_known, np.sqrt(factors * self.variances[:, None]), np.nan)
        freedom = np.repeat(self.freedom[:, None], len(contrasts), axis=1)
        if (is_between := model.is_between_blocks(weights)).any():
            # Two groups of patients differ by the patients' own levels too.
            between = self._without_blocks.estimate(contrasts[is_between])
            errors[:, is_between], freedom[:, is_between] = between.errors, between.freedom
        if model.method == UNTESTED:
            errors[:] = np.nan
        return Estimates(values, errors, freedom)

    @cached_property
    def _without_blocks(self) -> Fit:
        return self.model.without_blocks().fit(self.values, self._is_moderated)
