"""A module's fold changes over time: one panel for each condition, on one scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course, Floats
from modstore.report.figures.axes import Axes
from modstore.report.figures.drawing import (
    Label,
    Scale,
    condition_label,
    dots_path,
    evenly,
    line_path,
    number_text,
    text_width,
    time_labels,
)
from modstore.report.figures.figure import Figure
from modstore.report.replicates import Replicates
from modstore.report.sections import Section
from modstore.report.shapes import Part, Shape
from modstore.statistics.means import mean_present

_LEFT, _GAP, _TOP, _BOTTOM, _FOOT = 48, 16, 17, 15, 14
_MAX_LINES, _KEY_WIDTH = 30, 140
_SPARK_WIDTH, _SPARK_HEIGHT = 72, 22


@dataclass(frozen=True)
class Frame:
    """Where one panel lies."""

    left: int
    right: int
    y: Scale
    spacing: str


def profiles(section: Section, most: int, axes: Axes, width: int, is_even: bool) -> Figure:
    names = [course.condition for course in section.courses]
    control = names.index(axes.control) if axes.control in names else None
    chosen = _chosen(section, most, control)
    n_columns = min(len(chosen), 4 if len(chosen) in (4, 7, 8) else 6)
    step = (width - _LEFT) / n_columns
    rise = 185 if len(chosen) < 3 else 140 if len(chosen) < 7 else 84
    n_lines = _MAX_LINES // len(chosen) // len(section.parts) if len(chosen) < 5 else 0
    series = {index: _condition_series(section, index, n_lines) for index in chosen}
    drawn = [values.ravel() for each in series.values() for values in each]
    drawn += [section.replicates[index].values for index in chosen if section.replicates]
    extent, panels = Scale.around(np.concatenate([[0], *drawn]), 0, 1, 0.04), []
    for place, index in enumerate(chosen):
        left, top = round(_LEFT + step * (place % n_columns)), rise * (place // n_columns)
        y = Scale(extent.low, extent.high, top + rise - _BOTTOM, top + _TOP)
        frame = Frame(left, round(left + step - _GAP), y, "even" if is_even else "true")
        behind = None
        if control is not None and index != control:
            behind = section.courses[control].times, series[control][0][1]
        panel = _panel(section, index, series[index], behind, frame)
        first = {"y_ticks": y.ticks(rise // 24), "is_first": not place % n_columns}
        panels.append(panel | first | {"is_control": index == control})
    bottom = rise * math.ceil(len(chosen) / n_columns) + _FOOT
    key = _key(section.parts, width, bottom) if len(section.parts) > 1 else []
    parts = {"panels": panels, "axes": axes, "bottom": bottom, "key": key}
    title = f"Profiles of module {section.module['module_id']}"
    return Figure("profiles", title, width, key[-1][1] + 4 if key else bottom, parts)


def _chosen(section: Section, most: int, control: int | None) -> list[int]:
    """The control arm, the module's own conditions, and others while there is room."""
    wanted = [control, *section.strongest, *range(len(section.courses))]
    return sorted([index for index in dict.fromkeys(wanted) if index is not None][:most])


def _key(parts: Sequence[Part], width: int, top: int) -> list[Label]:
    in_a_row = (width - _LEFT) // _KEY_WIDTH
    return [
        (
            _LEFT + _KEY_WIDTH * (place % in_a_row),
            top + 11 * (1 + place // in_a_row),
            f"{part.name or 'the pattern'} ({len(part.rows):,})",
        )
        for place, part in enumerate(parts)
    ]


def spark(shape: Shape) -> Figure:
    """The module's strongest condition, at the size of a word."""
    course = shape.courses[shape.strongest[0]]
    series = [_gene_series(course, part, 0) for part in shape.parts]
    y = Scale.around(np.append(series, 0), _SPARK_HEIGHT - 1, 1)
    xs = np.linspace(1, _SPARK_WIDTH - 1, len(course.times)).round(1)
    parts = _traces(shape, course, xs, list(map(y, series))) | {"zero": float(y(0))}
    title = f"Mean profile in {course.condition}"
    return Figure("spark", title, _SPARK_WIDTH, _SPARK_HEIGHT, parts)


def _condition_series(section: Section, index: int, n_lines: int) -> list[Floats]:
    """For each part, rows: a band's lower edge, the mean, the upper edge, and any single genes."""
    if not section.replicates:
        return [_gene_series(section.courses[index], part, n_lines) for part in section.parts]
    own = section.replicates[index]
    return [np.array([own.changes - own.errors, own.changes, own.changes + own.errors])]


def _gene_series(course: Course, part: Part, n_lines: int) -> Floats:
    """The band runs from the 10th to the 90th percentile."""
    values = course.values[part.rows]
    ordered, last = np.sort(values, axis=0), np.maximum((~np.isnan(values)).sum(axis=0) - 1, 0)
    low, high = (ordered[np.rint(last * q).astype(int), np.arange(len(last))] for q in (0.1, 0.9))
    return np.vstack([low, mean_present(values), high, values[evenly(len(values), n_lines)]])


def _panel(
    section: Section,
    index: int,
    series: Sequence[Floats],
    control: tuple[Floats, Floats] | None,
    frame: Frame,
) -> Row:
    course, y = section.courses[index], frame.y
    times = course.times if control is None else np.union1d(course.times, control[0])
    places = {
        "true": _apart(Scale.around(times, frame.left, frame.right)(times)),
        "even": _apart(np.linspace(frame.left, frame.right, len(times)).round(1)),
    }

    def across(own: Floats) -> Floats:
        return places[frame.spacing][times.searchsorted(own)]

    xs = across(course.times)
    return _traces(section, course, xs, list(map(y, series))) | {
        "samples": _samples(section.replicates[index], xs, y) if section.replicates else None,
        "control": control and line_path(across(control[0]).tolist(), y(control[1]).tolist()),
        "condition": condition_label(course.condition, frame.right - frame.left + _GAP - 4, 8.5),
        "name": course.condition,
        "frame": frame,
        "zero": float(y(0)),
        "axes": {
            name: (each.tolist(), _time_axis(each, times, y.start + 11))
            for name, each in places.items()
        },
    }


def _apart(xs: Floats) -> Floats:
    """No two times share a place, since the page's script tells them apart by it."""
    steps = np.arange(len(xs)) / 1000
    apart: Floats = (np.maximum.accumulate(xs - steps) + steps).round(3)
    return apart


def _samples(replicates: Replicates, across: Floats, y: Scale) -> Row:
    """A dot for each sample, and a line through those of each subject."""
    xs, ys = across[replicates.steps], y(replicates.values)
    subjects = np.array(replicates.subjects)
    owned = [subjects == name for name in dict.fromkeys(replicates.subjects) if name]
    is_known = ~np.isnan(ys)
    return {
        "dots": dots_path(zip(xs[is_known].tolist(), ys[is_known].tolist(), strict=True)),
        "lines": "".join(line_path(xs[own].tolist(), ys[own].tolist()) for own in owned),
    }


def _time_axis(xs: Floats, times: Floats, y: float) -> list[Label]:
    """A long last label moves inwards, or it would touch the first of the next panel."""
    overhang = max(text_width(number_text(times[-1]), 8) / 2 - 5, 0)
    return time_labels([*xs[:-1].tolist(), round(float(xs[-1]) - overhang, 1)], times.tolist(), y)


def _traces(shape: Shape, course: Course, xs: Floats, series: Sequence[Floats]) -> Row:
    """For each part, the stretch in which it was found; and the whole, if there is more."""
    whole, inside = [], []
    is_own = shape.module["kind"] == "program" or course.condition in shape.module["conditions"]
    for part, ys in zip(shape.parts, series, strict=True):
        is_inside = (part.spans(course.times) | (shape.module["kind"] == "program")) & is_own
        if not is_inside.all():
            whole.append(_trace(xs, ys))
        if is_inside.any():
            inside.append(_trace(xs[is_inside], ys[:, is_inside]))
    return {"whole": whole, "inside": inside}


def _trace(across: Floats, rows: Floats) -> Row:
    xs, (low, mean, high, *genes) = across.tolist(), rows.tolist()
    return {
        "genes": "".join(line_path(xs, ys) for ys in genes),
        "band": line_path(xs + xs[::-1], low + high[::-1]),
        "mean": line_path(xs, mean),
    }
