"""Heat maps of fold changes: their columns and cells, and the map of one module's genes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course, Indices
from modstore.report.figures.axes import Axes
from modstore.report.figures.drawing import (
    Label,
    colour_limit,
    condition_label,
    evenly,
    number_text,
    shades,
    shortened,
    text_width,
    time_labels,
)
from modstore.report.figures.figure import Figure
from modstore.report.options import Caps
from modstore.report.shapes import Part, Shape

_ROW, _WIDEST_CELL, _FOOT = 10, 44, 44
_LONGEST_HEADING = 105


@dataclass(frozen=True)
class Columns:
    """A block for each condition, with a column for each of its times."""

    courses: Sequence[Course]
    starts: list[float]
    cell: float
    gap: int

    @classmethod
    def across(cls, courses: Sequence[Course], left: float, right: float) -> "Columns":
        sizes = [len(course.times) for course in courses]
        gap = 5 if len(courses) < 7 else 2 if len(courses) < 40 else 0
        cell = round(min((right - left - gap * (len(sizes) - 1)) / sum(sizes), _WIDEST_CELL), 3)
        starts = left + np.cumsum([0, *sizes[:-1]]) * cell + np.arange(len(sizes)) * gap
        return cls(courses, starts.round(2).tolist(), cell, gap)

    @property
    def blocks(self) -> list[tuple[Course, float, float]]:
        """Each course, with where it starts and how wide it is."""
        pairs = zip(self.courses, self.starts, strict=True)
        return [(course, start, round(len(course.times) * self.cell, 1)) for course, start in pairs]

    @property
    def right(self) -> float:
        return sum(self.blocks[-1][1:])

    @property
    def is_dense(self) -> bool:
        """Whether times would run together from block to block."""
        return bool(np.median([width for *_, width in self.blocks]) < 30)

    @cached_property
    def is_upright(self) -> bool:
        """The names of conditions lie flat if all fit, and else stand upright."""
        return len(self.courses) > 1 and any(
            text_width(course.condition[:16], 8.5) > width + self.gap
            for course, _, width in self.blocks
        )

    @property
    def top(self) -> int:
        longest = max(text_width(course.condition, 7.5) for course in self.courses)
        return round(min(longest, _LONGEST_HEADING)) + 6 if self.is_upright else 16

    @property
    def headings(self) -> list[Label]:
        if not self.is_upright:
            return [
                (start, 11, condition_label(course.condition, width + self.gap, 8.5))
                for course, start, width in self.blocks
            ]
        headings: list[Label] = []
        for course, start, width in self.blocks:
            x = round(start + width / 2 + 3, 1)
            if not headings or x >= headings[-1][0] + 7:
                name = condition_label(course.condition, _LONGEST_HEADING, 7.5)
                headings.append((x, self.top - 4, name))
        return headings

    def times(self, y: float) -> list[Label]:
        labels = []
        for course, start, width in () if self.is_dense else self.blocks:
            xs = (start + (np.arange(len(course.times)) + 0.5) * self.cell).round(1).tolist()
            # A label may not reach into the next block.
            labels += [
                (min(x, round(start + width - half + 1, 1)), y, text)
                for x, _, text in time_labels(xs, course.times.tolist(), y, 7.5)
                if 2 * (half := text_width(text, 7.5) / 2) <= width + 2
            ]
        return labels

    def outline(self, module: Row, part: Part, top: float, height: float) -> str:
        """Around the conditions and times in which a module was found. A program has no bounds."""
        path = ""
        for course, start, _ in self.blocks if module["kind"] != "program" and height else ():
            inside = np.flatnonzero(part.spans(course.times))
            if course.condition in module["conditions"] and len(inside):
                width = round(len(inside) * self.cell, 1)
                path += f"M{start + inside[0] * self.cell:.1f} {top}h{width}v{height}h-{width}z"
        return path


def cells(levels: Indices, columns: Columns) -> list[tuple[int, str]]:
    """For each shade, one path of strokes down the columns. Like cells share a stroke."""
    middles = [
        round(start + (step + 0.5) * columns.cell, 2)
        for course, start, _ in columns.blocks
        for step in range(len(course.times))
    ]
    paths = defaultdict(list)
    for x, column in zip(middles, levels.T, strict=True):
        edges = np.flatnonzero(np.diff(column, prepend=-1, append=-1)).tolist()
        for first, stop in pairwise(edges):
            paths[int(column[first])].append(f"M{x} {first}V{stop}")
    return [(level, "".join(steps)) for level, steps in paths.items()]


def of_genes(shape: Shape, caps: Caps, axes: Axes, width: int) -> Figure:
    """Of a program, the genes that change most. Of another module, an even sample."""
    is_program = shape.module["kind"] == "program"
    rows = shape.by_strength[: caps.genes] if is_program else evenly(len(shape.genes), caps.genes)
    courses = [course.only(rows) for course in _shown(shape, max(caps.conditions, 4), axes.control)]
    names = [shortened(shape.genes[row]["symbol"], 90, 8) for row in rows]
    places = [np.flatnonzero(np.isin(rows, part.rows)).tolist() for part in shape.parts]
    for part, own in zip(shape.parts, places, strict=True):
        for place in own if part.name else ():
            names[place] += f" ({part.name.replace('opposite', 'opp.')})"
    left = round(max(text_width(name, 8) for name in names)) + 8
    columns = Columns.across(courses, left, width - 4)
    values, top = np.hstack([course.values for course in courses]), columns.top
    limit, bottom = colour_limit(values), top + _ROW * len(rows)
    parts = {
        "columns": columns,
        "cells": [(top, _ROW, cells(shades(values, limit), columns))],
        "names": [(left - 4, top + _ROW * row + 8, name) for row, name in enumerate(names)],
        "outline": "".join(  # Genes come in order of sign and lag.
            columns.outline(shape.module, part, top + _ROW * min(own, default=0), _ROW * len(own))
            for part, own in zip(shape.parts, places, strict=True)
        ),
        "bottom": bottom,
        "limit": number_text(limit),
        "axes": axes,
    }
    title = f"Genes of module {shape.module['module_id']}"
    return Figure("heat_map", title, width, bottom + _FOOT, parts)


def _shown(shape: Shape, most: int, control: str | None) -> list[Course]:
    """The strongest conditions, and the control arm; or all, if they fit."""
    if len(shape.courses) <= most + 1:
        return shape.courses
    names = {control, *(shape.courses[index].condition for index in shape.strongest[:most])}
    return [course for course in shape.courses if course.condition in names]
