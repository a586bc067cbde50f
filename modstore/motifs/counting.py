"""How many promoters of each gene set have each pattern, and how many would by chance.

Promoters are counted, not occurrences, so a pattern that overlaps itself or comes in a run is
no likelier to stand out than any other.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from modstore.model import Floats, Indices
from modstore.motifs.sequences import Promoters
from modstore.motifs.vocabulary import patterns_at, shapes

_BASES_AT_ONCE, _GENES_AT_ONCE = 130_000, 128
_GENES_A_KNOT, _MAX_KNOTS = 250, (4, 7, 3)  # For length, G or C, and the pair CG.


@dataclass(frozen=True)
class Counts:
    """Columns are the vocabulary's, and then the known motifs."""

    hits: NDArray[np.int32]  # Sets x columns.
    totals: NDArray[np.int32]  # Among all promoters.
    _traits: Floats
    _fit: Floats

    def expected(self, rows: Indices) -> Floats:
        """How many of these promoters would have each pattern, going by length and composition."""
        return self._traits[rows].sum(axis=0) @ self._fit


def count_patterns(
    promoters: Promoters, sites: sparse.csr_array, sets: Sequence[Indices]
) -> Counts:
    """`sites` says which promoters have each known motif. The rows of each set are sorted."""
    n_columns = shapes()[-1].stop + sites.shape[1]
    traits = _traits(promoters.composition())
    hits = np.zeros((len(sets), n_columns), np.int32)
    sums = np.zeros((traits.shape[1], n_columns))
    for start, stop in _blocks(promoters):
        has = _presence(promoters.only(range(start, stop)), sites[start:stop].toarray())
        sums += traits[start:stop].T.astype(np.float32) @ has.astype(np.float32)
        for counts, rows in zip(hits, sets, strict=True):
            low, high = rows.searchsorted([start, stop])
            if high > low:
                counts += has[rows[low:high] - start].sum(axis=0, dtype=np.uint8)
    fit = np.linalg.pinv(traits.T @ traits, rcond=1e-6, hermitian=True) @ sums
    return Counts(hits, sums[0].round().astype(np.int32), traits, fit)


def _blocks(promoters: Promoters) -> list[tuple[int, int]]:
    marks = promoters.starts[:-1] // _BASES_AT_ONCE + np.arange(len(promoters)) // _GENES_AT_ONCE
    starts = np.flatnonzero(np.diff(marks, prepend=-1)).tolist()
    return list(zip(starts, [*starts[1:], len(promoters)], strict=True))


def _presence(promoters: Promoters, sites: np.ndarray) -> NDArray[np.uint8]:
    n_words = shapes()[-1].stop
    has = np.zeros((len(promoters), n_words + sites.shape[1]), np.uint8)
    rows = promoters.owners.astype(np.intp) * has.shape[1]
    for shape, columns in patterns_at(promoters.bases, shapes()):
        has.ravel()[shape.first :][rows[: len(columns)] + columns] = 1
        has[:, shape.stop - 1] = 0
    has[:, n_words:] = sites > 0
    return has


def _traits(composition: Floats) -> Floats:
    """A constant, and a broken line in each measure. Knots crowd the ends, as modules may."""
    columns = [np.ones(len(composition))]
    for values, most in zip(composition.T, _MAX_KNOTS, strict=True):
        n_knots = int(np.clip(len(values) // _GENES_A_KNOT, 2, most))
        knots = np.unique(np.quantile(values, (1 - np.cos(np.linspace(0, np.pi, n_knots))) / 2))
        columns += [np.interp(values, knots, peak) for peak in np.eye(len(knots))[1:]]
    return np.column_stack(columns)
