"""An experiment as rows to store."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from modstore.errors import UsageError, unknown
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.formats.files import InputFile
from modstore.ingest.experiment import Experiment, build_experiment, group_means
from modstore.ingest.inputs import Content
from modstore.model import Floats
from modstore.notices import count, examples, inform, notify, once_successful, span_text

Points = Counter[tuple[str, float]]  # The number of samples at each condition and time, in order.


@dataclass(frozen=True)
class ExpressionOptions:
    design: DesignOptions
    scale: str | None
    reference: str | None

    def record(self) -> dict[str, object]:
        """The options that were given, as the store keeps them."""
        given = {
            "samples_sha256": self.design.sheet and self.design.sheet.sha256,
            "time": self.design.time,
            "condition": self.design.conditions,
            "subject": self.design.subject,
            "batch": self.design.batch,
            "scale": self.scale,
            "reference": self.reference,
        }
        return {key: value for key, value in given.items() if value}


@once_successful()
def expression_content(file: InputFile, name: str, options: ExpressionOptions) -> Content:
    measurements = read_expression(file, options.design)
    inform(f"{file.label} is read as {measurements.layout}.")
    experiment = build_experiment(file, measurements, name, options.scale)
    samples = experiment.design.samples
    points = Counter((sample.condition, sample.time) for sample in samples)
    dataset = {
        "n_genes": len(experiment.genes),
        "scale": experiment.scale,
        "scale_is_guess": options.scale is None,
        "time_unit": experiment.design.time_unit,
        "reference": _checked_reference(options.reference or "first", points),
    }
    factors = experiment.size_factors
    sample_columns = {
        "position": np.arange(len(samples)) + 1,
        "point": np.repeat(np.arange(len(points)) + 1, list(points.values())),
        "sample": [sample.name for sample in samples],
        "size_factor": pa.nulls(len(samples)) if factors is None else factors,
    }
    tables = {
        "datasets": pa.Table.from_pylist([dataset]),
        "points": _point_rows(points),
        "samples": pa.table(sample_columns),
        "genes": _gene_rows(experiment, points),
    }
    if experiment.left_out:
        genes = [names.tolist() for names in experiment.left_out.values()]
        tables["left_out"] = pa.table({"reason": list(experiment.left_out), "genes": genes})
    return Content(tables, _describe(experiment, points))


def _checked_reference(reference: str, points: Points) -> str:
    if reference in ("first", "zero"):
        return reference
    conditions = list(dict.fromkeys(condition for condition, _ in points))
    if reference not in conditions:
        raise unknown("reference", reference, ["first", "zero", *conditions])
    unmatched = [point for point in points if (reference, point[1]) not in points]
    if len(unmatched) == sum(condition != reference for condition, _ in points):
        raise UsageError(f"No other condition shares a time with the reference {reference!r}.")
    if unmatched:
        places = examples(f"{condition} at {time:g}" for condition, time in unmatched)
        notify(f"{reference!r} lacks some times, so there is no fold change for {places}.")
    return reference


def _point_rows(points: Points) -> pa.Table:
    conditions, times = zip(*points, strict=True)
    return pa.table(
        {
            "point": np.arange(len(points)) + 1,
            "condition": conditions,
            "time": times,
            "first_point": [bisect_left(conditions, condition) + 1 for condition in conditions],
            "last_point": [bisect_right(conditions, condition) for condition in conditions],
        }
    )


def _gene_rows(experiment: Experiment, points: Points) -> pa.Table:
    genes, values = experiment.genes.tolist(), experiment.values
    if len(points) == values.shape[1]:
        return pa.table({"gene": genes, "profile": _as_lists(values)})
    sizes = list(points.values())
    starts = np.cumsum([0, *sizes])[:-1]
    if len(set(sizes)) == 1:  # The usual design, which has a quicker sum.
        means = (values.reshape(-1, sizes[0]) @ np.ones(sizes[0])).reshape(len(values), -1)
    else:
        means = np.add.reduceat(values, starts, axis=1)
    means /= sizes
    has_gaps = np.isnan(means).any(axis=1)
    means[has_gaps] = group_means(values[has_gaps].T, starts).T
    return pa.table({"gene": genes, "profile": _as_lists(means), "replicates": _as_lists(values)})


def _as_lists(values: Floats) -> pa.Array:
    offsets = np.arange(len(values) + 1) * values.shape[1]
    return pa.LargeListArray.from_arrays(
        offsets, pa.array(values.ravel(), from_pandas=bool(np.isnan(values.sum())))
    )


def _describe(experiment: Experiment, points: Points) -> str:
    conditions, times = map(set, zip(*points, strict=True))
    n_samples = len({sample.name for sample in experiment.design.samples})
    parts = [
        f"{count(len(experiment.genes), 'gene')} in {count(n_samples, 'sample')}: "
        f"{count(len(conditions), 'condition')}, {count(len(times), 'time')} "
        f"from {span_text(min(times), max(times), experiment.design.time_unit)}"
    ]
    if (most := max(points.values())) > 1:
        parts[0] += f", up to {most} replicates"
    if n_missing := int(np.isnan(experiment.values).sum()):
        parts.append(f"{count(n_missing, 'value')} missing")
    parts += [
        f"{count(len(genes), 'gene')} left out ({reason})"
        for reason, genes in experiment.left_out.items()
    ]
    return "; ".join([*parts, f"values are {experiment.scale_note}"])
