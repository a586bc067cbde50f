"""A module's genes as changes over time, each condition counting from its own start."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course, Floats, Indices, Mask, Profiles
from modstore.statistics.means import mean_present


@dataclass(frozen=True)
class Part:
    """The members with one sign and lag, by their places, and when they have the pattern."""

    sign: int
    lag: int
    rows: Indices
    time_start: float
    time_end: float

    @property
    def name(self) -> str:
        words = ["opposite" if self.sign < 0 else "", f"lag {self.lag}" if self.lag else ""]
        return ", ".join(filter(None, words))

    def spans(self, times: Floats) -> Mask:
        return (times >= self.time_start) & (times <= self.time_end)


@dataclass(frozen=True)
class Shape:
    """`courses` has the changes of `genes`, and `means` those of the first of `parts`."""

    module: Row
    genes: list[Row]
    courses: list[Course]
    parts: list[Part]
    means: list[Floats]
    strongest: list[int]  # The module's own conditions, by falling size of its response.

    @property
    def by_strength(self) -> Indices:
        """The places of the genes in the first part, from that which follows the mean furthest."""
        rows = self.parts[0].rows
        values = np.hstack([course.values[rows] for course in self.courses])
        along = np.nan_to_num(values) @ np.nan_to_num(np.concatenate(self.means))
        return rows[np.argsort(-along, kind="stable")]


class Changes:
    """Every gene's changes. Against a control arm, what both arms do would look flat."""

    def __init__(self, profiles: Profiles) -> None:
        own = replace(profiles, control=None)
        self._courses = [Course(c.condition, c.times, own.fold_changes(c)) for c in own.courses]
        self._row_of = {gene: row for row, gene in enumerate(profiles.genes)}

    def of(self, genes: Sequence[Row]) -> list[Course]:
        rows = np.array([self._row_of[gene["gene"]] for gene in genes], np.intp)
        return [course.only(rows) for course in self._courses]

    def shape(self, module: Row, genes: list[Row]) -> Shape:
        courses = self.of(genes)
        parts = _parts(module, genes, courses)
        means = [mean_present(course.values[parts[0].rows]) for course in courses]
        return Shape(module, genes, courses, parts, means, _strongest(module, courses, means))


def _parts(module: Row, genes: Sequence[Row], courses: Sequence[Course]) -> list[Part]:
    """Largest first. A mean over opposite or lagged genes would be the shape of none of them."""
    ways = np.array([(-gene["sign"], gene["lag"]) for gene in genes])
    if not (ways != (-1, 0)).any():
        return [Part(1, 0, np.arange(len(genes)), module["time_start"], module["time_end"])]
    times = next(course.times for course in courses if course.condition in module["conditions"])
    first, last = times.searchsorted([module["time_start"], module["time_end"]])
    last -= ways[:, 1].max()
    parts = []
    for back, lag in np.unique(ways, axis=0).tolist():
        rows = np.flatnonzero((ways == (back, lag)).all(axis=1))
        parts.append(Part(-back, lag, rows, times[first + lag], times[last + lag]))
    return sorted(parts, key=lambda part: -len(part.rows))


def _strongest(module: Row, courses: Sequence[Course], means: Sequence[Floats]) -> list[int]:
    own = [i for i, course in enumerate(courses) if course.condition in module["conditions"]]
    return sorted(own, key=lambda index: -np.nan_to_num(np.abs(means[index])).max())
