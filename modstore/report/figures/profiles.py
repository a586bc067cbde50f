"""A module's fold changes over time: one panel for each condition, on one scale."""

import math

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course, Floats
from modstore.report.figures.drawing import (
    Label,
    Scale,
    condition_label,
    evenly,
    line_path,
    number_text,
    text_width,
    time_labels,
    time_title,
)
from modstore.report.figures.figure import FULL, HALF, Figure
from modstore.report.sections import Section

_LEFT, _GAP, _TOP, _BOTTOM, _FOOT = 42, 16, 17, 15, 14
_MAX_LINES = 30
_SPARK_WIDTH, _SPARK_HEIGHT = 72, 22


def profiles(section: Section, most: int, unit: str | None, is_even: bool) -> Figure:
    others = [index for index in range(len(section.courses)) if index not in section.strongest]
    chosen = sorted((section.strongest + others)[:most])
    n_columns = min(len(chosen), 4 if len(chosen) in (4, 7, 8) else 6)
    width = HALF if len(chosen) == 1 else FULL
    step, rise = (
        (width - _LEFT) / n_columns,
        230 if len(chosen) == 1 else 160 if n_columns < 5 else 96,
    )
    lines = evenly(len(section.genes), _MAX_LINES // len(chosen) if len(chosen) < 5 else 0)
    series = [_series(section.courses[i].values, section.means[i], lines) for i in chosen]
    extent = Scale.around(np.concatenate([[0], *(each.ravel() for each in series)]), 0, 1, 0.02)
    panels = []
    for place, (index, values) in enumerate(zip(chosen, series, strict=True)):
        left, top = round(_LEFT + step * (place % n_columns)), rise * (place // n_columns)
        y = Scale(extent.low, extent.high, top + rise - _BOTTOM, top + _TOP)
        across = left, round(left + step - _GAP)
        panel = _panel(section.module, section.courses[index], values, across, y, is_even)
        panels.append(panel | {"y_ticks": y.ticks(rise // 24), "is_first": not place % n_columns})
    height = rise * math.ceil(len(chosen) / n_columns) + _FOOT
    title = f"Profiles of module {section.module['module_id']}"
    return Figure("profiles", title, width, height, {"panels": panels, "axis": time_title(unit)})


def spark(section: Section) -> Figure:
    """The module's strongest condition, at the size of a word."""
    course, mean = section.courses[section.strongest[0]], section.means[section.strongest[0]]
    values = _series(course.values, mean, evenly(0, 0))
    y = Scale.around(np.append(values, 0), _SPARK_HEIGHT - 1, 1)
    xs = Scale.around(course.times, 1, _SPARK_WIDTH - 1)(course.times)
    parts = _traces(section.module, course, xs, y(values)) | {"zero": float(y(0))}
    return Figure(
        "spark", f"Mean profile in {course.condition}", _SPARK_WIDTH, _SPARK_HEIGHT, parts
    )


def _series(values: Floats, mean: Floats, lines: np.ndarray) -> Floats:
    """Rows: the 10th percentile, the mean, the 90th percentile, and then some single genes."""
    ordered, last = np.sort(values, axis=0), np.maximum((~np.isnan(values)).sum(axis=0) - 1, 0)
    low, high = (ordered[np.rint(last * q).astype(int), np.arange(len(last))] for q in (0.1, 0.9))
    return np.vstack([low, mean, high, values[lines]])


def _panel(
    module: Row, course: Course, values: Floats, across: tuple[int, int], y: Scale, is_even: bool
) -> Row:
    places = {
        "true": Scale.around(course.times, *across)(course.times),
        "even": np.linspace(*across, len(course.times)).round(1),
    }
    spacing = "even" if is_even else "true"
    return _traces(module, course, places[spacing], y(values)) | {
        "condition": condition_label(course.condition, across[1] - across[0] + _GAP - 4, 8.5),
        "name": course.condition,
        "left": across[0],
        "right": across[1],
        "y": y,
        "zero": float(y(0)),
        "spacing": spacing,
        "axes": {
            name: (xs.tolist(), _time_axis(xs, course.times, y.start + 11))
            for name, xs in places.items()
        },
    }


def _time_axis(xs: Floats, times: Floats, y: float) -> list[Label]:
    """A long last label moves inwards, or it would touch the first of the next panel."""
    overhang = max(text_width(number_text(times[-1]), 8) / 2 - 5, 0)
    return time_labels([*xs[:-1].tolist(), round(float(xs[-1]) - overhang, 1)], times.tolist(), y)


def _traces(module: Row, course: Course, xs: Floats, ys: Floats) -> Row:
    """The whole series unless it all belongs to the module, and the part that does."""
    is_inside = (course.times >= module["time_start"]) & (course.times <= module["time_end"])
    is_inside &= course.condition in module["conditions"]
    return {
        "whole": None if is_inside.all() else _trace(xs, ys),
        "inside": _trace(xs[is_inside], ys[:, is_inside]) if is_inside.any() else None,
    }


def _trace(across: Floats, rows: Floats) -> Row:
    xs, (low, mean, high, *genes) = across.tolist(), rows.tolist()
    return {
        "genes": "".join(line_path(xs, ys) for ys in genes),
        "band": line_path(xs + xs[::-1], low + high[::-1]),
        "mean": line_path(xs, mean),
    }
