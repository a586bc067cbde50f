"""Telling from the values whether labels stand for subjects, and for the same ones throughout."""

import numpy as np
from scipy import special

from modstore.model import Floats
from modstore.statistics.layout import Layout
from modstore.statistics.least_squares import LeastSquares, beyond, span
from modstore.statistics.linear_model import REPLICATES, LinearModel

# How many times its share of the variance the label must explain, in the median gene. Noise that
# genes share brings a meaningless label to about 1.5, and a needless block only costs some power.
_CLEARLY = 3
_GENES_ENOUGH = 2000


def subjects_among_replicates(layout: Layout, values: Floats) -> list[str] | None:
    """Each sample's subject, if labels that run through the times clearly explain variance.

    A label may be one subject under every condition, or start afresh in each.
    """
    labels = layout.labels("replicate")
    if any(layout.labels("subject")) or not all(labels):
        return None
    readings = [labels]
    if len(layout.courses) > 1 and (layout.is_at.sum(axis=0) == 1).all():
        readings.append([f"{s.condition}_{s.replicate}" for s in layout.samples])
    rows, best, model = _some_genes(values), None, LinearModel(layout)
    for subjects in readings:
        blocked = layout.relabelled("subject", subjects)
        if _runs_through(blocked) and _gain(model, richer := LinearModel(blocked), rows) > _CLEARLY:
            best, model = subjects, richer
    return best


def are_paired(layout: Layout, values: Floats, is_likely: bool) -> bool:
    """Whether subject 1 is the same in every condition. If the values do not say, `is_likely`."""
    rows, paired = _some_genes(values), LinearModel(layout)
    afresh = layout.relabelled("subject", [f"{s.condition}_{s.subject}" for s in layout.samples])
    shared = _gain(LinearModel(layout.relabelled("subject")), paired, rows)
    own = _gain(paired, LinearModel(afresh), rows)
    return shared > _CLEARLY * max(own, 1) or (is_likely and own <= _CLEARLY)


def _some_genes(values: Floats) -> Floats:
    return values[:: len(values) // _GENES_ENOUGH + 1]


def _runs_through(layout: Layout) -> bool:
    """Whether the subjects are blocks, and each is at most once at nearly every point."""
    visits = {(s.subject, s.condition, s.time) for s in layout.samples}
    return layout.is_block("subject") and len(visits) > 0.9 * len(layout.samples)


def _gain(model: LinearModel, richer: LinearModel, values: Floats) -> float:
    """The median gene's F ratio for what the richer model adds, over that of pure noise."""
    effect = span(beyond(richer.basis, model.basis))
    if richer.method != REPLICATES or not effect.size:
        return 0
    fitted = LeastSquares(richer.basis, values)
    squares, freedom = fitted.explained_by(effect)
    is_known = (freedom > 0) & (fitted.freedom > 0) & (fitted.squares > 1e-20)
    is_known &= np.isfinite(fitted.squares)
    if not is_known.any():
        return 0
    ratios = (squares * fitted.freedom)[is_known] / (freedom * fitted.squares)[is_known]
    return float(np.median(ratios) / special.fdtri(effect.shape[1], richer.freedom, 0.5))
