"""Gene sets as a sparse matrix, and dropping those that overlap a better one."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from modstore.model import Indices

_SETS_AT_ONCE = 700
_WORDS_AT_ONCE = 40_000
_COMMON_IN_PREFIX = 4


def incidence(sets: Sequence[Indices] | Indices, n_genes: int) -> sparse.csr_array:
    """A row for each set, with 1 in the columns of its genes."""
    offsets = np.cumsum([0, *map(len, sets)])
    genes = np.concatenate([np.empty(0, np.int32), *sets])
    return sparse.csr_array((np.ones(len(genes), np.float32), genes, offsets), (len(sets), n_genes))


def distinct(sets: Sequence[Indices], n_genes: int, most: float) -> list[int]:
    """In order, keep each set whose Jaccard overlap with every kept one is at most `most`.

    Genes must be sorted. Two sets that share nearly all their genes share some of their first
    few, so only pairs that do are compared in full.
    """
    sizes = np.array([len(genes) for genes in sets], int)
    n_shared = (most * sizes).astype(int) + 1  # The fewest that too large an overlap has.
    lengths = sizes - n_shared + _COMMON_IN_PREFIX
    prefixes = incidence([genes[:n] for genes, n in zip(sets, lengths, strict=True)], n_genes)
    words = _bit_sets(incidence(sets, n_genes))
    is_kept = np.ones(len(sets), bool)
    for start in range(0, len(sets), _SETS_AT_ONCE):
        rivals = np.flatnonzero(is_kept[: start + _SETS_AT_ONCE])
        pairs = (prefixes[start : start + _SETS_AT_ONCE] @ prefixes[rivals].T).tocoo()
        later, earlier = pairs.row + start, rivals[pairs.col]
        is_close = (pairs.data >= np.minimum(n_shared, _COMMON_IN_PREFIX)[later]) & (
            earlier < later
        )
        later, earlier = later[is_close], earlier[is_close]
        is_close = (sizes[earlier] >= n_shared[later]) & (sizes[later] >= n_shared[earlier])
        later, earlier = later[is_close], earlier[is_close]
        shared = _count_shared(words, later, earlier)
        is_close = shared > most * (sizes[later] + sizes[earlier] - shared)
        later, earlier = later[is_close], earlier[is_close]
        owners, firsts = np.unique(later, return_index=True)
        for owner, others in zip(owners, np.split(earlier, firsts[1:]), strict=False):
            is_kept[owner] = not is_kept[others].any()
    return np.flatnonzero(is_kept).tolist()


def _bit_sets(members: sparse.csr_array) -> np.ndarray:
    words = np.zeros((members.shape[0], -(-members.shape[1] // 64)), np.uint64)
    rows, genes = np.repeat(np.arange(len(words)), np.diff(members.indptr)), members.indices
    np.add.at(
        words.ravel(),
        rows * words.shape[1] + (genes >> 6),
        np.uint64(1) << (genes & 63).astype(np.uint64),
    )
    return words


def _count_shared(words: np.ndarray, first: Indices, second: Indices) -> Indices:
    shared, step = np.empty(len(first), np.intp), _WORDS_AT_ONCE // words.shape[1] + 1
    for start in range(0, len(first), step):
        part = slice(start, start + step)
        both = words.take(first[part], axis=0) & words.take(second[part], axis=0)
        shared[part] = np.bitwise_count(both).sum(axis=1, dtype=np.uint32)
    return shared
