"""A module's fold changes over time: one panel for each condition, on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course, Floats, Mask
from modstore.report.drawing import Scale, line_path

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 12, 18, 20
_MAX_LINES = 40
_SPARK_WIDTH, _SPARK_HEIGHT = 84, 26


@dataclass(frozen=True)
class Trace:
    """SVG paths: some single genes, the 10th to 90th percentile, and the mean."""

    genes: str
    band: str
    mean: str


@dataclass(frozen=True)
class Panel:
    condition: str
    x: Scale
    y: Scale
    whole: Trace
    inside: Trace | None  # The part that belongs to the module.


@dataclass(frozen=True)
class ProfileFigure:
    width: int
    height: int
    panels: list[Panel]
    strongest: list[str]  # The module's conditions, by falling size of its response.
    spark: Panel  # The module's strongest condition, at the size of a word.


def profile_figure(module: Row, courses: Sequence[Course]) -> ProfileFigure:
    width, height = (
        (420, 190) if len(courses) == 1 else (220, 150) if len(courses) < 5 else (130, 105)
    )
    summaries = [_summary(course.values) for course in courses]
    n_lines = _MAX_LINES // len(courses) if len(courses) < 5 else 0
    picked = np.linspace(0, module["n_genes"] - 1, min(n_lines, module["n_genes"])).astype(int)
    drawn = [Course(course.condition, course.times, course.values[picked]) for course in courses]
    y = _scale([*summaries, *(course.values for course in drawn)], height - _BOTTOM, _TOP)
    panels = [
        _panel(module, course, summary, (_LEFT, width - _RIGHT), y)
        for course, summary in zip(drawn, summaries, strict=True)
    ]
    strength = [
        np.nansum(np.abs(summary[1])) / len(course.times) if panel.inside else -1
        for course, summary, panel in zip(courses, summaries, panels, strict=True)
    ]
    order = np.argsort(np.negative(strength), kind="stable")[: module["n_conditions"]]
    best = order[0]
    spark = _panel(
        module,
        replace(courses[best], values=courses[best].values[:0]),
        summaries[best],
        (1, _SPARK_WIDTH - 1),
        _scale([summaries[best]], _SPARK_HEIGHT - 1, 1),
    )
    return ProfileFigure(width, height, panels, [courses[i].condition for i in order], spark)


def _scale(shown: Sequence[Floats], bottom: int, top: int) -> Scale:
    everything = np.concatenate([np.zeros(1), *(values.ravel() for values in shown)])
    return Scale(np.nanmin(everything), np.nanmax(everything), bottom, top)


def _summary(values: Floats) -> Floats:
    """Rows: the 10th percentile, the mean and the 90th percentile at each time."""
    n_present = (~np.isnan(values)).sum(axis=0)
    ordered, last = np.sort(values, axis=0), np.maximum(n_present - 1, 0)
    low, high = (ordered[np.rint(last * q).astype(int), np.arange(len(last))] for q in (0.1, 0.9))
    return np.array([low, np.nansum(values, axis=0) / np.where(n_present, n_present, np.nan), high])


def _panel(
    module: Row, course: Course, summary: Floats, across: tuple[int, int], y: Scale
) -> Panel:
    x = Scale(course.times[0], course.times[-1], *across)

    def trace(is_drawn: Mask) -> Trace:
        xs, (low, mean, high) = x(course.times[is_drawn]), y(summary[:, is_drawn])
        return Trace(
            genes="".join(line_path(xs, row) for row in y(course.values[:, is_drawn])),
            band=line_path(np.r_[xs, xs[::-1]], np.r_[low, high[::-1]]),
            mean=line_path(xs, mean),
        )

    is_inside = (course.times >= module["time_start"]) & (course.times <= module["time_end"])
    is_inside &= course.condition in module["conditions"]
    whole = Trace("", "", "") if is_inside.all() else trace(np.ones(len(course.times), bool))
    return Panel(course.condition, x, y, whole, trace(is_inside) if is_inside.any() else None)
