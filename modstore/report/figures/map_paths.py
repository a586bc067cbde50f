"""The shapes and lines of a pathway map as SVG path data, so that each style takes one path."""

from collections.abc import Sequence

from modstore.db.catalog import Row

_CORNER = 7
# The marks at a line's end, which is at 0 and points along the real axis.
_MARKS: dict[str, Sequence[complex]] = {
    "arrow": (0, -9 + 3.5j, -9 - 3.5j),
    "bar": (-1 + 6j, -3 + 6j, -3 - 6j, -1 - 6j),
    "dot": (0, -1 + 2.5j, -3.5 + 3.5j, -6 + 2.5j, -7, -6 - 2.5j, -3.5 - 3.5j, -1 - 2.5j),
}


def outline(shape: Row) -> str:
    if shape["form"] == "none":
        return ""
    width, height = shape["width"], shape["height"]
    left, top = shape["x"] - width / 2, shape["y"] - height / 2
    if shape["form"] == "box":
        return f"M{left:.1f} {top:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"
    if shape["form"] == "oval":
        half = f"a{width / 2:.1f} {height / 2:.1f} 0 0 1 "
        return f"M{left:.1f} {shape['y']:.1f}{half}{width:.1f} 0{half}{-width:.1f} 0z"
    r = round(min(_CORNER, width / 2, height / 2), 1)
    across, down = width - 2 * r, height - 2 * r
    return (
        f"M{left + r:.1f} {top:.1f}h{across:.1f}q{r} 0 {r} {r}v{down:.1f}q0 {r} {-r} {r}"
        f"h{-across:.1f}q{-r} 0 {-r} {-r}v{-down:.1f}q0 {-r} {r} {-r}z"
    )


def line_paths(lines: Sequence[Row]) -> dict[str, str]:
    """The solid lines, the dashed ones, and the marks at their ends."""
    paths: dict[str, list[str]] = {"solid": [], "dashed": [], "marks": []}
    for line in lines:
        points = [complex(x, y) for x, y in zip(line["xs"], line["ys"], strict=True)]
        paths["dashed" if line["is_dashed"] else "solid"].append(_through(points))
        paths["marks"] += [_mark(line["head"], points[::-1]), _mark(line["tail"], points)]
    return {style: "".join(parts) for style, parts in paths.items()}


def _mark(name: str | None, points: Sequence[complex]) -> str:
    """At the first of the points."""
    step = next((points[0] - point for point in points if abs(points[0] - point) > 0.5), None)
    if name is None or step is None:
        return ""
    return _through([points[0] + corner * step / abs(step) for corner in _MARKS[name]]) + "z"


def _through(points: Sequence[complex]) -> str:
    return "M" + " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)
