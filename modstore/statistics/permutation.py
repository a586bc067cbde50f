"""One test of the whole experiment: do genes follow the times more than they follow shuffled ones?

Genes are tested one at a time, but they share much of their noise. So when a sample's quality or
mix of cells happens to follow time, hundreds of genes pass together, and a false discovery rate
is no protection. Shuffling whole samples keeps all that the genes share.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from scipy import special

from modstore.model import Floats, Indices, Singles
from modstore.statistics.layout import BLOCKS, linked
from modstore.statistics.least_squares import LeastSquares, beyond
from modstore.statistics.linear_model import Fit, LinearModel

N_SHUFFLES = 399
_ALPHA = 0.005
# A few samples cannot reach that unless the replicates agree almost perfectly.
_ALPHA_WITH_FEW_SAMPLES = 0.05
# Only genes beyond this p-value add to the statistic, so that a few clear ones can carry it.
_NOTABLE = 1e-3
_GENES_ENOUGH, _CLEAREST_GENES = 2000, 200
# Shuffled times that happen to pair two extreme samples reach about 5.
_DWARFING = 6


@dataclass(frozen=True)
class Verdict:
    p_value: float
    alpha: float

    @property
    def responds(self) -> bool:
        return self.p_value <= self.alpha


def judge_experiment(fit: Fit) -> Verdict:
    """Shuffle the times within subjects, batches and conditions (Freedman and Lane 1983).

    Where so few samples allow few shuffles, they are rotated instead (Langsrud 2005). The draws
    are always the same, since the verdict belongs to the data and not to a run.
    """
    model, random = fit.model, np.random.default_rng(0)
    if not (effect := model.time_effect()).size:
        return Verdict(1, _ALPHA)
    steady, groups = model.without(effect), _exchangeable(model)
    orders = np.array([_shuffled(groups, random) for _ in range(N_SHUFFLES)])
    # A shuffle that keeps one arbitrary course within the effect keeps them all.
    course = effect @ random.standard_normal(effect.shape[1])
    is_few = np.isclose(((course[orders] @ effect) ** 2).sum(axis=1), course @ course, 1e-9).any()
    genes = _most_varying(fit, steady)
    statistic = _statistic(genes, effect.shape[1], model.freedom + fit.prior.freedom)

    def p_value(draws: Iterable[Floats]) -> float:
        observed = statistic(effect)
        return (1 + sum(statistic(draw) >= observed for draw in draws)) / (1 + N_SHUFFLES)

    rotations = (_rotated(effect, steady, random) for _ in orders)
    if is_few:
        return Verdict(p_value(rotations), _ALPHA_WITH_FEW_SAMPLES)
    shuffled = Verdict(p_value(effect[order] for order in orders), _ALPHA)
    if shuffled.responds or not _dwarfs_shared_noise(genes, effect, model):
        return shuffled
    return Verdict(min(shuffled.p_value, p_value(rotations)), _ALPHA)


def _dwarfs_shared_noise(genes: Singles, effect: Floats, model: LinearModel) -> bool:
    """Whether the response is far larger than anything that the genes' residuals share.

    A step after a duplicate time 0 is matched by every shuffle that keeps those two together, so
    shuffling cannot show it, however clear it is. Rotation can, unless some samples are extreme.
    """
    some = genes[:, :_CLEAREST_GENES].astype(float)
    residual = np.linalg.svdvals(beyond(some, model.basis))[: model.freedom] ** 2
    shared = residual[0] - np.median(residual)
    return bool(np.linalg.norm(effect.T @ some, 2) ** 2 > _DWARFING * shared)


def _rotated(effect: Floats, steady: Floats, random: np.random.Generator) -> Floats:
    return np.linalg.qr(beyond(random.standard_normal(effect.shape), steady)).Q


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


def _most_varying(fit: Fit, steady: Floats) -> Singles:
    """Samples x genes: residuals of the model without time, which no shuffle changes.

    The squares of a gene and of its prior add up to 1. The most varying genes come first.
    """
    fitted, prior = LeastSquares(steady, fit.values), fit.prior
    spread = fitted.squares / np.maximum(fitted.freedom, 1)
    spread /= np.where(prior.variances > 0, prior.variances, 1)
    genes = np.argsort(-spread.astype(np.float32), kind="stable")[:_GENES_ENOUGH]
    totals = np.maximum(fitted.squares + prior.freedom * prior.variances, 1e-20)
    return (beyond(fitted.filled[genes].T, steady) / np.sqrt(totals[genes])).astype(np.float32)


def _statistic(scaled: Singles, width: int, freedom: float) -> Callable[[Floats], float]:
    """For an effect, by how much the genes' moderated likelihood ratios exceed a notable one."""
    notable = special.betaincinv(width / 2, freedom / 2, 1 - _NOTABLE)

    def statistic(effect: Floats) -> float:
        along = effect.T.astype(np.float32) @ scaled
        shares = np.einsum("eg,eg->g", along, along).clip(max=1 - 1e-6)
        excess = np.log1p(-notable) - np.log1p(-shares.astype(float))
        # Where no gene is notable, the best one still tells the effects apart.
        return float(np.maximum(excess, 0).sum() + excess.max())

    return statistic
