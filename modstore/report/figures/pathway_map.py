"""A pathway map from its own coordinates, with a module's genes coloured by their change."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from modstore.db.catalog import Row
from modstore.output import xml_text
from modstore.query.behaviour import time_text
from modstore.report.figures.axes import Axes
from modstore.report.figures.drawing import N_SHADES, colour_limit, condition_label, shades
from modstore.report.figures.figure import FULL, Figure
from modstore.report.figures.map_paths import line_paths, outline
from modstore.report.maps import EnrichedMap, Peak

# The room for a map on an upright and on a landscape A4 page, less its heading, key and caption.
_UPRIGHT, _LANDSCAPE = (FULL, 860), (1008, 600)
_LEGIBLE = 0.7  # The scale below which a map is worth a landscape page.
_MARGIN, _KEY = 14, 22
# Text fills its box, between these sizes in the map's own pixels. Below the least it spills over.
_LEAST_FONT, _MOST_FONT, _COMPOUND_FONT = 8, 13, 9
_CAPITAL, _SMALL = 0.68, 0.52  # The mean widths of Arial's letters, as shares of their size.
_MOST_LETTERS = 300


@dataclass(frozen=True)
class _Box:
    shape: Row
    style: str  # The shape's role, or for a gene: member, measured or unmeasured.
    label: str
    change: float = math.nan


def pathway_map(enriched: EnrichedMap, axes: Axes) -> Figure:
    peak, boxes = enriched.peak, [_box(shape, enriched.peak) for shape in enriched.shapes]
    left, top, width, height = _bounds(enriched.shapes, enriched.lines)
    scale = _scale(width, height)
    members = [box for box in boxes if box.style == "member"]
    changes = np.array([box.change for box in members])
    limit = colour_limit(changes)
    outlines, coloured, texts = defaultdict(list), defaultdict(list), list[Row]()
    for box in boxes:
        if box.style != "member":
            outlines[box.style].append(outline(box.shape))
            texts += _texts(box)
    for box, shade in zip(members, shades(changes, limit).tolist(), strict=True):
        coloured[shade].append(outline(box.shape))
        texts += _texts(box, is_on_dark=N_SHADES - 1 <= abs(shade - N_SHADES) <= N_SHADES)
    whole_width, bottom = max(round(width * scale), FULL), round(height * scale)
    shift = (whole_width - width * scale) / 2 - left * scale, -top * scale
    parts = {
        "transform": f"matrix({scale:.4f} 0 0 {scale:.4f} {shift[0]:.1f} {shift[1]:.1f})",
        **{"outlines": outlines, "coloured": sorted(coloured.items()), "texts": texts},
        **{"lines": line_paths(enriched.lines), "bottom": bottom, "limit": f"{limit:g}"},
        "place": f"in {condition_label(peak.condition, 140)} at {time_text(peak.time, axes.unit)}",
        "has_several": any(box.label.endswith("+") for box in members),
        "has_missing": bool(np.isnan(changes).any()),
    }
    title = f"{enriched.test['name']}, with the genes of module {enriched.test['module_id']}"
    return Figure("pathway_map", title, whole_width, bottom + _KEY, parts)


def _box(shape: Row, peak: Peak) -> _Box:
    if shape["role"] != "gene":
        return _Box(shape, shape["role"], shape["label"])
    members = [peak.genes[key] for key in shape["gene_ids"] if key in peak.genes]
    if not members:
        return _Box(shape, "measured" if shape["gene_ids"] else "unmeasured", shape["label"])
    symbol, change = max(members, key=lambda gene: np.nan_to_num(abs(gene[1]), nan=-1))
    # The label of a box of several genes is that of the first, which may not be in the module.
    label = symbol if shape["n_genes"] > 1 or not shape["label"] else shape["label"]
    return _Box(shape, "member", label + ("+" if len(members) > 1 else ""), change)


def _bounds(shapes: Sequence[Row], lines: Sequence[Row]) -> tuple[float, float, float, float]:
    xs = [shape["x"] + side * shape["width"] / 2 for shape in shapes for side in (-1, 1)]
    ys = [shape["y"] + side * shape["height"] / 2 for shape in shapes for side in (-1, 1)]
    xs += [x for line in lines for x in line["xs"]]
    ys += [y for line in lines for y in line["ys"]]
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    return left, top, max(xs) + _MARGIN - left, max(ys) + _MARGIN - top


def _scale(width: float, height: float) -> float:
    upright, landscape = (min(x / width, y / height, 1) for x, y in (_UPRIGHT, _LANDSCAPE))
    return upright if upright >= _LEGIBLE else max(upright, landscape)


def _texts(box: _Box, is_on_dark: bool = False) -> Iterator[Row]:
    """Each line of a label, as large as its box allows."""
    shape, text = box.shape, xml_text(box.label[:_MOST_LETTERS]).strip()
    if not text:
        return
    y, size = shape["y"], float(_COMPOUND_FONT)
    if box.style == "compound" and shape["width"] < _width(text) * _LEAST_FONT / 2:
        lines, y = [text], y - shape["height"] / 2 - size / 2 - 1  # Above a dot.
    else:
        ways = [text.splitlines()]
        if len(ways[0]) == 1:
            widths = (math.ceil(len(text) / n_lines) + 3 for n_lines in (2, 3))
            ways += [textwrap.wrap(text, width, break_long_words=False) for width in widths]
        lines = max(ways, key=lambda way: _fitting_size(way, shape))
        size = max(_fitting_size(lines, shape), _LEAST_FONT)
    if box.style == "group":
        y -= shape["height"] / 2 + size * len(lines) / 2  # Its members fill it.
    style = "member on dark" if is_on_dark else box.style
    for index, line in enumerate(lines):
        baseline = y + size * (1.05 * (index - (len(lines) - 1) / 2) + 0.35)
        place = {"x": round(shape["x"], 1), "y": round(baseline, 1), "size": round(size, 1)}
        yield place | {"text": line, "style": style}


def _fitting_size(lines: Sequence[str], shape: Row) -> float:
    across = (shape["width"] - 3) / max(map(_width, lines))
    return min(across, shape["height"] / (1.05 * len(lines) + 0.2), _MOST_FONT)


def _width(text: str) -> float:
    return sum(_CAPITAL if letter.isupper() else _SMALL for letter in text) + _SMALL / 2
