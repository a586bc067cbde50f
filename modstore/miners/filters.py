"""Choosing the genes that change."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from modstore.model import Course, Floats, Indices, Profiles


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
    best = np.argsort(-(largest / (largest.max(initial=0) or 1)).astype(np.float32), kind="stable")[
        :n_genes
    ]
    return np.sort(best[largest[best] > 0])


def variances(values: Floats) -> Floats:
    """Each row's variance over the values present; 0 if it is flat."""
    n_present = np.maximum((~np.isnan(values)).sum(axis=1), 1)
    means = np.nansum(values, axis=1) / n_present
    result = np.nansum((values - means[:, None]) ** 2, axis=1) / n_present
    # Averaging equal replicates can leave a flat gene uneven in its last digits.
    return np.where(result > 1e-24 * means**2, result, 0)
