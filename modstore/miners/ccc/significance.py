"""Two ways to ask whether a pattern has more genes than chance would give it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from modstore.miners.ccc.discretise import LETTERS, Symbols
from modstore.miners.ccc.search import Window
from modstore.miners.statistics import log_binomial_tail
from modstore.model import Floats

_BASE = len(LETTERS)
_COPIES = 20
# Times of unequal variance make some patterns a little more common than shuffling does.
_MARGIN = 1.5
# The most symbols that fit one 64-bit code.
_CODE_LENGTH = int(62 / np.log2(_BASE))


class MarkovTest:
    """The paper's test: symbols follow a first-order Markov chain fitted to the columns."""

    def __init__(self, symbols: Symbols) -> None:
        self._n_genes, n_columns = symbols.shape
        self._log_first = np.empty((n_columns, self._n_genes))
        self._log_path = np.zeros((n_columns, self._n_genes))
        for index, column in enumerate(symbols.T):
            self._log_first[index] = self._log_frequency(column)
            if index:
                log_pair = self._log_frequency(symbols[:, index - 1] * _BASE + column)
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
    """The default test: is the pattern commoner than in copies with each gene's times shuffled?

    A shuffled series looks alike from every start, so a pattern is counted from the first column.
    Of all the real and decoy genes with the pattern, the real ones are then binomial under the null.
    """

    def __init__(
        self,
        z: Floats,
        symbols: Symbols,
        discretise: Callable[[Floats], Symbols],
        random: np.random.Generator,
    ) -> None:
        self._symbols = symbols
        decoys = [_encode(discretise(random.permuted(z, axis=1))) for _ in range(_COPIES)]
        self._decoy_codes = np.sort(np.concatenate(decoys))

    def __call__(self, window: Window) -> Floats:
        first = _encode(self._symbols[window.examples, window.start : window.stop])
        # A longer pattern is counted by its opening, which can only overstate its decoys.
        span = _BASE ** max(_CODE_LENGTH - (window.stop - window.start), 0)
        n_decoys = self._decoy_codes.searchsorted(first + span) - self._decoy_codes.searchsorted(first)
        # The gene that first showed the pattern is no evidence for it.
        n_real = window.sizes - 1
        return log_binomial_tail(n_real, n_real + n_decoys, _MARGIN / (_MARGIN + _COPIES))


def _encode(symbols: Symbols) -> NDArray[np.int64]:
    """One number for each row, such that rows with the same opening form one range."""
    symbols = symbols[:, :_CODE_LENGTH]
    places = _BASE ** (_CODE_LENGTH - 1 - np.arange(symbols.shape[1], dtype=np.int64))
    return symbols @ places
