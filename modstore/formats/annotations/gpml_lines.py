"""GPML's attributes under one set of names, and the course of its lines."""

import math
from collections.abc import Iterator, Mapping

from lxml.etree import _Element as Element

from modstore.formats.annotations.pathway import Line, Point, coordinate

_NAMES_OF_2013 = {
    **{"elementid": "graphid", "elementref": "graphref", "title": "name"},
    **{"datasource": "database", "identifier": "id"},
}
_ROTATIONS = {"Top": 0, "Right": math.pi / 2, "Bottom": math.pi, "Left": -math.pi / 2}
_HEADS = {
    **dict.fromkeys(("", "line", "undirected", "mim-branching-left", "mim-branching-right")),
    **dict.fromkeys(("tbar", "inhibition", "mim-inhibition", "sbgn-inhibition"), "bar"),
    **dict.fromkeys(("catalysis", "mim-catalysis", "sbgn-catalysis"), "dot"),
}
# Open shapes, as points within a box from -1 to 1.
_OUTLINES: dict[str, list[Point]] = {
    "brace": [(-1, 1), (-0.9, 0), (-0.1, 0), (0, -1), (0.1, 0), (0.9, 0), (1, 1)],
    "arc": [(math.cos(math.pi * step / 12), math.sin(math.pi * step / 12)) for step in range(13)],
}
_STUB = 20  # How far an elbow runs out of a box before it turns back.


class Attributes:
    """Those of an element or of its `child`. Version 2021 changed their case, and renamed some."""

    def __init__(self, element: Element, child: str | None = None) -> None:
        self.element, self.tag = element, element.tag.rpartition("}")[2]
        found = element if child is None else element.find(f"{{*}}{child}")
        given = {} if found is None else {str(k).lower(): str(v) for k, v in found.items()}
        self._values = {_NAMES_OF_2013.get(name, name): text for name, text in given.items()}

    def get(self, name: str) -> str:
        return self._values.get(name, "").strip()

    def number(self, name: str, default: str = "") -> float:
        return coordinate(self.get(name) or default, self.element.sourceline)

    @property
    def rotation(self) -> float:
        named = self.get("rotation")
        return _ROTATIONS[named] if named in _ROTATIONS else self.number("rotation", "0")


def outline(graphics: Attributes) -> Line | None:
    """A brace or an arc as a line."""
    if (unit := _OUTLINES.get(graphics.get("shapetype").lower())) is None:
        return None
    x, y, width, height = map(graphics.number, ("centerx", "centery", "width", "height"))
    turn = complex(math.cos(graphics.rotation), math.sin(graphics.rotation))
    offsets = [complex(across * width, down * height) / 2 * turn for across, down in unit]
    return Line([(x + offset.real, y + offset.imag) for offset in offsets])


def read_lines(root: Element) -> Iterator[Line]:
    courses = {
        line: points
        for line in root.iter("{*}Interaction", "{*}GraphicalLine", "{*}Line")
        if len(points := [Attributes(point) for point in line.iter("{*}Point")]) > 1
    }
    # An elbow meets another line at a right angle.
    anchor_axes = {
        Attributes(anchor).get("graphid"): 1 - _main_axis(_place(points[0]), _place(points[-1]))
        for line, points in courses.items()
        for anchor in line.iter("{*}Anchor")
    }
    for line, points in courses.items():
        graphics, places = Attributes(line, "Graphics"), list(map(_place, points))
        if graphics.get("connectortype").lower() in ("elbow", "curved"):
            places = _elbow(places, _side(points[0], anchor_axes), _side(points[-1], anchor_axes))
        tail, head = (_HEADS.get(points[end].get("arrowhead").lower(), "arrow") for end in (0, -1))
        yield Line(places, head, tail, graphics.get("linestyle").lower() in ("broken", "dashed"))


def _place(point: Attributes) -> Point:
    return point.number("x"), point.number("y")


def _main_axis(start: Point, end: Point) -> int:
    return int(abs(end[1] - start[1]) > abs(end[0] - start[0]))


def _side(point: Attributes, anchor_axes: Mapping[str, int]) -> tuple[int, float]:
    """The axis along which a line leaves this end, and the direction, or 0 if either will do."""
    if (key := point.get("graphref")) and key in anchor_axes:
        return anchor_axes[key], 0
    offset = point.number("relx", "0"), point.number("rely", "0")
    axis = _main_axis((0, 0), offset)
    return axis, math.copysign(1, offset[axis]) if offset[axis] else 0


def _elbow(places: list[Point], first: tuple[int, float], last: tuple[int, float]) -> list[Point]:
    """The corners. A file gives the middle of each inner stretch, and only if it has been moved."""
    (start, *middles, end), (axis, direction) = places, first
    if not middles and axis == last[0]:
        level = (start[axis] + end[axis]) / 2
        if direction and direction == last[1]:
            level += direction * (abs(start[axis] - level) + _STUB)
        middles = [(level, level)]
    corners = [start]
    for x, y in [*middles, end]:
        corners.append((corners[-1][0], y) if axis else (x, corners[-1][1]))
        axis = 1 - axis
    return [*corners, end]
