"""Choosing the genes that change."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np

from modstore.model import SIGNIFICANT, Course, Floats, Indices, Mask, Profiles
from modstore.statistics.evidence import Evidence
from modstore.statistics.gene_tests import TIME
from modstore.statistics.means import mean_present

NO_CHANGE = "no significant change"
REPLICATES_WOULD_HELP = "Tests against replicates can show a weaker response than decoys can."


def responding(evidence: Evidence) -> Mask:
    """The genes that change significantly, as measured or once hidden factors are allowed for."""
    return evidence.is_changing | evidence.placing.is_changing


def responding_by_condition(evidence: Evidence) -> dict[str, Mask]:
    """Where each of those changes: where it is significant alone, and where it varies the most."""
    courses, is_responding = evidence.model.layout.courses, responding(evidence)
    sizes = np.array([variances(evidence.placing.means[:, at]) for at in courses.values()])
    is_largest = sizes == sizes.max(axis=0)
    return {
        condition: is_responding
        & (is_largest[row] | (evidence.tests.adjusted((TIME, condition)) <= log(SIGNIFICANT)))
        for row, condition in enumerate(courses)
    }


def two_fold(profiles: Profiles, courses: Sequence[Course]) -> Indices:
    """The genes that differ two-fold from the reference at some time, under some condition.

    This serves --published, so a control arm counts only if the user named it.
    """
    if profiles.control_is_guess:
        profiles = replace(profiles, control=None)
    changes = [
        (np.abs(profiles.fold_changes(course)) >= 1 - 1e-9).any(axis=1)
        for course in courses
        if course.condition != profiles.control
    ]
    return np.flatnonzero(np.logical_or.reduce(changes))


def most_varying(courses: Sequence[Course], n_genes: int) -> Indices:
    """At most `n_genes` genes, with the largest variance under some condition, in their order."""
    largest = np.max([variances(course.values) for course in courses], axis=0)
    # In single precision, genes that tie still do so once the values are rescaled.
    shares = (largest / (largest.max(initial=0) or 1)).astype(np.float32)
    best = np.argsort(-shares, kind="stable")[:n_genes]
    return np.sort(best[largest[best] > 0])


def variances(values: Floats) -> Floats:
    """Each row's variance over the values present; 0 if it is flat."""
    means = mean_present(values, axis=1)
    result = mean_present((values - means[:, None]) ** 2, axis=1)
    # Averaging equal replicates can leave a flat gene uneven in its last digits.
    return np.where(result > 1e-24 * means**2, result, 0)
