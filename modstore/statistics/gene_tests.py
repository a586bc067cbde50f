"""The questions that are put to every gene, and their answers."""

from dataclasses import dataclass

import numpy as np

from modstore.model import Floats, Indices
from modstore.statistics.linear_model import Fit, LinearModel
from modstore.statistics.tails import log_adjusted

TIME, DIFFERENCE = "time", "difference"

Question = tuple[str, str | None]  # A test, and its condition; None means in any.


@dataclass(frozen=True)
class GeneTests:
    """Genes x answers. `columns` gives each question's answer, which two questions may share."""

    columns: dict[Question, int]
    log_p: Floats
    log_p_adjusted: Floats

    def adjusted(self, question: Question) -> Floats:
        """NaN for a gene that could not be tested, and for all if the design allows no test."""
        if question not in self.columns:
            return np.full(len(self.log_p), np.nan)
        return self.log_p_adjusted[:, self.columns[question]]

    def only(self, genes: Indices) -> "GeneTests":
        return GeneTests(self.columns, self.log_p[genes], self.log_p_adjusted[genes])


def run_gene_tests(fit: Fit) -> GeneTests:
    asked = _questions(fit.model)
    effects = {key: _effect(fit.model, *key) for key in dict.fromkeys(asked.values())}
    answerable = [key for key, effect in effects.items() if effect.size]
    log_p = np.array([fit.log_p(effects[key]) for key in answerable]).reshape(-1, len(fit.values))
    columns = {q: answerable.index(key) for q, key in asked.items() if key in answerable}
    adjusted = np.array([log_adjusted(column) for column in log_p]).reshape(log_p.shape)
    return GeneTests(columns, log_p.T, adjusted.T)


def _questions(model: LinearModel) -> dict[Question, tuple[str, frozenset[str]]]:
    """The test and the conditions that answer each question."""
    names, control = list(model.layout.courses), model.layout.control
    asked: dict[Question, tuple[str, frozenset[str]]] = {(TIME, None): (TIME, frozenset(names))}
    asked |= {(TIME, name): (TIME, frozenset([name])) for name in names}
    if len(names) > 1:
        asked[DIFFERENCE, None] = DIFFERENCE, frozenset(names)
    if control is not None:
        others = [name for name in names if name != control]
        asked |= {(DIFFERENCE, name): (DIFFERENCE, frozenset([name, control])) for name in others}
    return asked


def _effect(model: LinearModel, test: str, conditions: frozenset[str]) -> Floats:
    effect = model.time_effect if test == TIME else model.difference_effect
    return effect(sorted(conditions))
