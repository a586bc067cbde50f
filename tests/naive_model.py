"""The linear model as a textbook states it: one gene at a time, with hypotheses as constraints."""

import numpy as np
import pandas as pd
from scipy import interpolate, linalg, optimize, special, stats


def spline(x, n_terms):
    """The natural cubic splines through each of `n_terms` quantiles of x."""
    knots = np.quantile(x, np.linspace(0, 1, n_terms))
    return interpolate.CubicSpline(knots, np.eye(n_terms), bc_type="natural")(x)


class Model:
    """`sheet` has a row for each sample in each of its conditions. Values go by sample name."""

    def __init__(self, sheet, blocks=(), n_terms=None):
        self.points = sorted(set(zip(sheet.condition, sheet.time, strict=True)))
        self.times = sorted(set(sheet.time))
        self.conditions = sorted(set(sheet.condition))
        once = sheet.drop_duplicates("sample")
        self.names = once["sample"].tolist()
        self.at = np.array([self.mean(*point) for point in once[["condition", "time"]].values])
        dummies = [pd.get_dummies(once[kind], dtype=float) for kind in blocks]
        self.blocks = np.hstack([np.zeros((len(once), 0)), *dummies])
        self.always = [
            self.mean(row.condition, row.time) - self.at[self.names.index(row.sample)]
            for row in sheet.itertuples()
        ]
        self.is_lent = np.any(self.always)
        if n_terms:
            curve = spline(np.arange(len(self.times)), n_terms)
            self.always += list(
                linalg.null_space(linalg.block_diag(*[curve.T for _ in self.conditions])).T
            )

    def mean(self, condition, time):
        return np.eye(len(self.points))[self.points.index((condition, time))]

    def shapes(self, constraints=()):
        return linalg.null_space(np.array([*self.always, *constraints]), rcond=1e-9)

    def design(self, constraints=()):
        return np.hstack([self.at @ self.shapes(constraints), self.blocks])

    def no_change(self, conditions):
        starts = {name: min(t for c, t in self.points if c == name) for name in conditions}
        return [self.mean(c, t) - self.mean(c, starts[c]) for c, t in self.points if c in starts]

    def no_difference(self, conditions):
        """For conditions with the same times. A gap at a time 0 of their own is allowed."""
        first, *others = conditions
        constraints = []
        for other in others:
            gaps = [self.mean(other, time) - self.mean(first, time) for time in self.times]
            constraints += [gap - gaps[0] for gap in gaps] if self.times[0] == 0 else gaps
        return constraints

    def variances(self, values, moderated):
        squares, freedom = np.array([residual(self.design(), row) for row in values]).T
        if not moderated:
            return squares / np.where(freedom, freedom, np.nan), freedom
        prior, worth = fit_prior(squares / freedom, freedom, np.nanmean(values, axis=1))
        return (squares + worth * prior) / (freedom + worth), freedom + worth

    def p_values(self, values, constraints, moderated=False):
        full, null = self.design(), self.design(constraints)
        gains = np.array([np.subtract(residual(null, y), residual(full, y)) for y in values])
        gained = np.where(gains[:, 1], gains[:, 1], np.nan)
        variances, freedom = self.variances(values, moderated)
        return stats.f.sf(gains[:, 0] / gained / variances, gained, freedom)

    def estimate(self, row, contrast):
        """A contrast of the points' means and its standard error; NaN if the row cannot tell."""
        x, y = self.design()[~np.isnan(row)], row[~np.isnan(row)]
        wanted = np.r_[contrast @ self.shapes(), np.zeros(self.blocks.shape[1])]
        weights = wanted @ np.linalg.pinv(x, rcond=1e-9)
        if not np.allclose(weights @ x, wanted):
            return np.nan, np.nan
        squares, freedom = residual(self.design(), row)
        return weights @ y, np.sqrt(weights @ weights * squares / (freedom or np.nan))


def residual(design, row):
    """The residual sum of squares and its degrees of freedom."""
    x, y = design[~np.isnan(row)], row[~np.isnan(row)]
    solution, _, rank, _ = np.linalg.lstsq(x, y, rcond=1e-9)
    return ((y - x @ solution) ** 2).sum(), len(y) - rank


def fit_prior(variances, freedom, means):
    """Smyth (2004), section 6.2, around a trend, for at least 30 genes."""
    logs = np.log(variances) - special.digamma(freedom / 2) + np.log(freedom / 2)
    basis = spline(means, 4)
    trend = basis @ np.linalg.lstsq(basis, logs)[0]
    excess = ((logs - trend) ** 2).sum() / (len(logs) - 4) - special.polygamma(
        1, freedom / 2
    ).mean()
    half = optimize.brentq(lambda x: special.polygamma(1, x) - excess, 1e-3, 1e6)
    return np.exp(trend + special.digamma(half) - np.log(half)), 2 * half
