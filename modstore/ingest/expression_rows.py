"""An experiment as rows of the store's tables."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from modstore.db.arrays import as_lists
from modstore.ingest.experiment import Experiment
from modstore.ingest.reference import Reference
from modstore.statistics.means import column_group_means

Points = Counter[tuple[str, float]]  # The number of samples at each condition and time, in order.


def expression_tables(
    experiment: Experiment, reference: Reference, dataset: Mapping[str, object]
) -> dict[str, pa.Table]:
    points = Counter((sample.condition, sample.time) for sample in experiment.design.samples)
    sheet, combined = experiment.design.attributes, experiment.combined
    tables = {
        "datasets": pa.Table.from_pylist([dataset]),
        "points": _point_rows(points, reference),
        "samples": _sample_rows(experiment, points),
        "genes": _gene_rows(experiment, points),
        "left_out": pa.table(
            {
                "reason": list(experiment.left_out),
                "genes": [names.tolist() for names in experiment.left_out.values()],
            }
        ),
        "attributes": pa.table(
            {
                "attribute": list(sheet),
                "samples": [list(column) for column in sheet.values()],
                "cells": [list(column.values()) for column in sheet.values()],
            }
        ),
        "combined": pa.table(
            {
                "gene": list(combined),
                "n_rows": list(combined.values()),
                "how": pa.repeat(experiment.combined_how, len(combined)),
            }
        ),
    }
    return {name: rows for name, rows in tables.items() if len(rows)}


def _point_rows(points: Points, reference: Reference) -> pa.Table:
    conditions, times = zip(*points, strict=True)
    return pa.table(
        {
            "point": np.arange(len(points)) + 1,
            "condition": conditions,
            "time": times,
            "first_point": [bisect_left(conditions, condition) + 1 for condition in conditions],
            "last_point": [bisect_right(conditions, condition) for condition in conditions],
            "is_from_zero": [condition in reference.from_zero for condition in conditions],
        }
    )


def _sample_rows(experiment: Experiment, points: Points) -> pa.Table:
    samples, factors = experiment.design.samples, experiment.size_factors
    labels = {
        name: pa.array([getattr(sample, name) or None for sample in samples], pa.string())
        for name in ("subject", "batch", "excluded")
    }
    return pa.table(
        {
            "position": np.arange(len(samples)) + 1,
            "point": np.repeat(np.arange(len(points)) + 1, list(points.values())),
            "sample": [sample.name for sample in samples],
            "size_factor": pa.nulls(len(samples)) if factors is None else factors,
        }
        | labels
    )


def _gene_rows(experiment: Experiment, points: Points) -> pa.Table:
    genes, values = experiment.genes.tolist(), experiment.values
    if len(points) == values.shape[1]:
        return pa.table({"gene": genes, "profile": as_lists(values)})
    is_at = np.repeat(np.eye(len(points), dtype=bool), list(points.values()), axis=1)
    means = column_group_means(values, is_at)
    return pa.table({"gene": genes, "profile": as_lists(means), "replicates": as_lists(values)})
