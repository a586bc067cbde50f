"""Opposite, lagged and inexact patterns.

Each way in which a gene may match is a row of its own, so that one search serves all variants.
Madeira and Oliveira (2009), Algorithms for Molecular Biology 4: 8, introduced mismatches (e-CCC).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from modstore.miners.ccc.discretise import MISSING, N_SYMBOLS, Symbols
from modstore.miners.ccc.search import Window, maximal_biclusters
from modstore.model import Indices, Mask

_FEWEST_TO_TEST = 8  # About the fewest genes that can beat their decoys.


@dataclass(frozen=True)
class Bicluster:
    """`lags` are in columns. Most of `signs` are 1, and those genes have `pattern` itself."""

    pattern: Symbols
    genes: Indices
    signs: Indices
    lags: Indices
    mismatches: Symbols


@dataclass(frozen=True)
class Variant:
    opposite: bool = False
    max_lag: int = 0
    errors: int = 0

    @property
    def ways(self) -> list[tuple[int, int]]:
        """Each lag and sign, in the order in which a gene's rows stand."""
        signs = (1, -1) if self.opposite else (1,)
        return [(lag, sign) for lag in range(self.max_lag + 1) for sign in signs]

    def rows(self, symbols: Symbols) -> Symbols:
        """Every gene as it is, then again for each other way. A lagged row runs out early."""
        blocks = np.full((len(self.ways), *symbols.shape), MISSING, np.uint8)
        for block, (lag, sign) in zip(blocks, self.ways, strict=True):
            later = symbols[:, lag:]
            block[:, : later.shape[1]] = later if sign > 0 else mirrored(later)
        return blocks.reshape(-1, symbols.shape[1])

    def windows(self, symbols: Symbols) -> Iterator[Window]:
        # Without a member that has no lag, a bicluster would be a later one, shifted.
        n_anchors = len(symbols) * (1 + self.opposite) if self.max_lag else 0
        for window in maximal_biclusters(self.rows(symbols), self.errors, n_anchors):
            # In a shorter pattern, two members need not agree anywhere.
            if window.patterns.shape[1] > 2 * self.errors:
                yield window.only(_is_first_of_pair(window.patterns)) if self.opposite else window

    def biclusters(self, window: Window, n_genes: int) -> list[Bicluster]:
        """Each gene counts once: with its least lag, and then its fewest mismatches."""
        if not len(window.sizes):
            return []
        entries = window.entries()
        ways, genes = np.divmod(entries.rows, n_genes)
        lags, signs = np.array(self.ways)[ways].T
        keys = entries.groups * n_genes + genes
        is_single = len(self.ways) == 1  # Then no gene stands twice, and one key sorts faster.
        order = keys.argsort() if is_single else np.lexsort((ways, entries.mismatches, lags, keys))
        order = order[np.diff(keys[order], prepend=-1) > 0]
        members = np.split(order, np.flatnonzero(np.diff(entries.groups[order])) + 1)
        found = []
        for pattern, rows in zip(window.patterns, members, strict=True):
            turn = -1 if self.opposite and signs[rows].sum() < 0 else 1
            own = genes[rows], turn * signs[rows], lags[rows], entries.mismatches[rows]
            found.append(Bicluster(pattern if turn > 0 else mirrored(pattern), *own))
        return found

    def distinct(self, found: list[Bicluster]) -> list[int]:
        """With mismatches, several patterns hold the same genes. The closest stands for them."""
        if not self.errors:
            return list(range(len(found)))
        order = sorted(range(len(found)), key=lambda index: int(found[index].mismatches.sum()))
        return sorted({found[index].genes.tobytes(): index for index in reversed(order)}.values())

    def cost(self, n_genes: int, n_columns: int) -> tuple[float, float]:
        """At most how many steps the search and its tests take, and how many rows it holds."""
        n_rows, steps, held = n_genes * len(self.ways), 0, 0
        for length in range(1, n_columns + 1):
            near = sum(comb(length, k) * (N_SYMBOLS - 1) ** k for k in range(self.errors + 1))
            held = n_rows * near
            n_tested = min(N_SYMBOLS**length, held // _FEWEST_TO_TEST)
            steps += (n_columns - length + 1) * (held + n_tested * near)
        return float(steps), float(held)


def mirrored(symbols: Symbols) -> Symbols:
    return np.where(symbols == MISSING, symbols, N_SYMBOLS - 1 - symbols)


def _is_first_of_pair(patterns: Symbols) -> Mask:
    """A pattern and its opposite are one bicluster. One that is all neutral has no opposite."""
    differences = patterns.astype(np.int8) - mirrored(patterns).astype(np.int8)
    first = (differences != 0).argmax(axis=1)
    return differences[np.arange(len(patterns)), first] > 0
