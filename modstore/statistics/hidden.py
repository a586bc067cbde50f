"""Hidden properties of samples, such as RNA quality or the mix of cells, that move many genes.

They show in the residuals' leading singular vectors. Their part that happens to fall along the
times is estimated from how the genes' responses go with their loadings (Wang et al. 2017, Annals
of Statistics 45: 1863).
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from modstore.model import Floats
from modstore.statistics.linear_model import Fit

_MOST_FACTORS = 10
_FREEDOM_A_FACTOR = 4
_MIN_GENES = 200
# A factor must be this much stronger than the strongest that independent noise would give.
_BEYOND_NOISE = 1.5
# The regression learns from genes that do not respond. If the median gene's F ratio stays above
# this, there are too few of those, and what it took for a factor could be the response.
_MOST_ARE_QUIET = 2
_TOO_UNLIKELY = 1e-3
_GENES_ENOUGH = 5000
_ROUNDS = 15
_BISQUARE = 3.0


class Hidden(NamedTuple):
    factors: Floats  # Samples x factors, to be given to the model as covariates.
    can_be_removed: bool  # Whether taking them out of the means would leave the response whole.


def hidden_factors(fit: Fit) -> Hidden | None:
    model, fitted = fit.model, fit.least_squares
    genes = np.flatnonzero(fitted.freedom > model.freedom / 2)
    genes = genes[:: len(genes) // _GENES_ENOUGH + 1]
    if len(genes) < _MIN_GENES:
        return None
    values = fitted.filled[genes] / np.sqrt(fit.variances[genes, None])
    residuals = values - values @ model.basis @ model.basis.T
    factors = _leading_vectors(residuals, model.freedom)
    if not factors.size or not (effect := model.time_effect()).size:
        return None
    loadings, effects = residuals @ factors, values @ effect
    along_time = _robust_slopes(loadings, effects)
    noise = ((residuals**2).sum(axis=1) - (loadings**2).sum(axis=1)) / (
        model.freedom - factors.shape[1]
    )
    ratios = ((effects - loadings @ along_time) ** 2).mean(axis=1) / (noise + 1e-12)
    # Subjects who respond more strongly than others make a factor that looks like the response
    # itself. Chance cannot put that much of a factor along the times, so there it is left alone.
    by_chance = special.fdtri(effect.shape[1], model.freedom, 1 - _TOO_UNLIKELY)
    sizes = (along_time**2).mean(axis=1) * model.freedom
    factors += effect @ np.where(sizes <= by_chance, along_time.T, 0)
    return Hidden(factors, bool(np.median(ratios) <= _MOST_ARE_QUIET))


def _leading_vectors(residuals: Floats, freedom: int) -> Floats:
    is_tall = len(residuals) >= residuals.shape[1]  # The smaller product is the one decomposed.
    variances, vectors = np.linalg.eigh(
        residuals.T @ residuals if is_tall else residuals @ residuals.T
    )
    variances, vectors = variances[::-1][:freedom], vectors[:, ::-1]
    noise = np.median(variances) * (1 + np.sqrt(freedom / len(residuals))) ** 2
    n_factors = np.count_nonzero(variances > _BEYOND_NOISE * noise)
    vectors = vectors[:, : min(n_factors, _MOST_FACTORS, freedom // _FREEDOM_A_FACTOR)]
    return vectors if is_tall else residuals.T @ vectors / np.sqrt(variances[: vectors.shape[1]])


def _robust_slopes(loadings: Floats, effects: Floats) -> Floats:
    """Regress effects on loadings. Genes that truly respond fit badly, and lose their weight."""
    weights = np.ones(len(loadings))
    for _ in range(_ROUNDS):
        weighted = loadings.T * weights
        slopes = np.linalg.lstsq(weighted @ loadings, weighted @ effects)[0]
        distances = np.linalg.norm(effects - loadings @ slopes, axis=1)
        weights = (
            np.maximum(1 - (distances / (_BISQUARE * np.median(distances) + 1e-12)) ** 2, 0) ** 2
        )
    return np.asarray(slopes, float)
