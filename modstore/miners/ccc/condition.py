"""Searching one condition, and testing what is found."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil, log

import numpy as np

from modstore.errors import UsageError
from modstore.miners.ccc.discretise import DISCRETISATIONS, NEUTRAL, Symbols
from modstore.miners.ccc.gene_filter import Filtered
from modstore.miners.ccc.parameters import Parameters
from modstore.miners.ccc.search import Window
from modstore.miners.ccc.significance import DecoyTest, MarkovTest
from modstore.miners.ccc.variants import Bicluster
from modstore.miners.contract import MAX_MODULES, Options
from modstore.miners.filters import variances
from modstore.model import Course, Module
from modstore.statistics.decoys import Decoys

Test = MarkovTest | DecoyTest

# Where patterns are not tested, one needs this many genes, and this share of those that change.
# Less would list the chance variants of each response, and more would lose small responses.
_FEWEST_GENES, _LEAST_SHARE = 10, 0.01


@dataclass
class Search:
    """`candidates` may hold more than will turn out to be significant.

    With `has_evidence` the genes have been tested, so their patterns are not.
    """

    course: Course
    filtered: Filtered
    parameters: Parameters
    options: Options
    has_evidence: bool
    n_maximal: int = 0
    candidates: list[Module] = field(default_factory=list)

    @property
    def is_markov(self) -> bool:
        """The paper's test knows only exact, complete patterns."""
        return self.options.published and self.parameters.is_plain

    @property
    def min_genes(self) -> int:
        if self.options.keep_all or not self.has_evidence:
            return self.parameters.min_genes
        share = ceil(_LEAST_SHARE * len(self.filtered.changing))
        return max(self.parameters.min_genes, _FEWEST_GENES, share)

    def run(self, random: np.random.Generator) -> None:
        genes, parameters = self.filtered.changing, self.parameters
        if len(genes) < 2:
            return
        discretise = DISCRETISATIONS[parameters.discretisation]
        symbols = discretise(self.course.values[genes], parameters.threshold)
        test = self._test(symbols, random)
        for window in parameters.variant.windows(symbols):
            if parameters.errors and parameters.discretisation == "up_down":  # It has no letter N.
                window = window.only(np.asarray((window.patterns != NEUTRAL).all(axis=1)))
            self.n_maximal += len(window.sizes)
            if window.stop - window.start + discretise.extra_times >= parameters.min_times:
                self._collect(self._promising(window, test), test)

    def _test(self, symbols: Symbols, random: np.random.Generator) -> Test | None:
        if self.has_evidence:
            return None
        if self.is_markov:
            return MarkovTest(symbols)
        return DecoyTest(self._decoys(random), self.parameters.errors)

    def _decoys(self, random: np.random.Generator) -> Callable[[], Symbols]:
        """Decoys are drawn before the filter, which favours genes that spike on a noisy array."""
        decoys = Decoys(self.course.values[self.filtered.usable])
        discretise = DISCRETISATIONS[self.parameters.discretisation]

        def draw() -> Symbols:
            values = decoys.draw(random)
            changing = values[variances(values) > self.filtered.noise_limit]
            symbols = discretise(changing, self.parameters.threshold)
            return self.parameters.variant.rows(symbols)

        return draw

    def _promising(self, window: Window, test: Test | None) -> Window:
        """These sizes count a gene for each way that it matches, so they can only flatter."""
        window = window.only(window.sizes >= self.min_genes)
        if self.options.keep_all or not len(window.sizes):
            return window
        if not self.options.published:
            window = window.only(np.asarray((window.patterns != NEUTRAL).any(axis=1)))
        if test is None:
            return window
        # The count so far already rules most of them out.
        log_cut = log(self.parameters.alpha) - log(self.n_maximal)
        window = window.only(test.could_pass(window.sizes, log_cut))
        if not len(window.sizes):
            return window
        return window.only(test(window.start, window.patterns, window.sizes) < log_cut)

    def _collect(self, window: Window, test: Test | None) -> None:
        if not len(window.sizes):
            return
        if len(self.candidates) + len(window.sizes) > MAX_MODULES:
            raise UsageError(
                f"CCC would keep more than {MAX_MODULES:,} biclusters in one condition. "
                "Raise ccc.min_genes or ccc.min_times with --param, or leave out --all."
            )
        variant = self.parameters.variant
        found = variant.biclusters(window, len(self.filtered.changing))
        sizes = np.array([len(bicluster.genes) for bicluster in found])
        log_p = test(window.start, window.patterns, sizes).tolist() if test else [None] * len(sizes)
        self.candidates += [
            self._module(found[index], window, log_p[index])
            for index in variant.distinct(found)
            if sizes[index] >= self.min_genes
        ]

    def _module(self, found: Bicluster, window: Window, log_p: float | None) -> Module:
        parameters, times = self.parameters, self.course.times
        discretise = DISCRETISATIONS[parameters.discretisation]
        latest = int(found.lags.max()) if parameters.max_lag else 0
        return Module(
            kind="ccc",
            genes=self.filtered.changing[found.genes],
            conditions=(self.course.condition,),
            time_start=times[window.start],
            time_end=times[window.stop - 1 + discretise.extra_times + latest],
            log_p=log_p,
            pattern=discretise.spell(found.pattern),
            scores=1 - found.mismatches / len(found.pattern) if parameters.errors else None,
            signs=found.signs if parameters.opposite else None,
            lags=found.lags if parameters.max_lag else None,
        )
