"""Modules that stand apart from the other genes, found until no more turn up."""

from functools import partial
from math import log

import numpy as np

from modstore.miners.adaptive.background import log_background
from modstore.miners.adaptive.cores import Core, core_sizes, features, find_cores
from modstore.miners.adaptive.found import ALPHA, Found
from modstore.miners.adaptive.mixture import Clouds, fit_clouds
from modstore.miners.adaptive.significance import DecoyTest
from modstore.miners.overlap import distinct, incidence
from modstore.model import Mask, Singles

_FIRST_BATCH, _LATER_BATCH = 8, 60
_MAX_BATCHES = 12
_FREE_ROUNDS, _ROUNDS, _JOINT_ROUNDS = 12, 8, 4
_NEARLY_ALL = 0.8  # A cloud with this share of the genes has nothing to stand apart from.
_MAX_EXPLAINED_SHARE = 0.5
# The spread of gains: below the first a cloud has an edge, and above the second it is a continuum.
_NARROW, _WIDE = 0.4, 1.0


class SeparateModules:
    """Fits clouds to cores, a batch at a time, each batch from what the earlier ones leave."""

    def __init__(self, test: DecoyTest, min_genes: int) -> None:
        self._test, self._responses, self._min_genes = test, test.responses, min_genes
        self._fit = partial(fit_clouds, test.responses, log_background(test.responses))
        self._n_tried = 0

    def search(
        self, cores: list[list[Core]], random: np.random.Generator
    ) -> tuple[list[Found], bool]:
        """Return the modules, and whether the other genes form a continuum."""
        kept = Clouds.none(self._responses)
        for batch in range(_MAX_BATCHES):
            if batch:
                rest = self._responses.without(_cells(kept))
                cores = find_cores(
                    features(rest), self._test.halves, core_sizes(len(rest.values))[:2], random
                )
            if not cores:
                break
            starts = self._starts(cores[:3], _LATER_BATCH if batch else _FIRST_BATCH)
            # A few are left free: in a continuum they grow until they reach down to no response.
            free = self._fit(starts[:_FIRST_BATCH], _FREE_ROUNDS, rivals=kept)
            is_wide = (free.gain_spread > _WIDE) | (free.chances.mean(axis=1) >= _NEARLY_ALL)
            if len(self._best(free[is_wide])) and self._test.has_structure(_cells(kept)):
                return self._as_found(self._joined(kept, free[free.gain_spread < _NARROW])), True
            new = self._fit(starts, _ROUNDS, rivals=kept, max_spread=_NARROW)
            before, kept = len(kept), self._joined(kept, new)
            if batch and len(kept) <= before:
                break
        return self._as_found(kept), not len(kept) and self._test.has_structure(_cells(kept))

    def _starts(self, cores: list[list[Core]], most: int) -> Singles:
        n_genes = len(self._responses.values)
        ordered = sorted(
            (core for each in cores for core in each), key=lambda core: -core.coherence
        )
        starts = [core.genes for core in ordered]
        starts = [starts[index] for index in distinct(starts, n_genes, 0.15)[:most]]
        self._n_tried += len(ordered)
        return incidence(starts, n_genes).toarray()

    def _joined(self, kept: Clouds, new: Clouds) -> Clouds:
        """Admit the best new clouds, fit all again together, and drop any that no longer stand."""
        together = kept + self._best(new[new.chances.mean(axis=1) < _NEARLY_ALL])
        if len(together) == len(kept):
            return kept
        refitted = self._fit(together.chances, _JOINT_ROUNDS, max_spread=_NARROW)
        return self._best(refitted, against_decoys=False)  # They all have been, and will be again.

    def _best(self, clouds: Clouds, against_decoys: bool = True) -> Clouds:
        """By falling evidence, the significant clouds that are mostly cells of no better one."""
        is_explained, kept = np.zeros(self._responses.squares.shape, bool), []
        for row in np.argsort(-clouds.log_evidence, kind="stable").tolist():
            genes = clouds.members(row)
            cells = np.ix_(genes, clouds.conditions[row])
            if len(genes) < self._min_genes or clouds.log_evidence[row] < -log(ALPHA):
                continue
            if is_explained[cells].mean() >= _MAX_EXPLAINED_SHARE:
                continue
            if not against_decoys or self._tested(clouds, row).log_p_adjusted < log(ALPHA):
                is_explained[cells] = True
                kept.append(row)
        return clouds[kept]

    def _tested(self, clouds: Clouds, row: int) -> Found:
        genes, conditions = clouds.members(row), clouds.conditions[row]
        log_p = self._test.log_p_of_genes(clouds.directions[row], conditions, genes)
        # The evidence has paid for the fitting, which flatters the decoys' test; and the decoys
        # guard against noise that is not as round as the evidence assumes.
        adjusted = max(log_p + log(self._n_tried), -float(clouds.log_evidence[row]))
        return Found(genes, conditions, log_p, min(adjusted, 0))

    def _as_found(self, clouds: Clouds) -> list[Found]:
        tested = [self._tested(clouds, row) for row in range(len(clouds))]
        return [found for found in tested if found.log_p_adjusted < log(ALPHA)]


def _cells(clouds: Clouds) -> Mask:
    """The genes x conditions that the clouds explain."""
    return (clouds.chances.T > 0.5).astype(np.float32) @ clouds.conditions > 0
