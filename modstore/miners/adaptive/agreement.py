"""The rule that no member moves against its module, in the values that users see."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from modstore.miners.adaptive.found import Found
from modstore.miners.adaptive.responses import Responses
from modstore.miners.contract import Verdict
from modstore.miners.likeness import against_mean, likeness
from modstore.model import Floats, Indices, Mask, Module, Profiles, Singles
from modstore.statistics.directions import unit_rows


class Least(NamedTuple):
    """A member's least correlation with its module's mean."""

    own: float  # Over the module's conditions.
    overall: float


# A module that stands apart has an edge of its own, and its genes may follow other modules in
# other conditions, so a bar as high as a core's would cost it true members.
LEAST_IN_CORE, LEAST_APART = Least(0.5, 0.5), Least(0.3, 0.2)

_RULES = [
    "A core holds the responding genes that reach its level's bar of likeness and correlate with "
    f"its mean at {LEAST_IN_CORE.own} or more, unless an earlier core of that level has them. "
    "Likeness weighs strength and fine differences of shape more than a correlation does.",
    "A module that stands apart holds the responding genes that more likely follow it than not, "
    f"and correlate with its mean at {LEAST_APART.own} or more ({LEAST_APART.overall} over all "
    "conditions).",
]


def correlations(shown: Responses, genes: Indices, conditions: Mask) -> Floats:
    """Each gene's correlation with the mean of them all, over the points that it has there."""
    series = np.where(shown.is_present[genes], shown.values[genes], np.nan)
    return against_mean(series[:, shown.by_point(conditions)].astype(float), len(genes))[0]


def agreeing(shown: Responses, found: Found, least: Least) -> Found:
    """Drop the genes that fall short, until none does against the mean of those that are left.

    A missing value counts as no response, so that a gene cannot join on a few of its points.
    """
    genes, own = found.genes, shown.by_point(found.conditions)
    while len(genes):
        series = shown.values[genes]
        agrees = (_with_mean(series) >= least.overall) & (_with_mean(series[:, own]) >= least.own)
        if agrees.all():
            break
        genes = genes[agrees]
    return replace(found, genes=genes)


def _with_mean(series: Singles) -> Singles:
    return unit_rows(series) @ unit_rows(series.mean(axis=0))


def explain(profiles: Profiles, module: Module, gene: int, parameters: object) -> Verdict:
    verdict = likeness(profiles, module, gene, parameters)
    return replace(verdict, reasons=[*verdict.reasons, *_RULES])
