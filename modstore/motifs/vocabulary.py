"""Every word and spaced dyad that is tested. A pattern and its reverse complement are one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from modstore.dna import reverse_complement
from modstore.motifs.sequences import LETTERS, PADDING, Bases

Codes = NDArray[np.int32]

_WORD_LENGTHS, _HALF, _GAPS = (5, 6, 7, 8), 3, range(1, 21)
_BASE = len(LETTERS)


@dataclass(frozen=True)
class Shape:
    """Patterns of `n_bases`, split by a `gap`. They take the columns from `first` on."""

    n_bases: int
    gap: int
    first: int

    @property
    def length(self) -> int:
        return self.n_bases + self.gap

    @property
    def stop(self) -> int:
        """Its last column takes whatever has an unknown base."""
        return self.first + len(_numbering(self.n_bases)[1]) + 1

    def spell(self, column: int) -> str:
        """On the strand with more A and G, as motifs are mostly written."""
        code = _numbering(self.n_bases)[1][column - self.first]
        word = "".join(LETTERS[digit] for digit in np.unravel_index(code, [_BASE] * self.n_bases))
        word = word[:_HALF] + "n" * self.gap + word[_HALF:]
        strands = word, reverse_complement(word)
        return min(strands, key=lambda text: (-text.count("A") - text.count("G"), text))


@cache
def shapes() -> list[Shape]:
    found: list[Shape] = []
    for n_bases, gap in [(n, 0) for n in _WORD_LENGTHS] + [(2 * _HALF, gap) for gap in _GAPS]:
        found.append(Shape(n_bases, gap, found[-1].stop if found else 0))
    return found


def shape_of(column: int) -> Shape:
    return next(shape for shape in shapes() if column < shape.stop)


@cache
def _numbering(n_bases: int) -> tuple[Codes, Codes]:
    """The column of each code in base 5, and a code of each column."""
    digits = np.indices([4] * n_bases).reshape(n_bases, -1)
    powers = _BASE ** np.arange(n_bases - 1, -1, -1)
    forward, backward = powers @ digits, powers @ (3 - digits[::-1])
    codes, places = np.unique(np.minimum(forward, backward), return_inverse=True)
    columns = np.full(_BASE**n_bases, len(codes), np.int32)
    columns[forward] = places
    return columns, codes.astype(np.int32)


def patterns_at(bases: Bases, wanted: list[Shape]) -> Iterator[tuple[Shape, Codes]]:
    """For each shape, the pattern at each place before the last padding, from its `first`."""
    n_places, codes = len(bases) - PADDING, {1: bases.astype(np.int32)}
    for length in range(2, max(_WORD_LENGTHS) + 1):
        codes[length] = codes[length - 1][:-1] * _BASE + codes[1][length - 1 :]
    left = codes[_HALF][:n_places] * _BASE**_HALF
    for shape in wanted:
        code = (
            left + codes[_HALF][_HALF + shape.gap :][:n_places]
            if shape.gap
            else codes[shape.n_bases][:n_places]
        )
        yield shape, _numbering(shape.n_bases)[0].take(code)
