"""Modules that stand apart from the other genes, found until no more turn up."""

from functools import partial
from math import log

import numpy as np

from modstore.miners.adaptive.background import log_background
from modstore.miners.adaptive.features import features, lengths_of
from modstore.miners.adaptive.found import ALPHA, Found
from modstore.miners.adaptive.mixture import Cloud, fit_clouds
from modstore.miners.adaptive.seeds import (
    draw_seeds,
    means_of,
    neighbourhood_sizes,
    neighbourhoods,
    strongest,
)
from modstore.miners.adaptive.significance import DecoyTest, Test
from modstore.miners.overlap import distinct, incidence
from modstore.model import Indices, Mask, Singles
from modstore.statistics.directions import unit_rows

# The first batch is small, since it is all that a continuum needs.
_FIRST_BATCH, _LATER_BATCH = 8, 60
_MAX_BATCHES = 12
_SEEDS_A_START = 4  # Many seeds lead to the same place, or to none.
_MAX_OVERLAP_OF_STARTS = 0.15  # Starts that share more would grow into the same cloud.
# More rounds cost time, and move few genes.
_SEED_ROUNDS, _FREE_ROUNDS, _ROUNDS, _JOINT_ROUNDS = 6, 12, 8, 4
_NEARLY_ALL = 0.8  # A cloud with this share of the genes has nothing to stand apart from.
_MAX_EXPLAINED_SHARE = 0.5  # A cloud with more of its cells in better ones repeats them.
_MIN_CHANGING_SHARE = 0.5  # A cloud with fewer changing genes follows noise that they share.
# The spread of gains: below the first a cloud has an edge, and above the second it is a continuum.
_NARROW, _WIDE = 0.4, 1.0


class SeparateModules:
    """Fits clouds a batch at a time, each batch from what the earlier ones leave."""

    def __init__(self, test: Test, min_genes: int) -> None:
        self._test, self._responses, self._min_genes = test, test.responses, min_genes
        self._fit = partial(fit_clouds, test.responses, log_background(test.responses))
        self._n_tried = 0

    def search(self, random: np.random.Generator) -> tuple[list[Found], bool]:
        """Return the modules, and whether the other genes form a continuum."""
        if self._responses.values.shape[1] == 2 and not isinstance(self._test, DecoyTest):
            return self._rising_and_falling(), False
        kept: list[Cloud] = []
        for batch in range(_MAX_BATCHES):
            starts = self._starts(kept, _LATER_BATCH if batch else _FIRST_BATCH, random)
            if not starts:
                break
            # A few are left free: in a continuum they grow until they reach down to no response.
            free = self._fit(starts[:_FIRST_BATCH], _FREE_ROUNDS, rivals=kept)
            if self._are_edgeless(free) and self._test.has_structure(self._cells(kept)):
                narrow = [cloud for cloud in free if cloud.shape.gain_spread < _NARROW]
                return self._as_found(self._joined(kept, narrow)), True
            new = self._fit(starts, _ROUNDS, rivals=kept, max_spread=_NARROW)
            before, kept = len(kept), self._joined(kept, new)
            if batch and len(kept) <= before:
                break
        may_have_more = not kept or not isinstance(self._test, DecoyTest)
        return self._as_found(kept), may_have_more and self._test.has_structure(self._cells(kept))

    def _rising_and_falling(self) -> list[Found]:
        """Two times in one condition allow no other responses."""
        first, second = self._responses.values.T
        ways = second > first, second < first
        return [
            Found(np.flatnonzero(way & self._test.may_belong), np.ones(1, bool)) for way in ways
        ]

    def _are_edgeless(self, clouds: list[Cloud]) -> bool:
        """Whether freely fitted clouds show a continuum.

        One wide cloud that beats the decoys does. With none to beat, it may only have started
        between two modules, so most must be wide.
        """
        wide = [c for c in clouds if c.shape.gain_spread > _WIDE or _has_nearly_all(c)]
        are_enough = isinstance(self._test, DecoyTest) or 2 * len(wide) > len(clouds)
        return are_enough and bool(self._best(wide))

    def _starts(self, kept: list[Cloud], most: int, random: np.random.Generator) -> list[Singles]:
        """The chances, 0 or 1, of the most coherent neighbourhoods in what is unexplained."""
        n_genes = len(self._responses.values)
        genes = np.flatnonzero(self._test.may_belong)
        points = features(self._responses.without(self._cells(kept)).rows(genes))
        pool = strongest(points)
        if not len(pool):
            return []
        points, directions = points[pool], unit_rows(points[pool])
        sets: list[Indices] = []
        coherence: list[float] = []
        for size in neighbourhood_sizes(len(genes))[:2]:
            seeds = draw_seeds(points, _SEEDS_A_START * most, random)
            nearest = neighbourhoods(points, seeds, size, _SEED_ROUNDS)
            sets.extend(genes[pool[nearest]])
            # Coherence looks at directions alone, so that a weak but tight module can lead.
            coherence.extend(lengths_of(means_of(directions, nearest)).round(5))
        self._n_tried += len(sets)
        sets = [sets[index] for index in np.argsort(np.negative(coherence), kind="stable")]
        chosen = distinct(sets, n_genes, _MAX_OVERLAP_OF_STARTS)[:most]
        return list(incidence([sets[index] for index in chosen], n_genes).toarray())

    def _joined(self, kept: list[Cloud], new: list[Cloud]) -> list[Cloud]:
        """Admit the best new clouds, fit all again together, and drop any that no longer stand."""
        admitted = self._best([cloud for cloud in new if not _has_nearly_all(cloud)])
        if not admitted:
            return kept
        chances = [cloud.chances for cloud in kept + admitted]
        refitted = self._fit(chances, _JOINT_ROUNDS, max_spread=_NARROW)
        return self._best(refitted, against_decoys=False)  # They all have been, and will be again.

    def _best(self, clouds: list[Cloud], against_decoys: bool = True) -> list[Cloud]:
        """By falling evidence, the significant clouds that are mostly cells of no better one."""
        is_explained, kept = self._cells([]), []
        for cloud in sorted(clouds, key=lambda cloud: -cloud.log_evidence):
            cells = cloud.members[:, None], cloud.shape.conditions
            if not self._is_sound(cloud) or is_explained[cells].mean() >= _MAX_EXPLAINED_SHARE:
                continue
            if not against_decoys or self._tested(cloud).stands:
                is_explained[cells] = True
                kept.append(cloud)
        return kept

    def _is_sound(self, cloud: Cloud) -> bool:
        may_belong = self._test.may_belong[cloud.members]
        fewest = max(self._min_genes, _MIN_CHANGING_SHARE * len(may_belong))
        return bool(may_belong.sum() >= fewest) and cloud.log_evidence >= -log(ALPHA)

    def _tested(self, cloud: Cloud) -> Found:
        genes, conditions = cloud.members, cloud.shape.conditions
        if not isinstance(self._test, DecoyTest):
            return Found(genes[self._test.may_belong[genes]], conditions)
        log_p = self._test.log_p_of_genes(cloud.shape.direction, conditions, genes)
        # The evidence has paid for the fitting, which flatters the decoys' test; and the decoys
        # guard against noise that is not as round as the evidence assumes.
        adjusted = max(log_p + log(self._n_tried), -cloud.log_evidence)
        return Found(genes, conditions, log_p, min(adjusted, 0))

    def _as_found(self, clouds: list[Cloud]) -> list[Found]:
        return [found for found in map(self._tested, clouds) if found.stands]

    def _cells(self, clouds: list[Cloud]) -> Mask:
        """The genes x conditions that the clouds explain."""
        is_explained = np.zeros(self._responses.squares.shape, bool)
        for cloud in clouds:
            is_explained[cloud.members[:, None], cloud.shape.conditions] = True
        return is_explained


def _has_nearly_all(cloud: Cloud) -> bool:
    return bool(cloud.chances.mean() >= _NEARLY_ALL)
