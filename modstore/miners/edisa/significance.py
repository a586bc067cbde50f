"""The default's two demands: a module must beat the decoys, and add to the better modules."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from modstore.miners.edisa.cube import Cube
from modstore.miners.edisa.frames import Candidate
from modstore.miners.overlap import incidence
from modstore.model import Course, Floats
from modstore.statistics.decoys import log_p_against_decoys

N_COPIES = 10
_MIN_NEW_SHARE = 1 / 3


class DecoyCounter:
    """Counts the decoy genes that are as close to each module's mean as its own genes must be."""

    def __init__(self, courses: Sequence[Course], candidates: Sequence[Candidate]) -> None:
        self._sizes = np.array([len(candidate.genes) for candidate in candidates], int)
        self._counts, self._n_copies = np.zeros((2, len(candidates)), int)
        self._is_open = np.ones(len(candidates), bool)
        self._targets = {}
        for frame in dict.fromkeys(candidate.frame for candidate in candidates):
            rows = np.flatnonzero([candidate.frame == frame for candidate in candidates])
            cube = Cube(courses, frame)
            members, conditions = _as_matrices(cube, [candidates[row] for row in rows.tolist()])
            self._targets[frame] = rows, cube.references(members, conditions), conditions

    def add_copy(self, decoys: Sequence[Course], tau: float) -> None:
        for frame, (rows, references, conditions) in self._targets.items():
            if (is_open := self._is_open[rows]).any():
                near = Cube(decoys, frame).near(references[:, is_open], conditions[is_open], tau)
                self._counts[rows[is_open]] += np.diff(near.indptr)
        self._n_copies += self._is_open

    def close_hopeless(self, log_cut: float) -> None:
        """Stop counting for modules that would fail even if their count so far was bad luck."""
        fewest = np.maximum(self._counts - 4 * np.sqrt(self._counts), 0) * N_COPIES / self._n_copies
        self._is_open &= log_p_against_decoys(self._sizes, fewest, N_COPIES) < log_cut

    def log_p(self) -> Floats:
        return log_p_against_decoys(self._sizes, self._counts, self._n_copies)

    def log_p_of_part(self, index: int, share: float) -> float:
        """The p-value of a module, had it only this share of its genes."""
        n_genes = round(share * self._sizes[index])
        return log_p_against_decoys([n_genes], self._counts[index], self._n_copies[index])[0]


def _as_matrices(
    cube: Cube, candidates: Sequence[Candidate]
) -> tuple[sparse.csr_array, np.ndarray]:
    conditions = np.zeros((len(candidates), max(cube.frame.conditions) + 1), bool)
    for row, candidate in enumerate(candidates):
        conditions[row, candidate.conditions] = True
    members = incidence([candidate.genes for candidate in candidates], cube.n_genes)
    return members, conditions[:, cube.frame.conditions]


def adding_something(
    candidates: Sequence[Candidate], counter: DecoyCounter, variance: Floats, log_cut: float
) -> list[int]:
    """In order, keep the modules whose unexplained part is large, and significant by itself.

    `variance` is that of each gene (rows) in each condition.
    """
    unexplained, kept = variance.copy(), []
    for index in np.flatnonzero(counter.log_p() < log_cut).tolist():
        cells = np.ix_(candidates[index].genes, candidates[index].conditions)
        new_share = unexplained[cells].sum() / variance[cells].sum()
        if new_share >= _MIN_NEW_SHARE and counter.log_p_of_part(index, new_share) < log_cut:
            unexplained[cells] = 0
            kept.append(index)
    return kept
