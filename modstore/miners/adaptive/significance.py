"""Telling a response from chance: by the replicates' tests, or else against decoys."""

from collections.abc import Sequence
from functools import lru_cache
from math import log

import numpy as np

from modstore.miners.adaptive.responses import Responses
from modstore.model import Floats, Indices, Mask, Singles
from modstore.statistics.decoys import Decoys, log_p_against_decoys

_COPIES = 10
_CLOSEST_SHARE = 0.9  # So that a stray member or two cannot lower the bar.
# Noise alone gives the real genes a main direction up to this much stronger than their decoys'.
_MAX_TOP_VARIANCE_RATIO = 1.4
# Modules that stand apart miss some changing genes: the false discoveries, and the weakest.
_MAX_UNEXPLAINED = 0.5


class ReplicateTest:
    """The replicates have said which genes change, so no response needs a test of its own."""

    def __init__(self, responses: Responses, is_changing: Mask) -> None:
        self.responses, self.may_belong = responses, is_changing

    def has_structure(self, is_explained: Mask) -> bool:
        """Whether most of the changing genes are still unexplained."""
        return bool((~is_explained[self.may_belong].any(axis=1)).mean() > _MAX_UNEXPLAINED)


class DecoyTest:
    """The genes are dealt into two halves, so that one can test what the other has found."""

    def __init__(
        self, matrices: Sequence[Floats], unit: float, random: np.random.Generator
    ) -> None:
        self.responses = Responses.of(matrices, unit)
        self.may_belong = np.ones(len(matrices[0]), bool)
        self.halves = random.permutation(len(matrices[0])) % 2
        makers = [Decoys(matrix) for matrix in matrices]
        copies = [
            Responses.of([maker.draw(random) for maker in makers], unit) for _ in range(_COPIES)
        ]
        self._first_copy = copies[0]
        self._halves = [
            [_stacked(group, self.halves == half) for group in ([self.responses], copies)]
            for half in (0, 1)
        ]
        self._scales = lru_cache(maxsize=8)(self._scales_in)

    def _scales_in(self, half: int, conditions: tuple[bool, ...]) -> list[Singles]:
        """What turns the projections of real and of decoy genes into scores.

        Adding a typical gene's sum of squares keeps a flat gene from scoring high.
        """
        real, decoys = (
            np.array(conditions, np.float32) @ squares for _, squares in self._halves[half]
        )
        floor = np.median(real) + np.float32(1e-10)
        return [np.reciprocal(np.sqrt(squares + floor)) for squares in (real, decoys)]

    def log_p_in_half(self, direction: Singles, conditions: Mask, size: int, half: int) -> float:
        """Do the `size` best genes of one half follow a response more than decoys do?"""
        return _log_p(*self._scores(direction, conditions, half), size)

    def log_p_of_genes(self, direction: Singles, conditions: Mask, genes: Indices) -> float:
        """Do these genes follow a response more than decoys do?"""
        is_member = np.zeros(len(self.halves), bool)
        is_member[genes] = True
        real, decoys = zip(
            *(self._scores(direction, conditions, half) for half in (0, 1)), strict=True
        )
        members = np.concatenate([real[half][is_member[self.halves == half]] for half in (0, 1)])
        return _log_p(members, np.concatenate(decoys), round(_CLOSEST_SHARE * len(genes)))

    def _scores(self, direction: Singles, conditions: Mask, half: int) -> tuple[Singles, Singles]:
        (real, _), (decoys, _) = self._halves[half]
        real_scale, decoy_scale = self._scales(half, tuple(conditions))
        return direction @ real * real_scale, direction @ decoys * decoy_scale

    def has_structure(self, is_explained: Mask) -> bool:
        """Whether the unexplained genes x conditions share a direction that their decoys do not."""
        real, decoy = (
            _top_variance(r.without(is_explained).values)
            for r in (self.responses, self._first_copy)
        )
        return real > _MAX_TOP_VARIANCE_RATIO * decoy


Test = ReplicateTest | DecoyTest


def _log_p(real: Singles, decoys: Singles, size: int) -> float:
    """The bar is the score of the real gene ranked `size`, or half that, whichever shows more."""
    ranks = np.minimum([size, (size + 1) // 2], len(real))
    bars = np.partition(real, len(real) - ranks)[len(real) - ranks]
    n_decoys = [np.count_nonzero(decoys >= bar) for bar in bars]
    return min(float(log_p_against_decoys(ranks, n_decoys, _COPIES).min()) + log(len(ranks)), 0)


def _stacked(copies: Sequence[Responses], genes: Mask) -> tuple[Singles, Singles]:
    """Values and sums of squares, with genes as columns."""
    values = np.concatenate([copy.values[genes] for copy in copies]).T
    squares = np.concatenate([copy.squares[genes] for copy in copies]).T
    return np.ascontiguousarray(values), np.ascontiguousarray(squares)


def _top_variance(values: Singles) -> float:
    squares = np.einsum("gp,gp->g", values, values)
    capped = values / np.sqrt(squares + np.median(squares) + 1e-10)[:, None]
    return float(np.linalg.eigvalsh((capped.T @ capped).astype(float))[-1])
