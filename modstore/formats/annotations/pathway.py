"""What the readers of pathway maps return, and what they share."""

import math
from dataclasses import dataclass, field

Point = tuple[float, float]

_FARTHEST = 1e6  # Pixels. The largest published maps span a few thousand.


class MapError(ValueError):
    """What is wrong in a map, and on which line."""

    def __init__(self, problem: str, line: int | None) -> None:
        super().__init__(problem)
        self.line = line


@dataclass(frozen=True)
class Gene:
    """A gene as a map names it. Either name may be missing."""

    id: str | None
    label: str | None


@dataclass(frozen=True)
class Shape:
    role: str  # gene, compound, process, label, shape, group or state
    form: str  # box, round, oval or none
    x: float  # Of the centre.
    y: float
    width: float
    height: float
    label: str = ""
    genes: tuple[Gene, ...] = ()


@dataclass(frozen=True)
class Line:
    points: list[Point]
    head: str | None = None  # arrow, bar or dot, at the last point
    tail: str | None = None
    is_dashed: bool = False


@dataclass(frozen=True)
class Pathway:
    term: str
    name: str
    shapes: list[Shape] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


def coordinate(text: str | None, line: int | None) -> float:
    try:
        value = float(text or "nan")
    except ValueError:
        value = math.nan
    if not abs(value) < _FARTHEST:
        found = f"cannot be {text[:30]!r}" if text else "is missing"
        raise MapError(f"a position or size {found}", line)
    return value


def around(members: list[Shape], margin: float, form: str = "box", label: str = "") -> Shape:
    """The group that holds these shapes."""
    left = min(shape.x - shape.width / 2 for shape in members) - margin
    right = max(shape.x + shape.width / 2 for shape in members) + margin
    top = min(shape.y - shape.height / 2 for shape in members) - margin
    bottom = max(shape.y + shape.height / 2 for shape in members) + margin
    centre = (left + right) / 2, (top + bottom) / 2
    return Shape("group", form, *centre, right - left, bottom - top, label)
