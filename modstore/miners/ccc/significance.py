"""Two ways to ask whether a pattern has more genes than chance would give it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from modstore.miners.ccc.discretise import N_SYMBOLS, Symbols
from modstore.miners.ccc.search import Window
from modstore.miners.statistics import log_binomial_tail, log_p_against_decoys
from modstore.model import Floats

_COPIES = 20
# The most symbols that fit one 64-bit code.
_CODE_LENGTH = int(62 / np.log2(N_SYMBOLS))


class MarkovTest:
    """The paper's test: symbols follow a first-order Markov chain fitted to the columns."""

    def __init__(self, symbols: Symbols) -> None:
        self._n_genes, n_columns = symbols.shape
        self._log_first = np.empty((n_columns, self._n_genes))
        self._log_path = np.zeros((n_columns, self._n_genes))
        for index, column in enumerate(symbols.T):
            self._log_first[index] = self._log_frequency(column)
            if index:
                log_pair = self._log_frequency(symbols[:, index - 1] * N_SYMBOLS + column)
                self._log_path[index] = (
                    self._log_path[index - 1] + log_pair - self._log_first[index - 1]
                )

    def _log_frequency(self, codes: Symbols) -> Floats:
        return np.log(np.bincount(codes)[codes] / self._n_genes)

    def __call__(self, window: Window) -> Floats:
        rows, start = window.examples, window.start
        log_path = self._log_path[window.stop - 1, rows] - self._log_path[start, rows]
        chance = np.exp(np.minimum(self._log_first[start, rows] + log_path, 0))
        return log_binomial_tail(window.sizes - 1, self._n_genes - 1, chance)


class DecoyTest:
    """The default test: is the pattern commoner among the genes than among their decoys?"""

    def __init__(self, symbols: Symbols, draw_decoys: Callable[[], Symbols]) -> None:
        self._symbols = symbols
        self._decoy_columns = np.concatenate([draw_decoys() for _ in range(_COPIES)]).T.copy()
        self._start = 0
        self._codes = _encode(self._decoy_columns.T)
        self._sorted_codes = np.sort(self._codes)

    def __call__(self, window: Window) -> Floats:
        """Windows must come in order of their start."""
        self._advance(window.start)
        first = _encode(self._symbols[window.examples, window.start : window.stop])
        # A longer pattern is counted by its opening, which can only overstate its decoys.
        span = N_SYMBOLS ** max(_CODE_LENGTH - (window.stop - window.start), 0)
        low, high = self._sorted_codes.searchsorted([first, first + span])
        return log_p_against_decoys(window.sizes, high - low, _COPIES)

    def _advance(self, start: int) -> None:
        """Slide the decoys' codes along until they open at this column."""
        if start == self._start:
            return
        for column in range(self._start, start):
            self._codes -= self._decoy_columns[column] * np.int64(N_SYMBOLS ** (_CODE_LENGTH - 1))
            self._codes *= N_SYMBOLS
            if column + _CODE_LENGTH < len(self._decoy_columns):
                self._codes += self._decoy_columns[column + _CODE_LENGTH]
        self._start, self._sorted_codes = start, np.sort(self._codes)


def _encode(symbols: Symbols) -> NDArray[np.int64]:
    """One number for each row, such that rows with the same opening form one range."""
    codes = np.zeros(len(symbols), np.int64)
    for column in symbols.T[:_CODE_LENGTH]:
        codes *= N_SYMBOLS
        codes += column
    codes *= N_SYMBOLS ** max(_CODE_LENGTH - symbols.shape[1], 0)
    return codes
