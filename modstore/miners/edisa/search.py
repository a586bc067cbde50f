"""The paper's procedure, from filtered genes to distinct modules."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from modstore.miners.edisa.cube import Cube
from modstore.miners.edisa.definition import settle
from modstore.miners.edisa.frames import Candidate, Frame, coherent_frames
from modstore.miners.edisa.merging import extended, without_overlaps, without_subsets
from modstore.miners.edisa.parameters import Parameters
from modstore.miners.edisa.sampling import SAMPLE_SIZE, draw_seeds, nearest_genes, refine
from modstore.model import Course, Indices
from modstore.notices import progress

_VALUES_AT_ONCE = 2_000_000


def search(
    courses: Sequence[Course], parameters: Parameters, random: np.random.Generator, label: str
) -> list[Candidate]:
    """Return modules that hold, and that overlap no more than the paper allows."""
    whole = Cube(courses, Frame(tuple(range(len(courses)))))
    conditions, seeds = draw_seeds(whole, parameters.n_samples(len(courses)), random)
    samples = nearest_genes(whole, conditions, seeds)
    candidates = []
    if parameters.type != "coherent":
        candidates += _search_cube(whole, samples, conditions, parameters, random, label)
    del whole
    frames = coherent_frames(courses) if parameters.type in ("all", "coherent") else []
    # Each sample goes to one of the coherent frames that have its seed's condition.
    has = np.array([np.isin(conditions, frame.conditions) for frame in frames], bool)
    lots = has * random.random(has.shape)
    for frame, lot in zip(frames, lots, strict=True):
        rows = np.flatnonzero((lot > 0) & (lot == lots.max(axis=0)))
        within = np.searchsorted(frame.conditions, conditions[rows])
        cube = Cube(courses, frame)
        candidates += _search_cube(
            cube, samples[rows], within, parameters, random, f"{label}, coherent"
        )
    n_genes = len(courses[0].values)
    # Settling is the costly step, so overlaps go first; but it can also make new ones.
    settled = settle(
        courses, without_overlaps(_of_type(candidates, parameters), n_genes), parameters
    )
    return without_overlaps(_of_type(settled, parameters), n_genes)


def _search_cube(
    cube: Cube,
    samples: Indices,
    conditions: Indices,
    parameters: Parameters,
    random: np.random.Generator,
    label: str,
) -> list[Candidate]:
    if not len(samples):
        return []
    step = max(_VALUES_AT_ONCE // (SAMPLE_SIZE * cube.grid.size), 1)
    batches = [
        refine(
            cube,
            samples[start : start + step],
            conditions[start : start + step],
            parameters,
            random,
        )
        for start in progress(range(0, len(samples), step), f"{label}: refining")
    ]
    members = sparse.vstack([genes for genes, _ in batches], format="csr")
    masks = np.concatenate([mask for _, mask in batches])
    is_kept = without_subsets(members, masks)
    return extended(cube, members[is_kept], masks[is_kept], parameters)


def _of_type(candidates: list[Candidate], parameters: Parameters) -> list[Candidate]:
    """Someone who asks for one of the types that span conditions wants no single responses."""
    if parameters.type in ("all", "single"):
        return candidates
    return [candidate for candidate in candidates if len(candidate.conditions) > 1]
