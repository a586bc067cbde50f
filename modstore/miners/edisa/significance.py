"""Where no gene could be tested, a module must beat the decoys."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np
from scipy import sparse

from modstore.miners.edisa.cube import Cube
from modstore.miners.edisa.frames import Candidate
from modstore.miners.edisa.parameters import PAPERS_SAMPLES, Parameters
from modstore.miners.edisa.search import search
from modstore.miners.filters import most_varying
from modstore.miners.overlap import incidence
from modstore.model import Course, Floats
from modstore.notices import progress
from modstore.statistics.decoys import Decoys, log_p_against_decoys

ALPHA = 0.01
_N_COPIES = 10


class DecoySource:
    """Decoys go through the gene filter too, since it favours whatever a noisy array touches."""

    def __init__(self, courses: Sequence[Course], n_kept: int, random: np.random.Generator) -> None:
        self._makers = [(course, Decoys(course.values)) for course in courses]
        self._n_kept, self.random = n_kept, random

    def draw(self) -> list[Course]:
        decoys = [replace(course, values=maker.draw(self.random)) for course, maker in self._makers]
        genes = most_varying(decoys, self._n_kept)
        return [course.only(genes) for course in decoys]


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
        fewest = (
            np.maximum(self._counts - 4 * np.sqrt(self._counts), 0) * _N_COPIES / self._n_copies
        )
        self._is_open &= log_p_against_decoys(self._sizes, fewest, _N_COPIES) < log_cut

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


def count_decoys(
    real: DecoyCounter, source: DecoySource, parameters: Parameters, keep_all: bool
) -> float:
    """Fill the counter. Return the log of the factor by which its p-values must be raised."""
    decoys = source.draw()
    chance = DecoyCounter(decoys, search(decoys, parameters, source.random, "EDISA's decoys"))
    # Each sample is refined under two definitions. Few samples find much the same as many.
    log_samples = log(2 * max(parameters.samples, PAPERS_SAMPLES))
    for _ in progress(range(_N_COPIES), "EDISA: testing"):
        decoys = source.draw()
        for counter in (real, chance):
            counter.add_copy(decoys, parameters.tau_g)
        chance.close_hopeless(-log_samples)
        if not keep_all:
            real.close_hopeless(log(ALPHA) - log_samples)
    # A module's mean is fitted to its genes, which flatters its p-value. The best module mined
    # from decoys shows by how much, if that is more than the number of samples accounts for.
    return max(log_samples, -float(chance.log_p().min(initial=0)))
