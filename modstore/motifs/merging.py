"""From a set's significant words to its motifs, each with a logo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from modstore.dna import reverse_complement
from modstore.model import Floats, Indices
from modstore.motifs.sequences import LETTERS, UNKNOWN, Promoters
from modstore.motifs.vocabulary import patterns_at, shape_of, shapes

_FLANK = 2
_FREE = -1
_MIN_SHARE_MERGED = 0.2


@dataclass(eq=False)
class WordMotif:
    """The best word, the weaker ones that lie on the same sites, and the bases around it."""

    pattern: int
    word: str
    matrix: Floats
    others: list[str] = field(default_factory=list)


def merged_words(promoters: Promoters, fewest: Mapping[int, int]) -> list[WordMotif]:
    """`fewest` has the significant patterns, best first, each with the hits that it takes.

    A word starts a motif only if it still has those hits away from the sites of better words.
    """
    places_of, motifs = _occurrences(promoters, list(fewest)), list[WordMotif]()
    taken = np.full(len(promoters.bases), _FREE, np.int16)
    for pattern, needed in fewest.items():
        word, places = shape_of(pattern).spell(pattern), places_of[pattern]
        offsets = np.array([index for index, letter in enumerate(word) if letter != "n"])
        cells = places[:, None] + offsets
        owners = taken[cells].max(axis=1)
        is_free = owners == _FREE
        if variant_of := next((motif for motif in motifs if _is_variant(word, motif.word)), None):
            variant_of.others.append(word)
            taken[cells[is_free]] = motifs.index(variant_of)
        elif len(np.unique(promoters.owners[places[is_free]])) >= needed:
            taken[cells[is_free]] = len(motifs)
            motifs.append(WordMotif(pattern, word, _matrix(promoters, places, word)))
        elif (shares := np.bincount(owners[~is_free]) / len(places)).max() >= _MIN_SHARE_MERGED:
            motifs[shares.argmax()].others.append(word)
    return motifs


def _is_variant(word: str, better: str) -> bool:
    """Long words that differ in one base are one motif, though they never share a site."""
    return (
        len(word) == len(better) > 6
        and "n" not in word + better
        and any(
            sum(a != b for a, b in zip(word, strand, strict=True)) == 1
            for strand in (better, reverse_complement(better))
        )
    )


def _occurrences(promoters: Promoters, patterns: Sequence[int]) -> dict[int, Indices]:
    is_wanted = np.zeros(shapes()[-1].stop, bool)
    is_wanted[patterns] = True
    wanted, found = [s for s in shapes() if is_wanted[s.first : s.stop].any()], dict[int, Indices]()
    for shape, columns in patterns_at(promoters.bases, wanted):
        places = np.flatnonzero(is_wanted[shape.first :].take(columns))
        places = places[np.argsort(columns[places], kind="stable")]
        keys, firsts = np.unique(columns[places], return_index=True)
        found.update(zip((keys + shape.first).tolist(), np.split(places, firsts[1:]), strict=True))
    return found


def _matrix(promoters: Promoters, places: Indices, word: str) -> Floats:
    """The share of each base, at and beside the word's sites, read on the word's strand."""
    window = promoters.bases.take(
        places[:, None] + np.arange(-_FLANK, len(word) + _FLANK), mode="wrap"
    )
    spelled = [(_FLANK + index, LETTERS.index(x)) for index, x in enumerate(word) if x != "n"]
    is_forward = np.logical_and.reduce([window[:, index] == base for index, base in spelled])
    turned = np.where(window == UNKNOWN, UNKNOWN, 3 - window)[:, ::-1]
    window = np.where(is_forward[:, None], window, turned)
    counts = (window[..., None] == np.arange(4)).sum(axis=0) + 1e-9
    return counts / counts.sum(axis=1, keepdims=True)
