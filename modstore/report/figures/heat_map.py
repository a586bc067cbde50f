"""Heat maps of fold changes: of modules' means, and of one module's genes."""

from collections.abc import Sequence

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course
from modstore.report.figures.drawing import (
    colour_limit,
    condition_label,
    evenly,
    number_text,
    shades,
    shortened,
    text_width,
    time_labels,
    time_title,
)
from modstore.report.figures.figure import FULL, HALF, Figure
from modstore.report.options import Caps
from modstore.report.sections import Part, Section

_ROW, _WIDEST_CELL, _FOOT = 10, 44, 38
_LONGEST_HEADING = 105

Owner = tuple[Row, Part, int, int]  # Whose cells to outline: its first row, and how many.


def of_modules(sections: Sequence[Section], unit: str | None) -> Figure:
    courses = [
        Course(course.condition, course.times, np.array([each.means[index] for each in sections]))
        for index, course in enumerate(sections[0].courses)
    ]
    modules = [section.module for section in sections]
    room = 250 if len(courses) < 3 else 150
    names = [shortened(f"{m['function'] or ''}", room, 8) + f" {m['module_id']}" for m in modules]
    owners = [(each.module, each.parts[0], row, 1) for row, each in enumerate(sections)]
    return _heat_map("Mean fold change of each module", FULL, names, courses, owners, unit)


def of_genes(section: Section, caps: Caps, unit: str | None) -> Figure:
    rows = evenly(len(section.genes), caps.genes)
    shown = sorted(section.strongest[: max(caps.conditions, 4)])
    courses = [section.courses[index].only(rows) for index in shown]
    names, owners = [shortened(section.genes[row]["symbol"], 90, 8) for row in rows], []
    for part in section.parts:  # Genes come in order of sign and lag.
        places = np.flatnonzero(np.isin(rows, part.rows)).tolist()
        owners.append((section.module, part, min(places, default=0), len(places)))
        for place in places if part.name else ():
            names[place] += f" ({part.name.replace('opposite', 'opp.')})"
    width = HALF if len(section.courses) == 1 else FULL
    title = f"Genes of module {section.module['module_id']}"
    return _heat_map(title, width, names, courses, owners, unit)


def _heat_map(
    title: str,
    width: int,
    names: Sequence[str],
    courses: Sequence[Course],
    owners: Sequence[Owner],
    unit: str | None,
) -> Figure:
    left = round(max(text_width(name, 8) for name in names)) + 6
    sizes, gap = [len(course.times) for course in courses], 5 if len(courses) < 25 else 2
    cell = round(min((width - left - 4 - gap * len(sizes)) / sum(sizes), _WIDEST_CELL), 2)
    starts = (left + np.cumsum([0, *sizes[:-1]]) * cell + np.arange(len(sizes)) * gap).round(1)
    headings, is_upright, top = _headings(courses, starts.tolist(), cell, gap)
    limit, bottom = colour_limit(np.hstack([c.values for c in courses])), top + _ROW * len(names)
    blocks = list(zip(courses, starts.tolist(), strict=True))
    is_dense = cell * np.median(sizes) < 45  # Times would run together from block to block.
    parts = {
        "blocks": [(start, _cells(shades(course.values, limit))) for course, start in blocks],
        "cell": cell,
        "row": _ROW,
        "top": top,
        "left": left,
        "bottom": bottom,
        "names": [(left - 4, top + _ROW * row + 8, name) for row, name in enumerate(names)],
        "headings": headings,
        "is_upright": is_upright,
        "times": []
        if is_dense
        else [x for c, at in blocks for x in _times(c, at, cell, bottom + 10)],
        "outline": "".join(
            _outline(owner, *block, cell, top) for owner in owners for block in blocks
        ),
        "limit": number_text(limit),
        "axis": "Time runs left to right in each condition" if is_dense else time_title(unit),
    }
    used = max(starts[-1] + cell * sizes[-1] + 8, left + 210)
    return Figure("heat_map", title, round(min(width, used)), bottom + _FOOT, parts)


def _headings(
    courses: Sequence[Course], starts: Sequence[float], cell: float, gap: int
) -> tuple[list[tuple[float, float, str]], bool, int]:
    """The names of conditions lie flat if all fit, and else stand upright."""
    widths = [len(course.times) * cell for course in courses]
    names = [course.condition for course in courses]
    fits = [text_width(n[:16], 8.5) <= w + gap for n, w in zip(names, widths, strict=True)]
    if all(fits) or len(names) == 1:
        texts = [condition_label(n, w + gap, 8.5) for n, w in zip(names, widths, strict=True)]
        return [(x, 11, text) for x, text in zip(starts, texts, strict=True)], False, 16
    top = round(min(max(text_width(name, 8.5) for name in names), _LONGEST_HEADING)) + 6
    headings, edge = [], 0.0
    for name, start, width in zip(names, starts, widths, strict=True):
        if (x := round(start + width / 2 + 3, 1)) >= edge:
            headings.append((x, top - 4.0, condition_label(name, _LONGEST_HEADING, 8.5)))
            edge = x + 8.5
    return headings, True, top


def _times(course: Course, start: float, cell: float, y: int) -> list[tuple[float, float, str]]:
    xs = (start + (np.arange(len(course.times)) + 0.5) * cell).round(1).tolist()
    labels = time_labels(xs, course.times.tolist(), y, 7.5)
    # A label may not reach into the next block.
    room = len(xs) * cell
    return [
        (min(x, round(start + room - half + 1, 1)), y, text)
        for x, y, text in labels
        if 2 * (half := text_width(text, 7.5) / 2) <= room + 2
    ]


def _cells(levels: np.ndarray) -> list[tuple[int, str]]:
    """For each shade, one path of strokes a cell long and a cell thick."""
    paths: dict[int, list[str]] = {}
    for row, cells in enumerate(levels.tolist()):
        for column, level in enumerate(cells):
            paths.setdefault(level, []).append(f"M{column} {row}h1")
    return [(level, "".join(steps)) for level, steps in paths.items()]


def _outline(owner: Owner, course: Course, start: float, cell: float, top: int) -> str:
    module, part, row, n_rows = owner
    if course.condition not in module["conditions"] or not n_rows:
        return ""
    columns = np.flatnonzero(part.spans(course.times))
    if not len(columns):
        return ""
    width = round(len(columns) * cell, 1)
    return f"M{start + columns[0] * cell:.1f} {top + row * _ROW}h{width}v{n_rows * _ROW}h-{width}z"
