"""Heat maps of activities: the timelines, and the small one beside a module's snapshots."""

import math
from collections.abc import Sequence

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course
from modstore.output import xml_text
from modstore.query.behaviour import time_text
from modstore.query.timeline import Activity, Point, Timeline
from modstore.report.figures.axes import Axes
from modstore.report.figures.drawing import (
    condition_label,
    dots_path,
    number_text,
    shades,
    shortened,
    text_width,
)
from modstore.report.figures.figure import FULL, HALF, Figure
from modstore.report.figures.heat_map import Columns, cells

_ROW, _FOOT = 11, 28
_LONGEST_NAME = {"regulator": 100, "term": 235}
_WORDS = 7.5  # The font size of what stands to the right.
_ONSET, _CONDITION, _LEAST_FOLDED = 74, 70, 130  # Widths.
_WIDEST_CELL, _LEAST_CELL = 26, 6  # Below the least, the folded names give up their room.
# The deepest shade is for this quantile of the scores, but never for one that chance often gives.
_DEEPEST, _LEAST_LIMIT = 0.95, 5
_DEEP = 0.65  # From this share of the deepest shade on, a dot is white.
# Terms are mostly lower-case words, which are narrower than the usual measure allows for.
_PROSE = 0.8


def timeline(content: Timeline, axes: Axes) -> Figure:
    rows, kind = content.rows, content.kind
    names = [_label(each, kind, _LONGEST_NAME[kind]) for each in rows]
    left = round(max(text_width(name, _measure(name, 8)) for name in names)) + 8
    courses = _courses(rows, axes)
    n_cells, is_placed = sum(len(c.times) for c in courses), len(courses) > 1
    beside = _ONSET + (_CONDITION if is_placed else 0)
    has_folded = any(each.folded for each in rows)
    has_folded &= FULL - left - beside - _LEAST_FOLDED >= _LEAST_CELL * n_cells
    right = FULL - beside - (_LEAST_FOLDED if has_folded else 0)
    columns = Columns.across(courses, left, min(right, left + _natural_width(courses)))
    onsets = [_onset(each, axes, is_placed) for each in rows]
    texts = [(columns.right + 6, "Switches", onsets)]
    if has_folded:
        start = columns.right + 16 + max(text_width(text, _WORDS * _PROSE) for text in onsets)
        texts.append((start, "Folded in", [_folded(each, FULL - start - 4) for each in rows]))
    title = f"Timeline of {'regulators' if kind == 'regulator' else 'pathways'}"
    return _figure(title, FULL, rows, names, columns, axes, texts)


def beside_snapshots(rows: Sequence[Activity], conditions: Sequence[str], axes: Axes) -> Figure:
    names = [_label(each, "regulator", _LONGEST_NAME["regulator"]) for each in rows]
    left = round(max(text_width(name, 8) for name in names)) + 8
    courses = [course for course in _courses(rows, axes) if course.condition in conditions]
    columns = Columns.across(courses, left, min(HALF - 4, left + _natural_width(courses)))
    return _figure("Activity of the leading regulators", HALF, rows, names, columns, axes, [])


def _figure(
    title: str,
    width: int,
    rows: Sequence[Activity],
    names: Sequence[str],
    columns: Columns,
    axes: Axes,
    texts: Sequence[tuple[float, str, list[str]]],
) -> Figure:
    values, top = np.hstack([course.values for course in columns.courses]), columns.top
    limit = max(math.ceil(np.nanquantile(np.abs(values), _DEEPEST)), _LEAST_LIMIT)
    bottom = top + _ROW * len(rows)
    ys = [top + _ROW * row + 8.3 for row in range(len(rows))]
    parts: Row = {
        "columns": columns,
        "cells": [(top, _ROW, cells(shades(values, limit), columns))],
        "names": [(columns.starts[0] - 4, y, name) for y, name in zip(ys, names, strict=True)],
        "headings": [(round(x, 1), top - 5, heading) for x, heading, _ in texts],
        "texts": [
            (round(x, 1), y, line)
            for x, _, lines in texts
            for y, line in zip(ys, lines, strict=True)
            if line
        ],
        "has_folded": len(texts) > 1,
        "dots": _dots(rows, columns, limit),
        "has_missing": bool(np.isnan(values).any()),
        "bottom": bottom,
        "limit": number_text(limit),
        "axes": axes,
    }
    return Figure("timeline", title, width, bottom + _FOOT, parts)


def _natural_width(courses: Sequence[Course]) -> int:
    return sum(_WIDEST_CELL * len(course.times) + 5 for course in courses)


def _courses(rows: Sequence[Activity], axes: Axes) -> list[Course]:
    """The control arm, whose reference is not that of the others, comes last."""
    points = sorted({point for each in rows for point in each.scores})
    courses = []
    for name in sorted({name for name, _ in points}, key=lambda n: (n == axes.control, n)):
        times = [time for condition, time in points if condition == name]
        values = [[each.scores.get((name, time), np.nan) for time in times] for each in rows]
        courses.append(Course(name, np.array(times), np.array(values)))
    return courses


def _dots(rows: Sequence[Activity], columns: Columns, limit: float) -> dict[str, str]:
    """A path of the significant cells for each colour of dot."""
    xs: dict[Point, float] = {
        (course.condition, time): round(start + (step + 0.5) * columns.cell, 1)
        for course, start, _ in columns.blocks
        for step, time in enumerate(course.times.tolist())
    }
    dots: dict[str, list[tuple[float, float]]] = {"#fff": [], "#1c262b": []}
    for row, each in enumerate(rows):
        for point in sorted(each.significant & xs.keys()):
            colour = "#fff" if abs(each.scores[point]) >= _DEEP * limit else "#1c262b"
            dots[colour].append((xs[point], columns.top + _ROW * (row + 0.5)))
    return {colour: dots_path(places) for colour, places in dots.items() if places}


def _measure(text: str, size: float) -> float:
    return size * _PROSE if 2 * sum(map(str.islower, text)) > len(text) else size


def _label(each: Activity, kind: str, width: float) -> str:
    suffix = " targets" if kind == "regulator" and not each.is_signed else ""
    room = width - text_width(suffix, 8)
    return shortened(each.name, room, _measure(each.name, 8)) + suffix


def _onset(each: Activity, axes: Axes, is_placed: bool) -> str:
    place = f" in {condition_label(each.condition, _CONDITION, _WORDS)}" if is_placed else ""
    return xml_text(f"{each.direction} from {time_text(each.onset, axes.unit)}{place}")


def _folded(each: Activity, width: float) -> str:
    """As many names as fit, and the number of the others."""
    names = each.folded
    for n_named in range(len(names), 0, -1):
        more = f" +{len(names) - n_named}" if n_named < len(names) else ""
        text = ", ".join(names[:n_named])
        size = _measure(text, _WORDS)
        if text_width(text + more, size) <= width or n_named == 1:
            return shortened(text, width - text_width(more, size), size) + more
    return ""
