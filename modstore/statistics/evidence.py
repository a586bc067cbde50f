"""What the samples say of each gene, which is what the miners work from."""

from dataclasses import dataclass, replace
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
    noise: Floats  # The standard deviation of each gene's samples.
    is_changing: Mask

    def only(self, genes: Indices) -> "Placing":
        return Placing(self.means[genes], self.noise[genes], self.is_changing[genes])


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

    def changes_in(self, condition: str) -> Mask:
        return self.is_changing & (self.tests.adjusted((TIME, condition)) <= log(SIGNIFICANT))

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
    return Evidence(
        model=model,
        values=values,
        tests=tests,
        errors=fit.estimate(layout.contrasts(layout.references)).errors,
        is_changing=tests.adjusted((TIME, None)) <= log(SIGNIFICANT),
        verdict=judge_experiment(model, values),
        placing=_placing(fit),
    )


def _has_noise(fit: Fit) -> bool:
    """Copies of a column are no replicates, since they do not show how much a value can vary."""
    fitted = fit.least_squares
    return bool(
        (fitted.squares > 1e-20 * np.einsum("gs,gs->g", fitted.filled, fitted.filled)).any()
    )


def _placing(fit: Fit) -> Placing:
    if (factors := hidden_factors(fit)).size:
        fit = LinearModel(fit.model.layout, factors).fit(fit.values)
    is_changing = log_adjusted(fit.log_p(fit.model.time_effect())) <= log(SIGNIFICANT)
    means = fit.model.means(fit.values, fit.least_squares.filled)
    return Placing(means, np.sqrt(fit.variances), is_changing)
