"""The values that pass between layers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

# What changes can count from, besides a control arm.
FIRST, ZERO = "first", "zero"
SIGNIFICANT = 0.05  # The adjusted p-value up to which a gene, a term or a regulator counts.


@dataclass(frozen=True, order=True)
class Sample:
    """A column of an expression table, and its place in the experiment. "" means unknown."""

    condition: str
    time: float
    name: str
    subject: str = ""  # The person, animal or culture that was sampled repeatedly.
    batch: str = ""
    replicate: str = ""  # A label such as rep2, which the values may show to be a subject.
    library: str = ""  # Columns with the same are lanes of one library, and merge under this name.
    excluded: str = ""  # Why the sample is left out of the analysis.


@dataclass(frozen=True)
class Design:
    """The samples of an experiment. One that several conditions share is listed under each."""

    samples: tuple[Sample, ...]
    time_unit: str | None
    reading: str = ""  # Where the design came from, in one sentence.
    # The sample sheet, as a mapping from each heading to each sample's cell.
    attributes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Course:
    """One condition: log2 values of every gene (rows) at its rising times. NaN is missing."""

    condition: str
    times: Floats
    values: Floats
    is_from_zero: bool = False  # The values are changes already.

    def only(self, genes: Indices) -> "Course":
        return replace(self, values=self.values[genes])


@dataclass(frozen=True)
class Profiles:
    """What a miner is given. Genes and conditions are sorted, so input order cannot matter."""

    genes: tuple[str, ...]
    courses: tuple[Course, ...]
    control: str | None = None
    control_is_guess: bool = False

    def only(self, genes: Indices) -> "Profiles":
        names = tuple(self.genes[row] for row in genes.tolist())
        return replace(self, genes=names, courses=tuple(c.only(genes) for c in self.courses))

    def fold_changes(self, course: Course) -> Floats:
        """A course's values less the control arm's, or else less zero or each gene's first."""
        if self.control in (None, course.condition):
            if course.is_from_zero:
                return course.values
            first = np.isnan(course.values).argmin(axis=1)[:, None]
            return course.values - np.take_along_axis(course.values, first, axis=1)
        control = next(other for other in self.courses if other.condition == self.control)
        matching = control.times.searchsorted(course.times).clip(max=len(control.times) - 1)
        changes = course.values - control.values[:, matching]
        return np.where(control.times[matching] == course.times, changes, np.nan)


@dataclass(frozen=True)
class Module:
    """Genes that move together. `genes` indexes `Profiles.genes`; p-values are natural logs."""

    kind: str
    genes: Indices
    conditions: tuple[str, ...]
    time_start: float
    time_end: float
    log_p: float | None = None
    log_p_adjusted: float | None = None
    pattern: str | None = None
    label: str | None = None
    scores: Floats | None = None
    support: float | None = None
    gene_support: Floats | None = None
    signs: Indices | None = None  # -1 for a gene with the opposite pattern.
    lags: Indices | None = None  # By how many time points a gene's pattern is late.


@dataclass(frozen=True)
class LeftOut:
    """Genes that a step dropped, in one condition or (None) in all."""

    reason: str
    genes: Indices
    condition: str | None = None


@dataclass(frozen=True)
class Mined:
    """What a miner returns: modules, best first, and an account of how it got there."""

    modules: list[Module]
    account: str
    left_out: list[LeftOut] = field(default_factory=list)
