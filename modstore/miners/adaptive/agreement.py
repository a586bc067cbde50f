"""The rule that no member moves against its module, in the values that users see."""

from dataclasses import replace

import numpy as np

from modstore.miners.adaptive.features import unit_rows
from modstore.miners.adaptive.found import Found
from modstore.miners.adaptive.responses import Responses
from modstore.miners.contract import Verdict
from modstore.miners.likeness import against_mean, likeness
from modstore.model import Floats, Indices, Mask, Module, Profiles, Singles

# The least correlation of a member with its module's mean, both over the module's conditions and
# over all. A module that stands apart has its own edge, and its genes are free to follow other
# modules in other conditions, so a bar as high as a core's would cost it true members.
LEAST_IN_CORE, LEAST_APART = 0.5, 0.2

_RULE = (
    "A module that stands apart holds the changing genes that are more likely to follow its "
    f"response than not, and correlate with its mean at {LEAST_APART} or more. A core holds the "
    f"changing genes that correlate with its mean at {LEAST_IN_CORE} or more and reach its level's "
    "bar of likeness, unless an earlier core of that level has them. Likeness weighs strength and "
    "fine differences of shape more than a correlation does."
)


def correlations(shown: Responses, genes: Indices, conditions: Mask) -> Floats:
    """Each gene's correlation with the mean of them all, over the points that it has there."""
    series = np.where(shown.is_present[genes], shown.values[genes], np.nan)
    return against_mean(series[:, shown.by_point(conditions)].astype(float), len(genes))[0]


def agreeing(shown: Responses, found: Found, least: float) -> Found:
    """Drop the genes that fall short, until none does against the mean of those that are left.

    A missing value counts as no response, so that a gene cannot join on a few of its points.
    """
    genes, own = found.genes, shown.by_point(found.conditions)
    while len(genes):
        series = shown.values[genes]
        agrees = (_with_mean(series) >= least) & (_with_mean(series[:, own]) >= least)
        if agrees.all():
            break
        genes = genes[agrees]
    return replace(found, genes=genes)


def _with_mean(series: Singles) -> Singles:
    return unit_rows(series) @ unit_rows(series.mean(axis=0))


def explain(profiles: Profiles, module: Module, gene: int, parameters: object) -> Verdict:
    verdict = likeness(profiles, module, gene, parameters)
    return replace(verdict, reasons=[*verdict.reasons, _RULE])
