"""The figure of page one: a band for each program, with its genes, profile and meaning."""

import math
import re
import textwrap
from collections.abc import Sequence

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course, Floats, Indices
from modstore.notices import count
from modstore.output import xml_text
from modstore.query.behaviour import time_text
from modstore.report.figures.axes import Axes
from modstore.report.figures.drawing import (
    Scale,
    colour_limit,
    condition_label,
    line_path,
    number_text,
    shades,
    shortened,
    text_width,
    time_labels,
)
from modstore.report.figures.figure import FULL, Figure
from modstore.report.figures.heat_map import Columns, cells
from modstore.report.overview import Overview
from modstore.report.shapes import Shape
from modstore.statistics.means import mean_present

_LEFT, _PROFILE, _PEAK, _SPACE = 102, 62, 26, 8  # Widths of the columns.
_FUNCTIONS, _REGULATORS, _GENES = 180, 58, 86
# With more columns than this, the heat map needs the room of the genes' names.
_MOST_WITH_GENES = 28
_MANY_COLUMNS, _WIDER = 60, 770  # With more, the figure is drawn wider, and shrinks to fit.
_BAND, _GAP, _LINE, _FOOT = 34, 4, 10, 44
_UNPLACED = 20
# Heights to share out among the bands by their sizes: for each band, and for all on one page.
_SPARE_A_BAND, _TALLEST = 40, 640
# Rows are merged until they are this high, and there are this few cells. Finer is slower to draw.
_THINNEST_ROW, _MOST_CELLS = 1.5, 25_000
_MOST_COLOURS = 7
_MARKS = {"with": " +", "against": " −"}  # How a regulator's activity moves, beside its program.


def overview(content: Overview, axes: Axes) -> Figure:
    shapes, courses = content.shapes, content.shapes[0].courses
    widths = _text_widths(shapes)
    widest = FULL if sum(map(len, shapes[0].means)) <= _MANY_COLUMNS else _WIDER
    beside = _SPACE + _PROFILE + _PEAK + sum(widths.values())
    columns = Columns.across(courses, _LEFT, widest - beside)
    left = round(columns.right + _SPACE)
    starts = (left + _PROFILE + _PEAK + np.cumsum([0, *widths.values()])).tolist()
    heights = _heights([len(shape.genes) for shape in shapes])
    ordered = [_side_by_side(shape.courses)[shape.by_strength] for shape in shapes]
    if content.unplaced:
        heights.append(_UNPLACED)
        ordered.append(_by_largest_change(_side_by_side(content.unplaced)))
    top = max(columns.top, 16) + 4
    tops = (top + np.cumsum([0, *heights]) + _GAP * np.arange(len(heights) + 1)).tolist()
    row = max(_THINNEST_ROW, sum(heights) * ordered[0].shape[1] / _MOST_CELLS)
    binned = [_binned(values, int(h / row)) for values, h in zip(ordered, heights, strict=True)]
    limit, bottom = colour_limit(np.vstack(binned)), tops[-1] - _GAP
    times = np.unique(np.concatenate([course.times for course in courses]))
    xs = Scale(0, len(times) - 1, left, left + _PROFILE)(np.arange(len(times)))
    colours = _colours(courses, axes.control)
    bands = [
        _words(shape, content, axes, height, widths, is_named=len(courses) > 1 and not colours)
        | _profile(shape, axes, colours, (times, xs), (start, height))
        | {"top": start, "height": height}
        for shape, start, height in zip(shapes, tops, heights, strict=False)
    ]
    parts = {
        "bands": bands,
        "unplaced": (tops[-2], count(len(ordered[-1]), "gene")) if content.unplaced else None,
        "columns": columns,
        "colours": colours,
        "cells": [
            (start, round(height / len(values), 4), cells(shades(values, limit), columns))
            for values, start, height in zip(binned, tops, heights, strict=False)
        ],
        "outline": "".join(
            columns.outline(shape.module, shape.parts[0], start, height)
            for shape, start, height in zip(shapes, tops, heights, strict=False)
        ),
        "profile": (left, left + _PROFILE),
        "texts": dict(zip(widths, starts, strict=False)),
        "noun": "Program" if shapes[0].module["kind"] == "program" else "Module",
        "times": columns.times(bottom + 10)
        + time_labels(xs.tolist(), times.tolist(), tops[len(shapes)] - _GAP + 10, 7.5),
        "top": top,
        "bottom": bottom,
        "limit": number_text(limit),
        "axes": axes,
    }
    width = max(min(widest, math.ceil(columns.right + beside)), 420)
    return Figure("overview", "What happened", width, bottom + _FOOT, parts)


def _text_widths(shapes: Sequence[Shape]) -> dict[str, int]:
    """The columns of words that have something to show, by heading."""
    widths = {}
    if any(shape.module["functions"] or shape.module["is_unannotated"] for shape in shapes):
        widths["Functions"] = _FUNCTIONS
    if any(shape.module["regulators"] for shape in shapes):
        widths["Regulators"] = _REGULATORS
    if "Functions" not in widths or sum(map(len, shapes[0].means)) <= _MOST_WITH_GENES:
        widths["Strongest genes"] = _GENES if "Functions" in widths else 2 * _GENES
    return widths


def _heights(sizes: Sequence[int]) -> list[int]:
    """Each band has room for its words, and the more genes, the more besides."""
    spare = min(_SPARE_A_BAND * len(sizes), max(_TALLEST - (_BAND + _GAP) * len(sizes), 0))
    return [_BAND + round(spare * size / sum(sizes)) for size in sizes]


def _side_by_side(courses: Sequence[Course]) -> Floats:
    return np.hstack([course.values for course in courses])


def _by_largest_change(values: Floats) -> Floats:
    filled = np.nan_to_num(values)
    largest = np.take_along_axis(filled, np.abs(filled).argmax(axis=1)[:, None], axis=1)
    return values[np.argsort(-largest[:, 0], kind="stable")]


def _binned(values: Floats, most: int) -> Floats:
    groups = np.array_split(values, max(min(most, len(values)), 1))
    return np.array([mean_present(group) for group in groups])


def _colours(courses: Sequence[Course], control: str | None) -> dict[str, int]:
    """Each condition's place in the palette; none if there are too many to tell apart."""
    names = [course.condition for course in courses if course.condition != control]
    return {name: n for n, name in enumerate(names)} if len(names) <= _MOST_COLOURS else {}


def _words(
    shape: Shape, content: Overview, axes: Axes, height: int, widths: dict[str, int], is_named: bool
) -> Row:
    module, key, n_lines = shape.module, shape.module["module_id"], height // _LINE
    facts = [count(module["n_genes"], "gene")]
    if module["direction"]:
        facts.append(f"{module['direction']} from {time_text(module['onset'], axes.unit)}")
    if is_named:
        facts.append(condition_label(shape.courses[shape.strongest[0]].condition, _LEFT - 10, 7))
    elif module["mainly_in"]:
        facts.append(f"mainly in {condition_label(module['mainly_in'], _LEFT - 52, 7)}")
    lines = {
        "Functions": _function_lines(module, n_lines),
        "Regulators": [(False, _marked(*each)) for each in content.regulators.get(key, [])],
        "Strongest genes": _gene_lines(shape, min(n_lines, 4), widths.get("Strongest genes", 0)),
    }
    return {"module_id": key, "facts": facts, "texts": lines}


def _marked(name: str, activity: Row | None) -> str:
    mark = _MARKS.get(activity["agreement"], "") if activity else ""
    return shortened(name, _REGULATORS - 2 - text_width(mark, 5), 8) + mark


def _function_lines(module: Row, n_lines: int) -> list[tuple[bool, str]]:
    """Lines, and whether each is of the label. Other terms wrap only into lines to spare."""
    terms = [*module["functions"], *(["(mostly unannotated)"] if module["is_unannotated"] else [])]
    lines: list[tuple[bool, str]] = []
    for place, term in enumerate(terms[:n_lines]):
        is_label = term == module["function"]
        room = max(n_lines - len(lines) - len(terms[place + 1 :]), 2 if is_label else 1)
        letter = 6.1 if term.isupper() else 4.3 if is_label else 3.9  # A label is bold.
        text, most = re.sub(r"[_\s]+", " ", xml_text(term)), int((_FUNCTIONS - 4) / letter)
        wrapped = textwrap.wrap(text, most, max_lines=room, placeholder="…")
        lines += [(is_label, line) for line in wrapped]
    return lines[:n_lines]


def _gene_lines(shape: Shape, n_lines: int, width: int) -> list[tuple[bool, str]]:
    names = [shortened(shape.genes[row]["symbol"], width, 8) for row in shape.by_strength[:20]]
    most = max(int(width / text_width("A", 8)), 2)
    lines = textwrap.wrap(", ".join(names), most + 1, break_on_hyphens=False)
    return [(False, line.rstrip(",")) for line in lines[:n_lines]]


def _profile(
    shape: Shape,
    axes: Axes,
    colours: dict[str, int],
    across: tuple[Floats, Floats],
    down: tuple[int, int],
) -> Row:
    """Without colours, the strongest condition stands out from the others."""
    (times, xs), (top, height) = across, down
    values = np.nan_to_num(np.concatenate([[0], *shape.means]))
    y = Scale.around(values, top + min(height, 60) - 2, top + 2)
    lines: dict[int | str, str] = {"other": "", "control": ""}
    for index, (course, mean) in enumerate(zip(shape.courses, shape.means, strict=True)):
        places: Indices = times.searchsorted(course.times)
        plain = 0 if index == shape.strongest[0] else "other"
        key = (
            "control" if course.condition == axes.control else colours.get(course.condition, plain)
        )
        lines[key] = lines.get(key, "") + line_path(xs[places].tolist(), y(mean).tolist())
    peak = values[np.abs(values).argmax()]
    level = float(np.clip(y(peak) + 3, top + 7, top + height - 1))
    return {"lines": lines, "zero": float(y(0)), "peak": (level, f"{peak:+.1f}".replace("-", "−"))}
