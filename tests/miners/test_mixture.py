"""The adaptive miner's expectation-maximisation, beside a twin that uses scipy's densities."""

import numpy as np
import pytest
from scipy import linalg, stats

from modstore.miners.adaptive.mixture import fit_clouds
from modstore.miners.adaptive.responses import Responses

N_GENES, N_TIMES = 300, 6
FREEDOM = N_TIMES - 1


def naive_odds(points, log_background, weights):
    """Fit one cloud to weighted points, and give each point's odds of belonging."""
    mean = np.average(points, axis=0, weights=weights)
    direction = mean / np.linalg.norm(mean)
    along = np.outer(direction, direction)
    across = np.eye(FREEDOM) - along
    scatter = np.cov(points.T, aweights=weights, bias=True)
    noise = np.trace(across @ scatter) / (FREEDOM - 1)
    shape = max(np.trace(along @ scatter), noise) * along + noise * across
    log_ratio = stats.multivariate_t(mean, shape, df=20).logpdf(points) - log_background
    return np.exp(log_ratio) * weights.sum() / (N_GENES - weights.sum())


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("n_rounds", [1, 4])
def test_competing_clouds_match_a_naive_fit(seed, n_rounds):
    random = np.random.default_rng(seed)
    values = random.normal(size=(N_GENES, N_TIMES))
    for genes in (slice(0, 60), slice(60, 120)):
        values[genes] += random.uniform(0.5, 1.5, (60, 1)) * random.normal(0, 2, N_TIMES)
    points = values @ linalg.null_space(np.ones((1, N_TIMES)))
    log_background = stats.norm.logpdf(points).sum(axis=1)
    starts = np.zeros((2, N_GENES), np.float32)
    starts[0, :70] = starts[1, 50:110] = 1

    chances = starts.astype(float)
    for _ in range(n_rounds):
        odds = np.array([naive_odds(points, log_background, each) for each in chances])
        chances = odds / (1 + odds.sum(axis=0))

    background = (log_background + FREEDOM / 2 * np.log(2 * np.pi)).astype(np.float32)[:, None]
    clouds = fit_clouds(Responses.of([values], unit=1), background, list(starts), n_rounds)
    assert np.array([cloud.chances for cloud in clouds]) == pytest.approx(chances, abs=0.01)
