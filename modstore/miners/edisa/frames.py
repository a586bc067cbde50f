"""The parts of the data that are searched, each under one definition of a module."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from modstore.model import Course, Indices

# With 3 points, a correlation of 0.9 arises by chance 14% of the time.
MIN_POINTS = 4
_MAX_COHERENT_FRAMES = 12


@dataclass(frozen=True)
class Frame:
    """Conditions, by index. A coherent frame also has the times that they all share."""

    conditions: tuple[int, ...]
    times: tuple[float, ...] | None = None

    @property
    def is_coherent(self) -> bool:
        return self.times is not None


@dataclass(frozen=True)
class Candidate:
    """Genes and conditions, by index, and the frame in which they were found."""

    genes: Indices
    conditions: Indices
    frame: Frame

    @property
    def n_cells(self) -> int:
        return len(self.genes) * len(self.conditions)


def coherent_frames(courses: Sequence[Course]) -> list[Frame]:
    """A frame for each set of times that some pair of conditions shares, the largest first."""
    grids = [frozenset(course.times.tolist()) for course in courses]
    shared = {a & b for a, b in combinations(grids, 2) if len(a & b) >= MIN_POINTS}
    frames = [
        Frame(tuple(i for i, grid in enumerate(grids) if times <= grid), tuple(sorted(times)))
        for times in shared
    ]
    frames.sort(key=lambda frame: (-len(frame.conditions) * len(frame.times or ()), frame.times))
    return frames[:_MAX_COHERENT_FRAMES]


def frame_values(course: Course, frame: Frame) -> np.ndarray:
    if frame.times is None:
        return course.values
    return course.values[:, np.isin(course.times, frame.times)]
