"""Known motifs: scanning promoters for them, and naming the words that are like them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from modstore.dna import IUPAC
from modstore.model import Floats, Indices
from modstore.motifs.scanner import Scanner
from modstore.motifs.sequences import LETTERS, Promoters
from modstore.notices import progress

P_VALUE = 1e-4
_PSEUDOCOUNTS = 0.8
_MIN_LIKENESS = 0.8
_BASES_AT_ONCE = 1_000_000  # More outgrow the processor's cache; fewer repeat each matrix's setup.
_TOLERANCE = 1e-3  # The scanner adds in single precision.
_STEP = 0.002  # Of the scores whose chances are added up.
_LONGEST_WORD = 32


@dataclass(frozen=True)
class KnownMotif:
    """`counts` is places x ACGT. A consensus has 1 for each base that its letter allows."""

    counts: Floats
    is_consensus: bool

    @cached_property
    def shares(self) -> Floats:
        return self.counts / self.counts.sum(axis=1, keepdims=True)

    @property
    def consensus(self) -> str:
        is_allowed = self.shares >= self.shares.max(axis=1, keepdims=True) / 2.5
        return "".join(IUPAC[bits] for bits in is_allowed @ (1, 2, 4, 8))

    def scores(self, background: Floats) -> Floats:
        if self.is_consensus:
            return (self.counts > 0).astype(float)
        counts = self.counts + _PSEUDOCOUNTS * background
        return np.log2(counts / counts.sum(axis=1, keepdims=True) / background)


def best_matches(
    sequences: Sequence[str], motifs: Sequence[KnownMotif], p_value: float = P_VALUE
) -> Iterator[tuple[Indices, Floats]]:
    """For each motif: the promoters that match on either strand, and the weight of each's best.

    A weight is the score, rescaled so that the motif's worst word has 0 and its best 1.
    """
    promoters = Promoters.of(sequences)
    counts = np.bincount(promoters.bases, minlength=len(LETTERS))[:4] + 1
    background = (counts + counts[::-1]) / (2 * counts.sum())
    matrices = [_losses(motif, background, p_value) for motif in motifs]
    firsts = np.flatnonzero(np.diff(promoters.starts[:-1] // _BASES_AT_ONCE, prepend=-1))
    blocks = np.split(np.arange(len(promoters)), firsts)[1:]
    found = [[(np.empty(0, np.intp), np.empty(0))] for _ in motifs]
    for block in progress(blocks, "Scanning promoters"):
        part = promoters.only(block)
        scanner = Scanner(part.bases)
        for results, (losses, allowed) in zip(found, matrices, strict=True):
            least = np.full(len(part), np.inf)
            for strand in (losses, losses[::-1, ::-1]):
                places, lost = scanner.matches(strand, allowed)
                np.minimum.at(least, part.owners[places], lost.astype(float))
            rows = np.flatnonzero(np.isfinite(least))
            weights = 1 - least[rows] / (losses.max(axis=1).sum() or 1)
            results.append((block[rows], weights.round(5).clip(1e-5, 1)))
    for results in found:
        yield np.concatenate([x for x, _ in results]), np.concatenate([x for _, x in results])
        results.clear()


def _losses(motif: KnownMotif, background: Floats, p_value: float) -> tuple[Floats, float]:
    """How far each base falls short of its place's best, and how far a match may in all."""
    scores = motif.scores(background)
    best = scores.max(axis=1, keepdims=True)
    # A matrix too short to reach the p-value still matches its best word.
    least = np.inf if motif.is_consensus else threshold(scores, background, p_value)
    return best - scores, max(float(best.sum()) - least, 0) + _TOLERANCE


def threshold(scores: Floats, background: Floats, p_value: float) -> float:
    """The least score that a random word reaches with at most this chance, or infinity."""
    losses = np.rint((scores.max(axis=1, keepdims=True) - scores) / _STEP).astype(int)
    chances = np.ones(1)  # Of falling short of the best score by each number of steps.
    for row in losses:
        wider = np.zeros(len(chances) + row.max())
        for loss, share in zip(row, background, strict=True):
            wider[loss : loss + len(chances)] += share * chances
        chances = wider
    allowed = np.flatnonzero((np.cumsum(chances) <= p_value * (1 + 1e-9)) & (chances > 0))
    if not len(allowed):
        return np.inf
    # Rounding moves a word's score by about this much.
    return float(scores.max(axis=1).sum() - (allowed[-1] + len(scores) ** 0.5 / 2) * _STEP)


class Library:
    """Known motifs end to end, so that a word is set beside all of them in one pass."""

    def __init__(self, motifs: Sequence[KnownMotif]) -> None:
        gap = np.zeros((_LONGEST_WORD, 4))
        centred = [motif.shares - 0.25 for motif in motifs]
        parts = [np.vstack([gap, each / (np.linalg.norm(each) or 1)]) for each in centred]
        self._columns = np.vstack([*parts, gap])
        self._starts = np.cumsum([0, *map(len, parts)])[:-1]

    def like(self, word: str) -> list[int]:
        """The motifs whose cosine with the word is high at some offset and strand, best first."""
        if not len(self._starts):
            return []
        own = np.array([[(x == base) - 0.25 * (x != "n") for base in "ACGT"] for x in word])
        windows = np.lib.stride_tricks.sliding_window_view(self._columns, own.shape)[:, 0]
        cosines = np.maximum(*(np.einsum("wij,ij->w", windows, x) for x in (own, own[::-1, ::-1])))
        best = np.maximum.reduceat(cosines, self._starts) / np.linalg.norm(own)
        return [
            i
            for i in np.argsort(-best.round(6), kind="stable").tolist()
            if best[i] >= _MIN_LIKENESS
        ]
