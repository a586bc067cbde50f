"""What the page of one module shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course, Floats, Profiles
from modstore.report.options import Caps
from modstore.report.questions import Questions
from modstore.report.regulation import Regulation, gather_regulation
from modstore.report.terms import folded_terms

_TERMS_A_NAMESPACE = 40
_REGULATORS = 6


@dataclass(frozen=True)
class Section:
    """`courses` has the fold changes of `genes` in every condition."""

    module: Row
    genes: list[Row]
    courses: list[Course]
    means: list[Floats]
    strongest: list[int]  # The module's own conditions, by falling size of its response.
    terms: list[Row]
    regulators: list[Row]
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
        "Regulators", "catalog/top_regulators", module_ids=ids, limit=_REGULATORS
    )
    changes = [Course(c.condition, c.times, profiles.fold_changes(c)) for c in profiles.courses]
    row_of = {gene: row for row, gene in enumerate(profiles.genes)}
    sections = []
    for key, module in zip(ids, modules, strict=True):
        rows = np.array([row_of[gene["gene"]] for gene in genes[key]])
        courses = [course.only(rows) for course in changes]
        means = [_mean(course.values) for course in courses]
        order = _strongest(module, courses, means)
        found = folded_terms(terms[key])
        sections.append(Section(module, genes[key], courses, means, order, found, regulators[key]))
    wanted = [
        (s.module, s.genes, [s.courses[i] for i in s.strongest[: caps.conditions]])
        for s in sections
    ]
    regulation = gather_regulation(questions, dataset, profiles, wanted)
    return [replace(s, regulation=each) for s, each in zip(sections, regulation, strict=True)]


def _mean(values: Floats) -> Floats:
    n_present = (~np.isnan(values)).sum(axis=0)
    return np.nansum(values, axis=0) / np.where(n_present, n_present, np.nan)


def _strongest(module: Row, courses: Sequence[Course], means: Sequence[Floats]) -> list[int]:
    own = [i for i, course in enumerate(courses) if course.condition in module["conditions"]]
    return sorted(own, key=lambda index: -np.nansum(np.abs(means[index])) / len(means[index]))
