"""What the page of one module shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course, Floats, Indices, Mask, Profiles
from modstore.report.options import Caps
from modstore.report.questions import Questions
from modstore.report.regulation import Regulation, gather_regulation
from modstore.report.terms import folded_terms
from modstore.statistics.means import mean_present

_TERMS_A_NAMESPACE = 40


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
        return ", ".join(["opposite"] * (self.sign < 0) + [f"lag {self.lag}"] * bool(self.lag))

    def spans(self, times: Floats) -> Mask:
        return (times >= self.time_start) & (times <= self.time_end)


@dataclass(frozen=True)
class Section:
    """`courses` has the fold changes of `genes`, and `means` those of the first of `parts`."""

    module: Row
    genes: list[Row]
    courses: list[Course]
    parts: list[Part]
    means: list[Floats]
    strongest: list[int]  # The module's own conditions, by falling size of its response.
    terms: list[Row]
    regulators: list[Row]
    motifs: list[Row]
    regulation: Sequence[Regulation] = ()


def gather_sections(
    questions: Questions, dataset: Row, profiles: Profiles, modules: Sequence[Row], caps: Caps
) -> list[Section]:
    ids = [module["module_id"] for module in modules]
    if not ids:
        return []
    genes = questions.by_module("Members", "catalog/members", module_ids=ids)
    limit = min(max(_TERMS_A_NAMESPACE, caps.terms), 10_000)
    terms = questions.by_module("Terms", "report/terms", module_ids=ids, limit=limit)
    regulators = questions.by_module(
        "Regulators", "catalog/top_regulators", module_ids=ids, limit=caps.regulators
    )
    motifs = {}
    if "promoters" in dataset["kinds"]:
        motifs = questions.by_module("Motifs", "catalog/motifs", module_ids=ids, limit=caps.motifs)
    changes = [Course(c.condition, c.times, profiles.fold_changes(c)) for c in profiles.courses]
    row_of = {gene: row for row, gene in enumerate(profiles.genes)}
    sections = []
    for key, module in zip(ids, modules, strict=True):
        rows = np.array([row_of[gene["gene"]] for gene in genes[key]])
        courses = [course.only(rows) for course in changes]
        parts = _parts(module, genes[key], courses)
        means = [mean_present(course.values[parts[0].rows]) for course in courses]
        order = _strongest(module, courses, means)
        found = folded_terms(terms[key])
        sections.append(
            Section(
                module,
                genes[key],
                courses,
                parts,
                means,
                order,
                found,
                regulators[key],
                motifs.get(key, []),
            )
        )
    wanted = [
        (s.module, s.genes, [s.courses[i] for i in s.strongest[: caps.conditions]])
        for s in sections
    ]
    regulation = gather_regulation(questions, dataset, profiles, wanted)
    return [replace(s, regulation=each) for s, each in zip(sections, regulation, strict=True)]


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
    return sorted(own, key=lambda index: -np.nansum(np.abs(means[index])) / len(means[index]))
