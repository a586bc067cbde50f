"""One test of the whole experiment: do genes follow the times more than they follow shuffled ones?

Genes are tested one at a time, but they share much of their noise. So when a sample's quality or
mix of cells happens to follow time, hundreds of genes pass together, and a false discovery rate
is no protection. Shuffling whole samples keeps all that the genes share.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import special

from modstore.model import Floats, Indices, Singles
from modstore.statistics.layout import BLOCKS, linked
from modstore.statistics.least_squares import LeastSquares, beyond, span
from modstore.statistics.linear_model import LinearModel
from modstore.statistics.means import mean_present
from modstore.statistics.moderation import fit_prior

N_SHUFFLES = 399
_ALPHA = 0.005
# A few samples cannot reach that unless the replicates agree almost perfectly.
_ALPHA_WITH_FEW_SAMPLES = 0.05
# Only genes beyond this p-value add to the statistic, so that a few clear ones can carry it.
_NOTABLE = 1e-3
_GENES_ENOUGH = 2000
_NUMBERS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Verdict:
    p_value: float
    alpha: float

    @property
    def responds(self) -> bool:
        return self.p_value <= self.alpha


def judge_experiment(model: LinearModel, values: Floats) -> Verdict:
    """Shuffle the times within subjects, batches and conditions (Freedman and Lane 1983).

    Where so few samples allow few shuffles, they are rotated instead (Langsrud 2005). The draws
    are always the same, since the verdict belongs to the data and not to a run.
    """
    effect, random = model.time_effect(), np.random.default_rng(0)
    if not effect.size:
        return Verdict(1, _ALPHA)
    steady = span(beyond(model.basis, effect))
    groups = _exchangeable(model)
    draws = np.array([effect[_shuffled(groups, random)] for _ in range(N_SHUFFLES)])
    is_repeat = np.isclose(((effect.T @ draws) ** 2).sum(axis=(1, 2)), effect.shape[1])
    if is_repeat.any():
        draws = np.linalg.qr(beyond(random.standard_normal(draws.shape), steady)).Q
    observed, *by_chance = _statistics(model, steady, values, np.concatenate([[effect], draws]))
    p_value = (1 + sum(each >= observed for each in by_chance)) / (1 + N_SHUFFLES)
    return Verdict(float(p_value), _ALPHA_WITH_FEW_SAMPLES if is_repeat.any() else _ALPHA)


def _exchangeable(model: LinearModel) -> Indices:
    """A number for each sample, shared by those that would be alike if time made no difference."""
    layout = model.layout
    has = np.array([layout.is_at[points].any(axis=0) for points in layout.courses.values()])
    keys = [linked(has)[has.argmax(axis=0)]]
    keys += [
        np.unique(layout.labels(kind), return_inverse=True)[1]
        for kind in BLOCKS
        if layout.is_block(kind)
    ]
    return np.unique(keys, axis=1, return_inverse=True)[1].ravel()


def _shuffled(groups: Indices, random: np.random.Generator) -> Indices:
    order = np.empty_like(groups)
    order[np.argsort(groups, kind="stable")] = np.argsort(groups + random.random(len(groups)))
    return order


def _statistics(
    model: LinearModel, steady: Floats, values: Floats, effects: Floats
) -> Iterator[float]:
    """For each effect, by how much the genes' moderated likelihood ratios exceed a notable one.

    The genes and their prior come from the model without time, which no shuffle changes.
    """
    fitted = LeastSquares(steady, values)
    prior = fit_prior(fitted.squares, fitted.freedom, mean_present(values, axis=1))
    spread = fitted.squares / np.maximum(fitted.freedom, 1) / (prior.variances + 1e-300)
    genes = np.argsort(-spread.astype(np.float32), kind="stable")[:_GENES_ENOUGH]
    totals = fitted.squares + prior.freedom * prior.variances + 1e-300
    residuals = beyond(fitted.filled[genes].T, steady) / np.sqrt(totals[genes])
    scaled: Singles = residuals.astype(np.float32)
    width = effects.shape[2]
    notable = special.betaincinv(width / 2, (model.freedom + prior.freedom) / 2, 1 - _NOTABLE)
    step = _NUMBERS_AT_ONCE // (width * len(genes)) + 1
    for start in range(0, len(effects), step):
        directions = effects[start : start + step].mT.astype(np.float32)
        along = (directions.reshape(-1, len(scaled)) @ scaled).reshape(len(directions), width, -1)
        shares = np.einsum("deg,deg->dg", along, along).clip(max=1 - 1e-6)
        excess = np.log1p(-np.float32(notable)) - np.log1p(-shares)
        # Where no gene is notable, the best one still tells the effects apart.
        yield from (np.maximum(excess, 0).sum(axis=1) + excess.max(axis=1)).tolist()
