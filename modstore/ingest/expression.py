"""An expression table as rows to store."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

import numpy as np
import pyarrow as pa

from modstore.formats.expression import Measurements, read_expression
from modstore.formats.files import InputFile
from modstore.ingest.inputs import Content
from modstore.model import Design, Floats, Indices, Sample
from modstore.notices import count, examples, notify, span_text


def expression_content(file: InputFile, name: str) -> Content:
    measurements = read_expression(file)
    design, order = _sorted_design(measurements.design, name)
    points, point_of = _points(design)
    if len(points) == len({condition for condition, _ in points}):
        problem = "there is only one time point, so nothing moves over time"
        raise file.error(problem, "Give a time series.", 1)
    genes, values = _one_row_a_gene(measurements, order)
    is_measured = ~np.isnan(values).all(axis=1)
    if not is_measured.any():
        raise file.error("every value is missing", "Export the table again.", 2)
    empty, genes, values = genes[~is_measured], genes[is_measured], values[is_measured]
    tables = {
        "datasets": pa.table(
            {
                "n_genes": [len(genes)],
                "scale": ["log2"],
                "time_unit": pa.array([design.time_unit], pa.string()),
                "reference": ["first"],
            }
        ),
        "points": _point_rows(points),
        "samples": pa.table(
            {
                "position": np.arange(len(point_of)) + 1,
                "point": point_of + 1,
                "sample": [sample.name for sample in design.samples],
            }
        ),
        "genes": _gene_rows(genes.tolist(), values, point_of),
    }
    if len(empty):
        tables["left_out"] = pa.table({"reason": ["no values"], "genes": [empty.tolist()]})
    return Content(tables, _describe(len(genes), design, points, values))


def _sorted_design(design: Design, name: str) -> tuple[Design, list[int]]:
    """Name a lone unnamed condition, and sort samples so that column order cannot matter."""
    samples = [replace(sample, condition=sample.condition or name) for sample in design.samples]
    order = sorted(range(len(samples)), key=samples.__getitem__)
    return replace(design, samples=tuple(samples[index] for index in order)), order


def _points(design: Design) -> tuple[list[tuple[str, float]], Indices]:
    """The distinct conditions and times, and the one that each sample belongs to."""

    def place(sample: Sample) -> tuple[str, float]:
        return sample.condition, sample.time

    index = {
        point: number for number, point in enumerate(dict.fromkeys(map(place, design.samples)))
    }
    return list(index), np.array([index[place(sample)] for sample in design.samples])


def _point_rows(points: list[tuple[str, float]]) -> pa.Table:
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


def _one_row_a_gene(measurements: Measurements, order: list[int]) -> tuple[np.ndarray, Floats]:
    """Sort genes by name, and average the log values of rows that share one."""
    names = np.array(measurements.genes, dtype=object)
    rows = np.argsort(names, kind="stable")
    names, values = names[rows], measurements.values[np.ix_(rows, np.array(order))]
    starts = np.flatnonzero(np.r_[True, names[1:] != names[:-1]])
    if len(starts) == len(names):
        return names, values
    repeated = names[starts[np.diff(starts, append=len(names)) > 1]]
    notify(f"Averaged the rows of {count(len(repeated), 'repeated gene')}: {examples(repeated)}.")
    return names[starts], _group_means(values, starts, axis=0)


def _group_means(values: Floats, starts: Indices, axis: int) -> Floats:
    """Means of runs of rows or columns over the values present; NaN where there are none."""
    is_present = ~np.isnan(values)
    sums = np.add.reduceat(np.where(is_present, values, 0), starts, axis=axis)
    with np.errstate(invalid="ignore"):
        return sums / np.add.reduceat(is_present, starts, axis=axis, dtype=np.int32)


def _gene_rows(genes: list[str], values: Floats, point_of: Indices) -> pa.Table:
    starts = np.flatnonzero(np.diff(point_of, prepend=-1))
    if len(starts) == len(point_of):
        return pa.table({"gene": genes, "profile": _as_lists(values)})
    means = _group_means(values, starts, axis=1)
    return pa.table({"gene": genes, "profile": _as_lists(means), "replicates": _as_lists(values)})


def _as_lists(values: Floats) -> pa.Array:
    offsets = np.arange(len(values) + 1) * values.shape[1]
    return pa.LargeListArray.from_arrays(offsets, pa.array(values.ravel(), from_pandas=True))


def _describe(n_genes: int, design: Design, points: list[tuple[str, float]], values: Floats) -> str:
    times = [time for _, time in points]
    n_conditions = len({condition for condition, _ in points})
    n_samples = len({sample.name for sample in design.samples})
    span = span_text(min(times), max(times), design.time_unit)
    description = (
        f"{count(n_genes, 'gene')} in {count(n_samples, 'sample')}: "
        f"{count(n_conditions, 'condition')}, {count(len(set(times)), 'time')} from {span}"
    )
    n_missing = int(np.isnan(values).sum())
    return description + (f"; {count(n_missing, 'value')} missing" if n_missing else "")
