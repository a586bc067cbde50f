"""Fitting modules that have an edge: each is a cloud around one response, against the background.

A member is the module's response times a gain of its own, plus noise with heavy tails.
Expectation-maximisation takes turns: `_maximisation` finds each cloud's shape from the genes'
chances of belonging, and `_expectation` finds those chances from the shapes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log1p

import numpy as np
from scipy import special

from modstore.miners.adaptive.background import MIN_VARIANCE
from modstore.miners.adaptive.responses import Responses
from modstore.model import Floats, Indices, Mask, Singles

# The freedom of Student's t. Less lets noisier members in, and strangers with them.
_TAIL = 20
# A condition belongs if the response explains this much of what it does in the best one,
_MIN_SHARE_OF_BEST = 0.25
# and the gains there spread no wider than this, as they do when only a few genes follow it.
_MAX_SPREAD_IN_CONDITION = 0.8
# Genes with less than this share of the best chance hardly move a shape, and are skipped.
_NEGLIGIBLE = 1e-3
_MAX_SHARE_OF_GENES = 0.99
_LOG_ODDS_RANGE = (-30, 600)  # Larger odds would overflow, and smaller ones change nothing.
_TINY = 1e-10


@dataclass(frozen=True)
class Shape:
    conditions: Mask
    direction: Singles  # Of length 1, and 0 outside the conditions.
    amplitude: float  # How far along the direction the members lie, on average.
    variance_along: float
    variance_across: float  # In each other direction: the noise.
    size: float  # The sum of the genes' chances.

    @property
    def gain_spread(self) -> float:
        """The standard deviation of the gains, whose mean is 1."""
        return float(np.sqrt(self.variance_along - self.variance_across)) / self.amplitude


@dataclass(frozen=True)
class Cloud:
    shape: Shape
    odds: Floats  # Each gene's odds of belonging, against the background alone.
    chances: Singles  # Its probability of belonging, against the rival clouds too.
    log_evidence: float  # The log likelihood ratio, less what it takes to describe the cloud.

    @property
    def members(self) -> Indices:
        return np.flatnonzero(self.chances > 0.5)


def fit_clouds(
    responses: Responses,
    background: Singles,
    chances: Sequence[Singles],
    n_rounds: int,
    *,
    max_spread: float = np.inf,
    rivals: Sequence[Cloud] | None = None,
) -> list[Cloud]:
    """Improve clouds, starting from each one's chances.

    A gene follows at most one cloud in each condition. So the clouds compete for genes, with
    the `rivals` if those are given, and otherwise with each other.
    """
    clouds: list[Cloud] = []
    for _ in range(n_rounds):
        shapes = [_maximisation(responses, each, max_spread) for each in chances]
        clouds = _expectation(responses, background, shapes, rivals)
        chances = [cloud.chances for cloud in clouds]
    return clouds


def _maximisation(responses: Responses, chances: Singles, max_spread: float) -> Shape:
    genes = np.flatnonzero(chances >= _NEGLIGIBLE * chances.max())
    members, size = responses.rows(genes), float(chances[genes].sum())
    weights = chances[genes] / size
    presence = np.maximum(weights @ members.is_present, 0.1)
    mean = np.asarray(weights @ members.values / presence, np.float32)
    conditions = _conditions(members, weights, mean, size)
    response = mean * responses.by_point(conditions)
    amplitude = float(np.linalg.norm(response)) + _TINY
    direction = response / np.float32(amplitude)
    along, across, freedom = _deviations(members, conditions, direction, amplitude)
    freedom_across = max(float(weights @ np.maximum(freedom - 1, 0)), 1)
    noise = max(float(weights @ across) / freedom_across, MIN_VARIANCE)
    spread = min(max(float(weights @ along), noise), noise + (max_spread * amplitude) ** 2)
    return Shape(conditions, direction, amplitude, spread, noise, size)


def _conditions(members: Responses, weights: Singles, mean: Singles, size: float) -> Mask:
    """Those where the mean explains a fair share, and not just because a few genes follow it."""
    total, of_mean = weights @ members.squares + _TINY, members.by_condition(mean**2)
    explained = of_mean - total / max(size, _NEGLIGIBLE)  # Less what noise would seem to.
    along = weights @ members.by_condition(members.values * mean) ** 2 / (of_mean + _TINY)
    noise = (total - along) / np.maximum(weights @ members.freedom - 1, 1)
    is_shared = along - explained - noise < _MAX_SPREAD_IN_CONDITION**2 * explained
    share = explained / total
    return (share == share.max()) | ((share >= _MIN_SHARE_OF_BEST * share.max()) & is_shared)


def _deviations(
    responses: Responses, conditions: Mask, direction: Singles, amplitude: float
) -> tuple[Singles, Singles, Singles]:
    """Each gene's squared distance from a response, along it and across it, and its freedom."""
    inside = conditions.astype(np.float32)
    # A gene shows only the part of the response that it has points for.
    visible = np.sqrt(responses.seen(direction**2) + _TINY)
    position = responses.values @ direction / visible
    across = np.maximum(np.dot(responses.squares, inside) - position**2, 0)
    return (position - amplitude * visible) ** 2, across, np.dot(responses.freedom, inside)


def _expectation(
    responses: Responses,
    background: Singles,
    shapes: Sequence[Shape],
    rivals: Sequence[Cloud] | None,
) -> list[Cloud]:
    odds = [_odds(responses, background, shape) for shape in shapes]
    if rivals is None:
        clashes = _clashes(shapes, shapes) & ~np.eye(len(shapes), dtype=bool)
        rival_odds = odds
    else:
        clashes = _clashes(shapes, [rival.shape for rival in rivals])
        rival_odds = [rival.odds for rival in rivals]
    by_rival = np.array(rival_odds).reshape(-1, len(background))
    odds_against = 1 + clashes.astype(float) @ by_rival
    clouds = []
    for shape, own, against in zip(shapes, odds, odds_against, strict=True):
        chances = np.maximum(own / (own + against), _TINY).astype(np.float32)
        clouds.append(Cloud(shape, own, chances, _log_evidence(responses, shape, own / against)))
    return clouds


def _clashes(shapes: Sequence[Shape], others: Sequence[Shape]) -> Mask:
    """Shapes x others: whether they have a condition in common."""
    own = np.array([shape.conditions for shape in shapes])
    return own @ np.array([other.conditions for other in others], bool).reshape(-1, own.shape[1]).T


def _odds(responses: Responses, background: Singles, shape: Shape) -> Floats:
    share = _share(responses, shape)
    log_background = np.dot(background, shape.conditions.astype(np.float32))
    log_odds = _log_density(responses, shape) - log_background + log(share / (1 - share))
    return np.exp(log_odds.clip(*_LOG_ODDS_RANGE), dtype=float)


def _log_density(responses: Responses, shape: Shape) -> Singles:
    """Student's t in as many dimensions as each gene has freedom, without the factors of 2 pi."""
    along, across, freedom = _deviations(
        responses, shape.conditions, shape.direction, shape.amplitude
    )
    dimensions = np.arange(int(freedom.max()) + 1)
    log_peaks = (
        special.gammaln((_TAIL + dimensions) / 2)
        - special.gammaln(_TAIL / 2)
        - dimensions / 2 * log(_TAIL / 2)
        - np.minimum(dimensions, 1) / 2 * log(shape.variance_along)
        - np.maximum(dimensions - 1, 0) / 2 * log(shape.variance_across)
    ).astype(np.float32)
    distance = along / shape.variance_along + across / shape.variance_across
    log_fall = (_TAIL + freedom) / 2 * np.log(1 + distance / _TAIL)
    return np.asarray(log_peaks[freedom.astype(np.intp)] - log_fall, np.float32)


def _share(responses: Responses, shape: Shape) -> float:
    return min(shape.size / len(responses.values), _MAX_SHARE_OF_GENES)


def _log_evidence(responses: Responses, shape: Shape, odds: Floats) -> float:
    """The gain in log likelihood, less the price of the chosen conditions and fitted numbers."""
    gain = np.log(1 + odds).sum() + len(odds) * log1p(-_share(responses, shape))
    n_numbers = shape.conditions @ (responses.widths - 1) + 3
    choices = shape.conditions.sum() * log(len(shape.conditions)) + log(len(odds))
    return float(gain - n_numbers / 2 * (log1p(shape.size) + 2) - choices)
