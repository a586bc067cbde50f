"""Two ways to ask whether a pattern has more genes than chance would give it."""

from collections.abc import Callable
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from modstore.miners.ccc.discretise import N_SYMBOLS, Symbols
from modstore.model import Floats, Indices
from modstore.statistics.decoys import log_p_against_decoys
from modstore.statistics.tails import log_binomial_tail

_COPIES = 20


class MarkovTest:
    """The paper's test: symbols follow a first-order Markov chain fitted to the columns."""

    def __init__(self, symbols: Symbols) -> None:
        self._n_genes = len(symbols)
        pairs = symbols[:, :-1] * N_SYMBOLS + symbols[:, 1:]
        self._log_single = self._log_frequencies(symbols, N_SYMBOLS)
        self._log_pair = self._log_frequencies(pairs, N_SYMBOLS**2)

    def _log_frequencies(self, codes: Symbols, n_codes: int) -> Floats:
        counts = np.array([np.bincount(column, minlength=n_codes) for column in codes.T])
        return np.log(np.maximum(counts, 1) / self._n_genes).reshape(-1, n_codes)

    def __call__(self, start: int, patterns: Symbols, sizes: Indices) -> Floats:
        columns, earlier = np.arange(start, start + patterns.shape[1] - 1), patterns[:, :-1]
        pairs = earlier * N_SYMBOLS + patterns[:, 1:]
        steps = self._log_pair[columns, pairs] - self._log_single[columns, earlier]
        log_chance = self._log_single[start, patterns[:, 0]] + steps.sum(axis=1)
        return log_binomial_tail(sizes - 1, self._n_genes - 1, np.exp(np.minimum(log_chance, 0)))

    def could_pass(self, sizes: Indices, log_cut: float) -> NDArray[np.bool_]:
        return sizes > 0


class DecoyTest:
    """The default test: is the pattern commoner among the genes than among their decoys?"""

    def __init__(self, draw_decoys: Callable[[], Symbols], errors: int = 0) -> None:
        self._columns = np.concatenate([draw_decoys() for _ in range(_COPIES)]).T.copy()
        self._base = max(N_SYMBOLS, int(self._columns.max(initial=0)) + 1)
        self._length = int(62 / np.log2(self._base))  # The most symbols that fit one code.
        self._errors, self._start = errors, 0
        self._codes = self._encode(self._columns.T)
        self._sorted_codes = np.sort(self._codes)

    def __call__(self, start: int, patterns: Symbols, sizes: Indices) -> Floats:
        """Calls must come in order of their start."""
        self._advance(start)
        return log_p_against_decoys(sizes, self._count_near(patterns), _COPIES)

    def could_pass(self, sizes: Indices, log_cut: float) -> NDArray[np.bool_]:
        """Whether a pattern that no decoy has would be significant."""
        return (sizes - 1) * log_p_against_decoys([2], [0], _COPIES)[0] < log_cut

    def _count_near(self, patterns: Symbols) -> Indices:
        """A longer pattern is counted by its opening, which can only overstate its decoys."""
        opening = patterns[:, : self._length].astype(np.int64)
        length, exact = opening.shape[1], self._encode(patterns)
        span, counts = self._base ** (self._length - length), np.zeros(len(patterns), np.intp)
        for n_changed in range(self._errors + 1):
            for places in combinations(range(length), n_changed):
                own, weights = (
                    opening[:, places],
                    self._base ** (self._length - 1 - np.array(places, int)),
                )
                for shifts in product(range(1, N_SYMBOLS), repeat=n_changed):
                    first = exact + ((own + np.array(shifts, int)) % N_SYMBOLS - own) @ weights
                    low, high = self._sorted_codes.searchsorted([first, first + span])
                    counts += high - low
        return counts

    def _advance(self, start: int) -> None:
        """Slide the decoys' codes along until they open at this column."""
        if start == self._start:
            return
        for column in range(self._start, start):
            self._codes -= self._columns[column] * np.int64(self._base ** (self._length - 1))
            self._codes *= self._base
            if column + self._length < len(self._columns):
                self._codes += self._columns[column + self._length]
        self._start, self._sorted_codes = start, np.sort(self._codes)

    def _encode(self, symbols: Symbols) -> NDArray[np.int64]:
        """One number for each row, such that rows with the same opening form one range."""
        codes = np.zeros(len(symbols), np.int64)
        for column in symbols.T[: self._length]:
            codes *= self._base
            codes += column
        codes *= self._base ** max(self._length - symbols.shape[1], 0)
        return codes
