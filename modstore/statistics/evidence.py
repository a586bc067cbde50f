"""What the samples say of each gene, which is what the miners work from."""

from dataclasses import dataclass, fields, replace
from math import log

import numpy as np

from modstore.model import SIGNIFICANT, Floats, Indices, Mask
from modstore.statistics.gene_tests import TIME, GeneTests, run_gene_tests
from modstore.statistics.hidden import hidden_factors
from modstore.statistics.layout import Layout
from modstore.statistics.linear_model import UNTESTED, Fit, LinearModel
from modstore.statistics.permutation import Verdict, judge_experiment
from modstore.statistics.tails import log_adjusted


@dataclass(frozen=True)
class Placing:
    """The genes once hidden factors are allowed for. It is for grouping them, and never shown."""

    means: Floats  # Genes x points.
    noise: Floats  # The standard deviation of each gene's samples, less what genes share.
    is_changing: Mask

    def only(self, genes: Indices) -> "Placing":
        return Placing(*(getattr(self, field.name)[genes] for field in fields(self)))


@dataclass(frozen=True)
class Evidence:
    model: LinearModel
    values: Floats  # Genes x the samples of the model's layout.
    tests: GeneTests
    errors: Floats  # Genes x points: the standard errors of the changes from the reference.
    is_changing: Mask  # The genes that change over time in some condition.
    verdict: Verdict
    placing: Placing

    @property
    def responds(self) -> bool:
        return self.verdict.responds and bool(self.is_changing.any())

    def only(self, genes: Indices) -> "Evidence":
        """Some of the genes, with the p-values that they have among all."""
        return replace(
            self,
            values=self.values[genes],
            tests=self.tests.only(genes),
            errors=self.errors[genes],
            is_changing=self.is_changing[genes],
            placing=self.placing.only(genes),
        )

    def all_changing(self) -> "Evidence":
        """For genes that a user has chosen by a test of their own."""
        everyone = np.ones(len(self.values), bool)
        placing = replace(self.placing, is_changing=everyone)
        return replace(self, is_changing=everyone, placing=placing)


def weigh(layout: Layout, values: Floats) -> Evidence | None:
    """Test every gene and the experiment; None if nothing is left over to test them against."""
    model = LinearModel(layout)
    if model.method == UNTESTED or not _has_noise(fit := model.fit(values)):
        return None
    tests = run_gene_tests(fit)
    is_changing = tests.adjusted((TIME, None)) <= log(SIGNIFICANT)
    return Evidence(
        model=model,
        values=values,
        tests=tests,
        errors=fit.estimate(layout.contrasts(layout.references)).errors,
        is_changing=is_changing,
        verdict=judge_experiment(fit),
        placing=_placing(fit, is_changing),
    )


def _has_noise(fit: Fit) -> bool:
    """Copies of a column are no replicates, since they do not show how much a value can vary."""
    fitted = fit.least_squares
    return bool(
        (fitted.squares > 1e-20 * np.einsum("gs,gs->g", fitted.filled, fitted.filled)).any()
    )


def _placing(fit: Fit, is_changing: Mask) -> Placing:
    allowing = fit
    if hidden := hidden_factors(fit):
        allowing = LinearModel(fit.model.layout, hidden.factors).fit(fit.values)
        log_p = allowing.log_p(allowing.model.time_effect())
        is_changing = log_adjusted(log_p) <= log(SIGNIFICANT)
    best = allowing if hidden and hidden.can_be_removed else fit
    means = best.model.means(best.values, best.least_squares.filled)
    return Placing(means, np.sqrt(allowing.variances), is_changing)
