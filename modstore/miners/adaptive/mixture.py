"""Fitting modules that have an edge: each is a cloud around one response, against the background.

A member is the module's response times a gain of its own, plus noise. Expectation-maximisation
finds the response, its conditions, the spread of gains and noise, and each gene's probability of
belonging. Several modules are fitted at once, as the rows of each array.
"""

from dataclasses import dataclass, fields

import numpy as np
from scipy import special

from modstore.miners.adaptive.background import MIN_VARIANCE
from modstore.miners.adaptive.responses import Responses
from modstore.model import Floats, Indices, Mask, Singles

# Student's t, so that a member may be somewhat noisier than the rest.
_TAIL = 20
_CELLS_AT_ONCE = 100_000  # So that the many temporary arrays stay in the processor's cache.
_MIN_SHARE_OF_BEST = 0.25
_MAX_SPREAD_IN_CONDITION = 0.8


@dataclass(frozen=True)
class Clouds:
    chances: Singles  # Modules x genes: the probability of belonging.
    odds: Singles  # The same, against the background alone.
    conditions: Mask
    directions: Singles  # Of length 1, and 0 outside the conditions.
    gain_spread: Floats  # The standard deviation of the gains, whose mean is 1.
    log_evidence: Floats  # The log likelihood ratio, less what it takes to describe the module.

    @classmethod
    def none(cls, responses: Responses) -> "Clouds":
        (n_genes, n_points), n_conditions = responses.values.shape, len(responses.starts)
        by_gene, directions = (
            np.empty((0, n_genes), np.float32),
            np.empty((0, n_points), np.float32),
        )
        return cls(
            by_gene,
            by_gene,
            np.empty((0, n_conditions), bool),
            directions,
            np.empty(0),
            np.empty(0),
        )

    def __len__(self) -> int:
        return len(self.chances)

    def __getitem__(self, rows: Mask | list[int]) -> "Clouds":
        return Clouds(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, other: "Clouds") -> "Clouds":
        return Clouds(
            *(np.concatenate([getattr(c, f.name) for c in (self, other)]) for f in fields(self))
        )

    def members(self, row: int) -> Indices:
        return np.flatnonzero(self.chances[row] > 0.5)


def fit_clouds(
    responses: Responses,
    background: Singles,
    chances: Singles,
    n_rounds: int,
    *,
    max_spread: float = np.inf,
    rivals: Clouds | None = None,
) -> Clouds:
    """Improve modules, starting from their genes.

    A gene follows at most one module in each condition. So the modules compete for genes, with
    the `rivals` if there are any, and otherwise with each other.
    """
    step = _CELLS_AT_ONCE // chances.shape[1] + 1
    for _ in range(n_rounds):
        sizes = chances.sum(axis=1, keepdims=True) + np.float32(1e-3)
        weights = chances / sizes
        means = weights @ responses.values / np.maximum(_mean_presence(responses, weights), 0.1)
        conditions = _conditions(responses, weights, means, sizes)
        means *= responses.by_point(conditions)
        amplitude = np.linalg.norm(means, axis=1, keepdims=True) + np.float32(1e-10)
        directions = means / amplitude
        share = np.minimum(sizes / chances.shape[1], np.float32(0.99))
        odds, gain_variance = directions @ responses.values.T, np.empty(len(sizes))
        for start in range(0, len(odds), step):
            rows = slice(start, start + step)
            shape = conditions[rows], directions[rows], amplitude[rows]
            log_ratio, gain_variance[rows] = _log_ratio(
                responses, background, weights[rows], odds[rows], *shape, max_spread
            )
            log_ratio += np.log(share[rows] / (1 - share[rows]))
            np.exp(log_ratio.clip(-40, 80), out=odds[rows])
        if rivals is None:
            clashes = (conditions @ conditions.T) & ~np.eye(len(odds), dtype=bool)
            against = clashes.astype(np.float32) @ odds
        else:
            against = (conditions @ rivals.conditions.T).astype(np.float32) @ rivals.odds
        chances = weights  # Its memory is free now.
        for row, (own, others) in enumerate(zip(odds, against, strict=True)):
            others += 1
            # Chances below this would lead to denormal numbers, which are very slow.
            chances[row] = own * (own > 1e-6 * others) / (own + others)
    log_likelihood = np.log1p(odds / against).sum(axis=1) + chances.shape[1] * np.log1p(
        -share[:, 0]
    )
    evidence = log_likelihood - _description_length(responses, conditions, sizes[:, 0])
    return Clouds(
        chances, odds, conditions, directions, np.sqrt(gain_variance) / amplitude[:, 0], evidence
    )


def _mean_presence(responses: Responses, weights: Singles) -> Singles:
    if responses.is_complete:
        return np.ones((1, 1), np.float32)
    return weights @ responses.is_present.astype(np.float32)


def _conditions(responses: Responses, weights: Singles, means: Singles, sizes: Singles) -> Mask:
    """Those where the mean explains a fair share, and not just because a few genes follow it."""
    total = weights @ responses.squares + np.float32(1e-10)
    explained = responses.by_condition(means**2) - total / sizes  # Less what noise would seem to.
    along = _mean_squares_along(responses, weights, means)
    noise = (total - along) / np.maximum(weights @ responses.freedom - 1, 1)
    is_shared = along - explained - noise < _MAX_SPREAD_IN_CONDITION**2 * explained
    share = explained / total
    best = share.max(axis=1, keepdims=True)
    return (share == best) | ((share >= _MIN_SHARE_OF_BEST * best) & is_shared)


def _mean_squares_along(responses: Responses, weights: Singles, means: Singles) -> Singles:
    """Modules x conditions: the members' mean square along the module's response there."""
    totals = []
    for row, mean in zip(weights, means, strict=True):
        genes = np.flatnonzero(row > 1e-3 * row.max())
        totals.append(row[genes] @ responses.by_condition(responses.values[genes] * mean) ** 2)
    return np.array(totals) / (responses.by_condition(means**2) + np.float32(1e-10))


def _log_ratio(
    responses: Responses,
    background: Singles,
    weights: Singles,
    along: Singles,
    conditions: Mask,
    directions: Singles,
    amplitude: Singles,
    max_spread: float,
) -> tuple[Singles, Singles]:
    """Each gene's log likelihood ratio for each module, and the variance that the gains add."""

    def mean(values: Singles) -> Singles:
        return np.einsum("mg,mg->m", weights, values)[:, None]

    inside = conditions.astype(np.float32)
    expected, freedom = amplitude, inside @ responses.freedom[:1].T
    if not responses.is_complete:  # A gene shows only the part that it has points for.
        visible = np.sqrt(directions**2 @ responses.is_present.T + np.float32(1e-6))
        along, expected = along / visible, amplitude * visible
        freedom = inside @ responses.freedom.T
    across = np.maximum(inside @ responses.squares.T - along**2, 0)
    deviation = (along - expected) ** 2
    others = np.maximum(freedom - 1, 0)
    noise = np.maximum(
        mean(across) / np.maximum((weights * others).sum(1, keepdims=True), 1), MIN_VARIANCE
    )
    spread = np.clip(mean(deviation), noise, noise + (max_spread * amplitude) ** 2)
    halves = np.arange(int(freedom.max()) + 1) / 2
    constants = (
        special.gammaln(_TAIL / 2 + halves)
        - special.gammaln(_TAIL / 2)
        - halves * np.log(_TAIL / 2)
    )
    log_density = (
        constants.astype(np.float32)[freedom.astype(np.intp)]
        - (np.minimum(freedom, 1) * np.log(spread) + others * np.log(noise)) / 2
        - (_TAIL + freedom)
        / 2
        * np.log(1 + deviation / (_TAIL * spread) + across / (_TAIL * noise))
    )
    return log_density - inside @ background.T, (spread - noise)[:, 0]


def _description_length(responses: Responses, conditions: Mask, sizes: Singles) -> Floats:
    """The price, in log likelihood, of having chosen these conditions and fitted this response."""
    n_parameters = conditions @ (responses.widths - 1) + 3
    n_choices = conditions.sum(axis=1) * np.log(conditions.shape[1])
    return n_parameters / 2 * (np.log1p(sizes) + 2) + n_choices + np.log(len(responses.values))
