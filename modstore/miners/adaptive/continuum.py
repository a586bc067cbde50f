"""Cores: the dense places of a continuum, which has no edges to find.

A gene's likeness to a core is how far its features reach in the direction of the core's mean. A
core holds the genes whose likeness reaches a bar. There are a few levels, each with one bar for
all its cores, so a core is as large as its place is crowded.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from math import log

import numpy as np

from modstore.miners.adaptive.agreement import LEAST_IN_CORE, agreeing
from modstore.miners.adaptive.features import features, lengths_of
from modstore.miners.adaptive.found import Found
from modstore.miners.adaptive.responses import Responses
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

_N_SEEDS = 200  # More would try more of the sparse places, and take longer.
_SEED_ROUNDS = 2  # Run to the end, the seeds would all flow into a few places.
_MAX_ROUNDS = 100
# A core must be this crowded, beside a typical seed's place. Less gives more and thinner cores.
_LEAST_CROWDING = 0.4
_MAX_OVERLAP = 0.5  # The Jaccard index above which a core repeats an earlier module.
_MIN_SHARE_OF_BEST = 0.4  # Less would list conditions in which the genes hardly agree.
_FOUNDER_ROUNDS = 6


class Cores:
    def __init__(self, test: Test, shown: Responses, min_genes: int) -> None:
        self._test, self._shown, self._min_genes = test, shown, min_genes
        self._genes = np.flatnonzero(test.may_belong)
        self._points = features(test.responses.rows(self._genes))
        self._series = shown.values[self._genes]

    def search(self, earlier: list[Found], random: np.random.Generator) -> list[Found]:
        """The levels take turns, each with its largest core first."""
        pool = strongest(self._points)
        if not len(pool):
            return []
        sizes = neighbourhood_sizes(len(self._points))
        levels = [
            sorted(self._level(pool, size, random), key=lambda core: -len(core.genes))
            for size in sizes
        ]
        cores = [core for turn in zip_longest(*levels) for core in turn if core is not None]
        sets = [found.genes for found in earlier + cores]
        kept = np.array(distinct(sets, len(self._shown.values), _MAX_OVERLAP), int) - len(earlier)
        return [self._tested(cores[index], _N_SEEDS * len(sizes)) for index in kept[kept >= 0]]

    def _level(self, pool: Indices, size: int, random: np.random.Generator) -> Iterator[Found]:
        """Take the most crowded place, and then the next among the genes that are left."""
        bar, places = _places(self._points[pool], size, random)
        places = [pool[place] for place in places]
        fewest = max(_LEAST_CROWDING * size, self._min_genes)
        members = incidence(places, len(self._points))
        is_free, is_untried = lengths_of(self._points) >= bar, np.ones(len(places), bool)
        while (crowds := np.where(is_untried, members @ is_free, 0)).max() >= fewest:
            best = crowds.argmax()
            is_untried[best] = False
            rows = self._settled(places[best][is_free[places[best]]], is_free, bar)
            if len(rows) >= fewest and len((core := self._core(rows)).genes) >= fewest:
                is_free[self._genes.searchsorted(core.genes)] = False
                yield core

    def _settled(self, rows: Indices, is_free: Mask, bar: float) -> Indices:
        """Apply the rule to the members' mean, until it gives those same members."""
        for _ in range(_MAX_ROUNDS):
            likeness = self._points @ unit_rows(self._points[rows].mean(axis=0))
            alike = np.flatnonzero(is_free & (likeness >= bar))
            correlations = unit_rows(self._series[alike]) @ unit_rows(
                self._series[rows].mean(axis=0)
            )
            before, rows = rows, alike[correlations >= LEAST_IN_CORE.overall]
            if not len(rows) or np.array_equal(rows, before):
                break
        return rows

    def _core(self, rows: Indices) -> Found:
        genes = self._genes[rows]
        _, conditions = _shared_response(self._test.responses, genes)
        return agreeing(self._shown, Found(genes, conditions), LEAST_IN_CORE)

    def _tested(self, core: Found, n_tests: int) -> Found:
        """The response is fitted afresh to one half of the genes, and tested on the other half."""
        if not isinstance(self._test, DecoyTest):
            return core
        half = np.flatnonzero(self._test.halves == 0)
        start = self._points[core.genes].mean(axis=0, keepdims=True)
        size = (len(core.genes) + 1) // 2
        (founders,) = half[neighbourhoods(self._points[half], start, size, _FOUNDER_ROUNDS)]
        direction, conditions = _shared_response(self._test.responses, founders)
        log_p = self._test.log_p_in_half(direction, conditions, len(core.genes), half=1)
        return replace(core, log_p=log_p, log_p_adjusted=min(log_p + log(n_tests), 0))


def _places(points: Singles, size: int, random: np.random.Generator) -> tuple[float, list[Indices]]:
    """The bar that `size` genes reach around a typical seed, and those that do around each seed."""
    nearest = neighbourhoods(points, draw_seeds(points, _N_SEEDS, random), size, _SEED_ROUNDS)
    likeness = [points @ centre for centre in unit_rows(means_of(points, nearest))]
    rank = nearest.shape[1]
    reached = float(np.median([np.partition(each, -rank)[-rank] for each in likeness]))
    bar = np.floor(reached * 1000) / 1000  # So that no gene lies on it, for rounding to decide.
    return bar, [np.flatnonzero(each >= bar) for each in likeness]


def _shared_response(responses: Responses, genes: Indices) -> tuple[Singles, Mask]:
    """The genes' mean, in the conditions where it explains a fair share of what they do."""
    mean, total = responses.values[genes].mean(axis=0), responses.squares[genes].mean(axis=0)
    share = responses.by_condition(mean**2) / (total + 1e-10) - 1 / len(genes)
    conditions = share >= min(_MIN_SHARE_OF_BEST * share.max(), share.max())
    return mean * responses.by_point(conditions), conditions
