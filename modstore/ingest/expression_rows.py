"""An experiment as rows of the store's tables."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from modstore.db.arrays import as_lists
from modstore.ingest.experiment import Experiment
from modstore.statistics.layout import NOTHING, Layout
from modstore.statistics.means import column_group_means

Numbers = Mapping[tuple[str, float], int]  # The number of each condition and time, from 1.


def expression_tables(
    experiment: Experiment, layout: Layout, dataset: Mapping[str, object]
) -> dict[str, pa.Table]:
    listed = [(sample.condition, sample.time) for sample in experiment.design.samples]
    points = dict.fromkeys([*layout.points, *listed])  # Those with no sample left come last.
    numbers = {point: number for number, point in enumerate(points, start=1)}
    sheet, combined = experiment.design.attributes, experiment.combined
    tables = {
        "datasets": pa.Table.from_pylist([dataset]),
        "points": _point_rows(layout, numbers),
        "samples": _sample_rows(experiment, numbers),
        "genes": _gene_rows(experiment, layout),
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


def _point_rows(layout: Layout, numbers: Numbers) -> pa.Table:
    rows = [
        {"point": number, "condition": condition, "time": time}
        | {"first_point": 0, "last_point": 0, "reference_point": None}
        | {"is_from_zero": condition in layout.from_zero}
        for (condition, time), number in numbers.items()
    ]
    for row, (condition, _), reference in zip(rows, layout.points, layout.references, strict=False):
        course = layout.courses[condition] + 1
        row |= {"first_point": int(course[0]), "last_point": int(course[-1])}
        row["reference_point"] = None if reference == NOTHING else int(reference) + 1
    return pa.Table.from_pylist(rows)


def _sample_rows(experiment: Experiment, numbers: Numbers) -> pa.Table:
    samples, factors = experiment.design.samples, experiment.size_factors
    labels = {
        name: pa.array([getattr(sample, name) or None for sample in samples], pa.string())
        for name in ("subject", "batch", "excluded")
    }
    return pa.table(
        {
            "position": np.arange(len(samples)) + 1,
            "point": [numbers[sample.condition, sample.time] for sample in samples],
            "sample": [sample.name for sample in samples],
            "size_factor": pa.nulls(len(samples)) if factors is None else factors,
        }
        | labels
    )


def _gene_rows(experiment: Experiment, layout: Layout) -> pa.Table:
    genes, values = experiment.genes.tolist(), experiment.values
    used = layout.take(values, experiment.design.samples)
    if layout.blocks().size:
        from modstore.statistics.linear_model import LinearModel  # It imports scipy.

        means = LinearModel(layout).means(used)
    elif len(layout.points) == values.shape[1] == layout.is_at.sum():
        return pa.table({"gene": genes, "profile": as_lists(values)})
    else:
        means = column_group_means(used, layout.is_at)
    return pa.table({"gene": genes, "profile": as_lists(means), "replicates": as_lists(values)})
