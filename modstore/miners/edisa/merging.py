"""From refined samples to a set of maximal modules that do not repeat each other."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from modstore.miners.edisa.cube import Cube
from modstore.miners.edisa.frames import Candidate
from modstore.miners.edisa.parameters import Parameters
from modstore.miners.overlap import distinct
from modstore.model import Mask
from modstore.notices import progress

_MAX_OVERLAP = 0.75
_MODULES_AT_ONCE = 2000


def without_subsets(members: sparse.csr_array, conditions: Mask) -> Mask:
    """Which modules are inside no other, in genes and conditions. Of equals, the first stays."""
    sizes, n_conditions = np.diff(members.indptr), conditions.sum(axis=1)
    is_kept, first = np.ones(len(sizes), bool), conditions.argmax(axis=1)
    for condition in np.unique(first):
        # A module can only be inside one that has its first condition.
        inner, outer = np.flatnonzero(first == condition), np.flatnonzero(conditions[:, condition])
        shared = (members[inner] @ members[outer].T).tocoo()
        has_all = shared.data == sizes[inner[shared.row]]
        small, large = inner[shared.row[has_all]], outer[shared.col[has_all]]
        is_equal = (sizes[small] == sizes[large]) & (n_conditions[small] == n_conditions[large])
        is_inside = (conditions[small] <= conditions[large]).all(axis=1)
        is_kept[small[is_inside & (~is_equal | (large < small))]] = False
    return is_kept


def extended(
    cube: Cube, members: sparse.csr_array, conditions: Mask, parameters: Parameters
) -> list[Candidate]:
    """Add every gene, and then every condition, that fits a module's mean."""
    candidates = []
    for start in progress(range(0, len(conditions), _MODULES_AT_ONCE), "EDISA: extending"):
        part = slice(start, start + _MODULES_AT_ONCE)
        candidates += _extend(cube, members[part], conditions[part], parameters)
    return candidates


def _extend(
    cube: Cube, members: sparse.csr_array, conditions: Mask, parameters: Parameters
) -> list[Candidate]:
    members = cube.near(cube.references(members, conditions), conditions, parameters.tau_g)
    is_large = np.diff(members.indptr) >= parameters.min_genes
    members, conditions = members[is_large], conditions[is_large]
    candidates = _as_candidates(cube, members, conditions)
    if parameters.type == "single" or not candidates:
        return candidates
    references = cube.references(members, conditions)
    wider = conditions | (cube.mean_correlations(members, references) >= 1 - parameters.tau_c)
    grown = np.flatnonzero((wider != conditions).any(axis=1))
    # More conditions change each gene's mean distance, so the genes are chosen again.
    references = cube.references(members[grown], wider[grown])
    regrown = _as_candidates(
        cube, cube.near(references, wider[grown], parameters.tau_g), wider[grown]
    )
    for index, candidate in zip(grown, regrown, strict=True):
        if (
            len(candidate.genes) >= parameters.min_genes
            and candidate.n_cells >= candidates[index].n_cells
        ):
            candidates[index] = candidate
    return candidates


def _as_candidates(cube: Cube, members: sparse.csr_array, conditions: Mask) -> list[Candidate]:
    indices, offsets = np.array(cube.frame.conditions), members.indptr.tolist()
    genes = members.indices.astype(np.intp)
    return [
        Candidate(genes[start:end], indices[mask], cube.frame)
        for start, end, mask in zip(offsets, offsets[1:], conditions, strict=False)
    ]


def without_overlaps(candidates: Sequence[Candidate], n_genes: int) -> list[Candidate]:
    """Largest first, drop each module that shares more than 75% of its genes with a kept one."""
    ordered = sorted(candidates, key=lambda candidate: -candidate.n_cells)
    return [ordered[i] for i in distinct([c.genes for c in ordered], n_genes, _MAX_OVERLAP)]
