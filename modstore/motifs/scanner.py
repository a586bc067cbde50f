"""Finding the places where a score matrix matches, without scoring every place.

A place's loss is how far its score falls short of the matrix's best. Losses only add up, so a place
is dropped as soon as a part of it has lost too much. Places are indexed by the word that starts
there, and those whose word loses too much in the most telling part are never visited.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from modstore.model import Floats, Indices
from modstore.motifs.sequences import UNKNOWN, Bases

Losses = NDArray[np.float32]
Part = tuple[int, Losses]  # An offset in the matrix, and each word's loss there.

_WORD_LENGTH = 8  # The longest whose code fits 16 bits, which NumPy sorts in linear time.
_MOST_VISITED = 0.4  # Past this share of the places, jumping to them costs more than a sweep.


class Scanner:
    """An index of bases that end with an unknown one, as padded promoters do."""

    def __init__(self, bases: Bases) -> None:
        self._words = _word_codes(bases)
        self._wide_words = self._words.astype(np.intp)  # Spares each sweep the conversion.
        self._unknown = np.flatnonzero(bases == UNKNOWN)
        known = np.flatnonzero(bases != UNKNOWN)
        words = self._words[known]
        self._places = known[words.argsort(kind="stable")]
        self._counts = np.bincount(words, minlength=4**_WORD_LENGTH)
        self._ends = self._counts.cumsum()

    def matches(self, losses: Floats, allowed: float) -> tuple[Indices, Losses]:
        """Where the matrix (places x ACGT) loses no more than is allowed, and what it loses."""
        parts = list(_parts(losses))
        words = np.flatnonzero(parts[0][1] <= allowed)
        if self._counts[words].sum() > _MOST_VISITED * len(self._words):
            starts, lost = self._sweep(parts, allowed)
        else:
            starts, lost = self._visit(words, parts, allowed)
        next_unknown = self._unknown[self._unknown.searchsorted(starts)]
        is_whole = (starts >= 0) & (starts + len(losses) <= next_unknown)
        return starts[is_whole], lost[is_whole]

    def _visit(self, words: Indices, parts: list[Part], allowed: float) -> tuple[Indices, Losses]:
        """Score only the places that have one of these words in the first part."""
        (offset, table), *others = parts
        counts = self._counts[words]
        shifts = (self._ends[words] - counts.cumsum()).repeat(counts)
        starts = self._places.take(shifts + np.arange(len(shifts))) - offset
        lost = table[words].repeat(counts)
        for offset, table in others:
            lost += table.take(self._words.take(starts + offset, mode="clip"))
            kept = np.flatnonzero(lost <= allowed)
            starts, lost = starts[kept], lost[kept]
        return starts, lost

    def _sweep(self, parts: list[Part], allowed: float) -> tuple[Indices, Losses]:
        """Score every place in order, for a long matrix of which no part rules out much."""
        lost = np.zeros(len(self._words), np.float32)
        for offset, table in parts:
            words = self._wide_words[offset:]
            lost[: len(words)] += table.take(words, mode="wrap")
        starts = np.flatnonzero(lost <= allowed)
        return starts, lost[starts]


def _word_codes(bases: Bases) -> NDArray[np.uint16]:
    """The word at each place. An unknown base reads as A, so matches are checked for them last."""
    digits = np.pad(bases % UNKNOWN, (0, _WORD_LENGTH))
    codes = np.zeros(len(bases), np.uint16)
    for offset in range(_WORD_LENGTH):
        codes = codes * 4 + digits[offset : offset + len(bases)]
    return codes


def _parts(losses: Floats) -> Iterator[Part]:
    """The matrix in word-long parts, the most telling first."""
    left = np.zeros((max(len(losses), _WORD_LENGTH), 4), np.float32)
    left[: len(losses)] = losses
    while True:
        offset = int(np.convolve(left.sum(axis=1), np.ones(_WORD_LENGTH), "valid").argmax())
        part = left[offset : offset + _WORD_LENGTH]
        yield offset, _word_losses(part)
        part[:] = 0  # Parts may overlap, and each place counts once.
        if not left.any():
            return


def _word_losses(part: Losses) -> Losses:
    table = part[-1].copy()
    for row in part[-2::-1]:
        table = np.add.outer(row, table).ravel()
    return table
