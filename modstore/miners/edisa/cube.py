"""A frame's series in single precision, laid out so that correlations are matrix products."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from modstore.miners.edisa.frames import MIN_POINTS, Frame, frame_values
from modstore.model import Course, Indices, Mask, Singles
from modstore.statistics.means import centred_rows

_TINY = np.float32(1e-12)
_CELLS_AT_ONCE = 2_000_000

_Gaps = tuple[Singles, Indices, Indices | slice]


class Cube:
    """Arrays are conditions x genes x times. What is missing, or past a grid's end, is 0.

    A flat or short series is all 0, so its correlation is 0 and its distance 1.
    """

    def __init__(self, courses: Sequence[Course], frame: Frame) -> None:
        blocks = [frame_values(courses[index], frame) for index in frame.conditions]
        self.frame, self.n_genes = frame, len(blocks[0])
        shape = (len(blocks), self.n_genes, max(block.shape[1] for block in blocks))
        self.unit, self.present = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self.grid = np.arange(shape[2]) < np.array([[block.shape[1]] for block in blocks])
        self.is_complete = np.array([not np.isnan(block).any() for block in blocks])
        lengths = np.array([self._fill(index, block) for index, block in enumerate(blocks)])
        self.lengths = (lengths / (lengths.max() or 1)).astype(np.float32)
        self._patterns: dict[int, _Gaps] = {}
        self.n_present = np.maximum(self.present.sum(axis=2), 1)

    def _fill(self, index: int, block: np.ndarray) -> np.ndarray:
        is_present = ~np.isnan(block)
        n_present, filled = is_present.sum(axis=1), np.where(is_present, block, 0)
        centred = np.where(is_present, centred_rows(block), 0)
        lengths = np.linalg.norm(centred, axis=1)
        lengths[(n_present < MIN_POINTS) | (lengths <= 1e-12 * np.abs(filled).max(axis=1))] = 0
        self.unit[index, :, : block.shape[1]] = (
            centred / np.where(lengths, lengths, np.inf)[:, None]
        )
        self.present[index, :, : block.shape[1]] = is_present
        return lengths

    def references(self, members: sparse.csr_array, conditions: Mask) -> Singles:
        """Each module's mean series, as conditions x modules x times, of length 1."""
        sums = np.stack(
            [members @ (u * n[:, None]) for u, n in zip(self.unit, self.lengths, strict=True)]
        )
        if self.frame.is_coherent:
            sums[:] = np.einsum("cmt,mc->mt", sums, conditions)
        return normalised(sums)

    def correlate(self, condition: int, references: Singles) -> Singles:
        """Each reference's correlation with every gene, over the points that the gene has."""
        products = references @ self.unit[condition].T
        if not self.is_complete[condition]:
            patterns, pattern_of, gapped = self._gap_patterns(condition)
            spreads = spread(references @ patterns, references**2 @ patterns, patterns.sum(axis=0))
            products[:, gapped] /= spreads.take(pattern_of[gapped], axis=1)
        return products

    def _gap_patterns(self, condition: int) -> _Gaps:
        """The distinct sets of points that genes have, as columns; each gene's; who has gaps."""
        if condition not in self._patterns:
            packed = np.packbits(self.present[condition] > 0, axis=1)
            keys = packed.view(f"S{packed.shape[1]}").ravel()
            _, firsts, pattern_of = np.unique(keys, return_index=True, return_inverse=True)
            gapped = np.flatnonzero(self.n_present[condition] < self.grid[condition].sum())
            # Picking columns out pays only if they are few.
            chosen = gapped if len(gapped) < self.n_genes / 8 else slice(None)
            self._patterns[condition] = self.present[condition, firsts].T, pattern_of, chosen
        return self._patterns[condition]

    def near(self, references: Singles, conditions: Mask, tau: float) -> sparse.csr_array:
        """For each module, the genes whose mean distance over its conditions is at most `tau`."""
        needed = (conditions.sum(axis=1) * (1 - tau)).astype(np.float32)
        # Modules with the same conditions go together, so that most chunks need just one product.
        order = np.lexsort((*conditions.T, needed))
        step = max(_CELLS_AT_ONCE // 8 // self.n_genes, 32)
        found = [np.empty(0, np.intp)]
        for start in range(0, len(order), step):
            modules = order[start : start + step]
            total = self._summed(references[:, modules], conditions[modules])
            found.append(np.flatnonzero(total >= needed[modules, None]) + start * self.n_genes)
        rows, genes = np.divmod(np.concatenate(found), self.n_genes)
        offsets = rows.searchsorted(np.arange(len(order) + 1))
        shape = (len(order), self.n_genes)
        return sparse.csr_array((np.ones(len(genes), np.float32), genes, offsets), shape)[
            order.argsort()
        ]

    def _summed(self, references: Singles, conditions: Mask) -> Singles:
        used = np.flatnonzero(conditions.any(axis=0))
        whole = used[self.is_complete[used]]
        stacked = references[whole] * conditions.T[whole, :, None]
        total = np.tensordot(stacked, self.unit[whole], axes=([0, 2], [0, 2]))
        for condition in used[~self.is_complete[used]]:
            rows = np.flatnonzero(conditions[:, condition])
            total[rows] += self.correlate(condition, references[condition, rows])
        return total

    def mean_correlations(self, members: sparse.csr_array, references: Singles) -> Singles:
        """Modules x conditions. A gene with gaps counts as if its points were typical ones."""
        gain = np.sqrt(self.grid.sum(axis=1, keepdims=True) / self.n_present).astype(np.float32)
        sums = np.stack([members @ (u * g[:, None]) for u, g in zip(self.unit, gain, strict=True)])
        return np.einsum("cmt,cmt->mc", sums, references) / np.diff(members.indptr)[:, None]


def normalised(series: Singles) -> Singles:
    return series / np.sqrt(np.einsum("...t,...t->...", series, series) + _TINY**2)[..., None]


def spread(sums: Singles, squares: Singles, n_points: Singles) -> Singles:
    """The length of a reference once it is centred on some of its points."""
    return np.sqrt(np.maximum(squares - sums**2 / np.maximum(n_points, 1), np.float32(1e-4)))
