"""The one linear model behind every test: a mean for each point, plus subjects and batches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from modstore.model import Floats, Indices, Mask
from modstore.statistics.layout import Layout, indicators
from modstore.statistics.least_squares import LeastSquares, beyond, null_space, span
from modstore.statistics.means import column_group_means, mean_present
from modstore.statistics.moderation import Prior, fit_prior
from modstore.statistics.splines import natural_spline
from modstore.statistics.tails import log_f_tail

REPLICATES, CURVE, UNTESTED = "replicates", "curve", "none"
# With fewer, a curve that can follow a pulse leaves too little to test against.
MIN_TIMES_FOR_CURVE = 10
# A repeat of one point among many, such as time 0, says too little about the noise of the rest.
_MIN_FREEDOM, _MIN_FREEDOM_A_POINT = 2, 0.25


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
        self._shapes = indicators(layout.cells.tolist())  # Points x the courses that they can take.
        self._blocks = layout.blocks()
        self.method = REPLICATES
        n_points = self._shapes.shape[1]
        freedom = len(layout.samples) - self._design(self._shapes).shape[1]
        if freedom < max(_MIN_FREEDOM, _MIN_FREEDOM_A_POINT * n_points):
            lengths = [len(points) for points in layout.courses.values() if len(points) > 1]
            self.method = CURVE if min(lengths, default=0) >= MIN_TIMES_FOR_CURVE else UNTESTED
        if self.method == CURVE:
            self._shapes = self._curves()
        if covariates is not None:
            self._blocks = np.hstack([self._blocks, covariates])
        self.basis = self._design(self._shapes)

    @property
    def freedom(self) -> int:
        return self.basis.shape[0] - self.basis.shape[1]

    def fit(self, values: Floats, moderated: bool = True) -> Fit:
        """Fit each row. Only genes are moderated: the means of sets are too few and too unlike."""
        return Fit(self, values, moderated)

    def time_effect(self, conditions: Sequence[str] | None = None) -> Floats:
        """What the model explains beyond one mean for each of these conditions, or of all."""
        names = self.layout.courses if conditions is None else conditions
        return self._effect(
            indicators([point[0] if point[0] in names else point for point in self.layout.points])
        )

    def difference_effect(self, conditions: Sequence[str] | None = None) -> Floats:
        """What the model explains beyond one course for these conditions, or for all."""
        names = list(self.layout.courses if conditions is None else conditions)
        points, level_of = self.layout.points, self.levels(names)
        course = indicators([point[1] if point[0] in names else point for point in points])
        levels = indicators([level_of.get(condition, "") for condition, _ in points])
        return self._effect(np.hstack([course, levels]))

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
        weights = (contrasts @ (is_at / is_at.sum(axis=1, keepdims=True))).T
        weights -= self._to_levels.T @ (self._centred_blocks.T @ weights)
        return np.where(np.abs(weights) > 1e-12, weights, 0)

    def is_between_blocks(self, weights: Floats) -> Mask:
        """Which contrasts take in the levels of subjects or batches, which do not cancel."""
        return np.abs(self._centred_blocks.T @ weights).sum(axis=0) > 1e-7

    def adjusted(self, values: Floats, filled: Floats | None = None) -> Floats:
        """The values less the level of each sample's subject and batch."""
        if not self._blocks.size:
            return values
        filled = LeastSquares(self.basis, values).filled if filled is None else filled
        return values - filled @ self._to_levels.T @ self._centred_blocks.T

    def means(self, values: Floats, filled: Floats | None = None) -> Floats:
        """Rows x points: the mean of the adjusted values. `filled` saves fitting them again."""
        return column_group_means(self.adjusted(values, filled), self.layout.is_at)

    def without_blocks(self) -> LinearModel:
        return LinearModel(self.layout.relabelled("subject").relabelled("batch"))

    @cached_property
    def _centred_blocks(self) -> Floats:
        return self._blocks - self._blocks.mean(axis=0)

    @cached_property
    def _to_levels(self) -> Floats:
        """Blocks x samples. What the points could explain as well as the blocks stays with them."""
        apart = beyond(self._centred_blocks, span(self._shapes[self.layout.point_of]))
        rest = span(apart)
        return np.linalg.pinv(rest.T @ apart) @ rest.T

    def _design(self, shapes: Floats) -> Floats:
        return span(np.hstack([shapes[self.layout.point_of], self._blocks]))

    def _effect(self, allowed: Floats) -> Floats:
        """Orthonormal columns for what is lost if the points' means must be among `allowed`."""
        return span(beyond(self.basis, self._design(_common(self._shapes, allowed))))

    def _curves(self) -> Floats:
        """A spline for each condition, in the order of the times, with a term for every two."""
        courses = self.layout.courses.values()
        n_terms = min(len(points) for points in courses if len(points) > 1) // 2
        order = np.unique(self.layout.times, return_inverse=True)[1].astype(float)
        spline = span(natural_spline(order, n_terms))
        owners = indicators([condition for condition, _ in self.layout.points])
        curves = (owners[:, :, None] * spline[:, None, :]).reshape(len(spline), -1)
        return _common(span(curves), self._shapes)


def _common(first: Floats, second: Floats) -> Floats:
    """Columns that span what both sets of columns span."""
    return first @ null_space(beyond(first, span(second)))


class Fit:
    """The model fitted to each row of some values."""

    def __init__(self, model: LinearModel, values: Floats, moderated: bool) -> None:
        self.model, self.values, self._is_moderated = model, values, moderated
        self.least_squares = fitted = LeastSquares(model.basis, values)
        prior = Prior(np.zeros(len(values)), 0)
        if moderated:
            prior = fit_prior(fitted.squares, fitted.freedom, mean_present(values, axis=1))
        self.freedom: Floats = fitted.freedom + prior.freedom
        with np.errstate(invalid="ignore", divide="ignore"):
            variances = prior.posterior(fitted.squares, fitted.freedom)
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
            plain = model.without_blocks().fit(self.values, self._is_moderated)
            between = plain.estimate(contrasts[is_between])
            errors[:, is_between], freedom[:, is_between] = between.errors, between.freedom
        if model.method == UNTESTED:
            errors[:] = np.nan
        return Estimates(values, errors, freedom)
