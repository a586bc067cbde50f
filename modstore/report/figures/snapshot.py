"""Regulatory snapshots: regulators on an upper half circle, targets on a lower, arcs between.

A snapshot has fixed places, and a frame says who stands at each. The page's script shows another
time by putting that frame's regulators in the same places.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Floats
from modstore.report.figures.drawing import colour_limit, evenly, number_text, shades, shortened
from modstore.report.figures.figure import FULL, HALF, Figure
from modstore.report.regulation import N_REGULATORS, N_TARGETS, Regulation, Series

THRESHOLD = 0.05  # The least score shown, as a share of the best on its scale.


@dataclass(frozen=True)
class _Size:
    n_regulators: int
    n_targets: int
    upper: int
    lower: int
    node: float  # The radius of the best regulator.
    label: int


@dataclass(frozen=True)
class _Scales:
    """The score that takes the largest circle, and the fold change that takes the deepest shade."""

    best: float
    limit: float

    @classmethod
    def over(cls, conditions: Sequence[Series]) -> "_Scales":
        changes = np.concatenate([series.changes for series in conditions])
        return cls(max(series.scores.max() for series in conditions), colour_limit(changes))

    def radii(self, scores: Floats, size: _Size) -> Floats:
        return np.maximum(size.node * np.sqrt(scores / self.best), 1).round(1)

    def key(self, size: _Size) -> Row:
        scores = np.array([float(f"{self.best * share:.2g}") for share in _KEY_SHARES])
        circles = zip(self.radii(scores, size).tolist(), map(number_text, scores), strict=True)
        return {"circles": list(circles), "limit": number_text(self.limit)}


_LARGE, _SMALL = _Size(N_REGULATORS, N_TARGETS, 104, 88, 7.2, 52), _Size(10, 12, 41, 35, 5, 36)
_IN_A_ROW, _SMALL_HEIGHT, _LARGE_HEIGHT, _KEY_HEIGHT = 4, 172, 318, 38
_KEY_SHARES = 0.1, 0.4, 1


def live(regulation: Regulation, unit: str | None) -> tuple[Figure, Row]:
    """The strongest condition when its targets have changed most, and all frames for the script."""
    scales = _Scales.over(regulation.series)  # Any two conditions may stand side by side.
    everything = [_frames(series, scales, _LARGE, unit) for series in regulation.series]
    peak = int(np.nansum(np.abs(regulation.series[0].changes), axis=1).argmax())
    shot = _snapshot(regulation, everything[0][peak], _LARGE)
    data = {
        "regulators": [shortened(name, _LARGE.label, 8.5) for name in regulation.regulators],
        "names": regulation.regulators,
        "targets": regulation.targets,
        "aboveRegulator": regulation.regulators_of_regulator,
        "aboveTarget": regulation.regulators_of_target,
        "conditions": [series.condition for series in regulation.series],
        "frames": everything,
        "peak": peak,
        "threshold": THRESHOLD,
    }
    title = f"Regulatory snapshot in {regulation.series[0].condition}"
    parts = {"shot": shot, "key": scales.key(_LARGE)}
    return Figure("snapshot", title, HALF, _LARGE_HEIGHT + _KEY_HEIGHT, parts), data


def multiples(regulation: Regulation, series: Series, most: int, unit: str | None) -> Figure:
    scales = _Scales.over([series])
    frames = _frames(series, scales, _SMALL, unit)
    chosen = evenly(len(frames), most).tolist()
    n_rows = math.ceil(len(chosen) / _IN_A_ROW)
    n_columns = math.ceil(len(chosen) / n_rows)
    step, shots = FULL // max(n_columns, 3), []
    for place, index in enumerate(chosen):
        row, column = divmod(place, n_columns)
        centre = {"x": step * column + 85, "y": _SMALL_HEIGHT * row + 90}
        shots.append(_snapshot(regulation, frames[index], _SMALL) | centre)
    title = f"Regulatory snapshots in {series.condition}"
    width, height = max(step * n_columns, HALF), _SMALL_HEIGHT * n_rows + _KEY_HEIGHT
    return Figure("snapshots", title, width, height, {"shots": shots, "key": scales.key(_SMALL)})


def _frames(series: Series, scales: _Scales, size: _Size, unit: str | None) -> list[Row]:
    """At each time: the regulators by falling score, with areas in proportion to it."""
    order = np.argsort(series.ranks, axis=1, kind="stable")[:, : size.n_regulators]
    scores = np.take_along_axis(series.scores, order, axis=1)
    columns = {
        "at": series.times.tolist(),
        "time": [f"{number_text(time)} {unit or ''}".strip() for time in series.times],
        "order": order.tolist(),
        "shares": (scores / scales.best).round(3).tolist(),
        "radii": scales.radii(scores, size).tolist(),
        "shades": shades(series.changes[:, : size.n_targets], scales.limit).tolist(),
    }
    return [dict(zip(columns, frame, strict=True)) for frame in zip(*columns.values(), strict=True)]


@cache
def _places(n_places: int, distance: int, is_upper: bool) -> list[Row]:
    """Left to right over a half circle, leaving a gap where it meets the other half."""
    places = []
    for place in range(n_places):
        turn = 6 + 168 * (place + 0.5) / n_places
        angle = 180 + turn if is_upper else 180 - turn
        x, y = (round(distance * f(math.radians(angle))) for f in (math.cos, math.sin))
        side = -1 if turn < 90 else 1
        offset = side * (distance + (9 if is_upper and distance > 50 else 6))
        places.append(
            {"x": x, "y": y, "turn": round(angle - 180 * (side < 0), 1), "offset": offset}
        )
    return places


def _snapshot(regulation: Regulation, frame: Row, size: _Size) -> Row:
    font = 8.5 if size is _LARGE else 7
    regulators = [
        place
        | {"label": shortened(regulation.regulators[index], size.label, font), "index": index}
        | {"radius": radius, "is_shown": share >= THRESHOLD}
        for place, index, radius, share in zip(
            _places(len(frame["order"]), size.upper, True),
            *(frame[key] for key in ("order", "radii", "shares")),
            strict=True,
        )
    ]
    targets = [
        place | {"label": shortened(name, size.label + 8, font), "shade": shade}
        for place, name, shade in zip(
            _places(len(frame["shades"]), size.lower, False),
            regulation.targets,
            frame["shades"],
            strict=False,
        )
    ]
    arcs = _arcs(regulation, [node for node in regulators if node["is_shown"]], targets)
    return arcs | {
        "time": frame["time"],
        "regulators": regulators,
        "targets": targets,
        "font": font,
    }


def _arcs(regulation: Regulation, regulators: list[Row], targets: list[Row]) -> Row:
    """The arcs of the leading regulator stand apart from the rest, as the paper highlights them."""
    shown = {node["index"]: node for node in regulators}
    ends = [(node, regulation.regulators_of_regulator[node["index"]]) for node in regulators]
    ends += zip(targets, regulation.regulators_of_target, strict=False)
    groups: dict[str, list[str]] = {"regulates": [], "regulated": [], "others": []}
    for end, above in ends:
        for start in (
            shown[index] for index in above if index in shown and shown[index] is not end
        ):
            leader = regulators[0]
            group = "regulates" if start is leader else "regulated" if end is leader else "others"
            middle = f"{(start['x'] + end['x']) // 5} {(start['y'] + end['y']) // 5}"
            groups[group].append(f"M{start['x']} {start['y']}Q{middle} {end['x']} {end['y']}")
    return {name: "".join(arcs) for name, arcs in groups.items()}
