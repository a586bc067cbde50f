"""A module's fold changes over time: one panel for each condition, on one scale."""

import math
from collections.abc import Sequence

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
from modstore.report.sections import Part, Section
from modstore.statistics.means import mean_present

_LEFT, _GAP, _TOP, _BOTTOM, _FOOT = 42, 16, 17, 15, 14
_MAX_LINES, _KEY_WIDTH = 30, 140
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
    n_lines = _MAX_LINES // len(chosen) // len(section.parts) if len(chosen) < 5 else 0
    series = [
        [_series(section.courses[i], part, n_lines) for part in section.parts] for i in chosen
    ]
    drawn = np.concatenate([[0], *(values.ravel() for each in series for values in each)])
    extent, panels = Scale.around(drawn, 0, 1, 0.02), []
    for place, (index, values) in enumerate(zip(chosen, series, strict=True)):
        left, top = round(_LEFT + step * (place % n_columns)), rise * (place // n_columns)
        y = Scale(extent.low, extent.high, top + rise - _BOTTOM, top + _TOP)
        across = left, round(left + step - _GAP)
        panel = _panel(section, section.courses[index], values, across, y, is_even)
        panels.append(panel | {"y_ticks": y.ticks(rise // 24), "is_first": not place % n_columns})
    bottom = rise * math.ceil(len(chosen) / n_columns) + _FOOT
    key = _key(section.parts, width, bottom) if len(section.parts) > 1 else []
    parts = {"panels": panels, "axis": time_title(unit), "bottom": bottom, "key": key}
    title = f"Profiles of module {section.module['module_id']}"
    return Figure("profiles", title, width, key[-1][1] + 4 if key else bottom, parts)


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


def spark(section: Section) -> Figure:
    """The module's strongest condition, at the size of a word."""
    course = section.courses[section.strongest[0]]
    series = [_series(course, part, 0) for part in section.parts]
    y = Scale.around(np.append(series, 0), _SPARK_HEIGHT - 1, 1)
    xs = Scale.around(course.times, 1, _SPARK_WIDTH - 1)(course.times)
    parts = _traces(section, course, xs, list(map(y, series))) | {"zero": float(y(0))}
    title = f"Mean profile in {course.condition}"
    return Figure("spark", title, _SPARK_WIDTH, _SPARK_HEIGHT, parts)


def _series(course: Course, part: Part, n_lines: int) -> Floats:
    """Rows: the 10th percentile, the mean, the 90th percentile, and then some single genes."""
    values = course.values[part.rows]
    ordered, last = np.sort(values, axis=0), np.maximum((~np.isnan(values)).sum(axis=0) - 1, 0)
    low, high = (ordered[np.rint(last * q).astype(int), np.arange(len(last))] for q in (0.1, 0.9))
    return np.vstack([low, mean_present(values), high, values[evenly(len(values), n_lines)]])


def _panel(
    section: Section,
    course: Course,
    series: Sequence[Floats],
    across: tuple[int, int],
    y: Scale,
    is_even: bool,
) -> Row:
    places = {
        "true": Scale.around(course.times, *across)(course.times),
        "even": np.linspace(*across, len(course.times)).round(1),
    }
    spacing = "even" if is_even else "true"
    return _traces(section, course, places[spacing], list(map(y, series))) | {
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


def _traces(section: Section, course: Course, xs: Floats, series: Sequence[Floats]) -> Row:
    """For each part, the stretch that belongs to the module; and the whole, if there is more."""
    whole, inside = [], []
    for part, ys in zip(section.parts, series, strict=True):
        is_inside = part.spans(course.times) & (course.condition in section.module["conditions"])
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
