"""Beside the snapshots: ranks over time, and each regulator's score against its own expression."""

import numpy as np

from modstore.db.catalog import Row
from modstore.report.figures.drawing import (
    Scale,
    dots_path,
    line_path,
    number_text,
    shortened,
    time_labels,
    time_title,
)
from modstore.report.figures.figure import HALF, Figure
from modstore.report.regulation import Regulation, Series

_HEIGHT, _TOP, _BOTTOM, _NAMES = 190, 10, 160, 62
_N_RANKED, _N_VARYING, _N_ROLES = 5, 3, 7


def ranks(regulation: Regulation, series: Series, unit: str | None) -> Figure:
    varying = series.most_varying[:_N_VARYING].tolist()
    shown = list(dict.fromkeys(series.leaders(_N_RANKED).tolist() + varying))
    logs = np.log(np.where(np.isfinite(series.ranks), series.ranks, np.nan)[:, shown])
    y = Scale(0, max(float(np.nanmax(logs)), np.log(5)), _TOP, _BOTTOM - 6)
    xs = np.linspace(44, HALF - _NAMES - 18, len(series.times)).round(1).tolist()
    lines: list[Row] = []
    for index, ys in zip(shown, y(logs).T.tolist(), strict=True):
        points = [(x, level) for x, level in zip(xs, ys, strict=True) if level == level]
        name = shortened(regulation.regulators[index], _NAMES, 8.5)
        line = {"path": line_path(xs, ys), "dots": dots_path(points), "end": points[-1]}
        lines.append(line | {"name": name, "varies": index in varying})
    lines.sort(key=lambda line: line["end"][1])
    marks = [rank for rank in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if np.log(rank) <= y.high]
    parts = {
        "lines": lines,
        "levels": _apart([line["end"][1] for line in lines]),
        "ticks": list(zip(y(np.log(marks)).tolist(), marks, strict=True)),
        "times": time_labels(xs, series.times.tolist(), _BOTTOM + 11),
        "right": HALF - _NAMES - 18,
        "axis": time_title(unit),
    }
    return Figure("ranks", f"Ranks of regulators in {series.condition}", HALF, _HEIGHT, parts)


def _apart(levels: list[float], gap: float = 10) -> list[float]:
    """Rising heights for labels, moved as far as it takes for none to touch."""
    steps = gap * np.arange(len(levels))
    spread = np.maximum.accumulate(np.array(levels) - steps)
    return (np.minimum(spread, _BOTTOM - steps[-1]) + steps).round(1).tolist()


def roles(regulation: Regulation, series: Series, unit: str | None) -> Figure:
    """A bar for the score, and a tick for the regulator's own |z|, on one scale in each row."""
    shown = series.leaders(_N_ROLES)
    scores, own = series.scores[:, shown].T, series.own[:, shown].T
    tops = np.nanmax(np.hstack([scores, own]), axis=1)
    step, rise = (HALF - _NAMES - 34) / len(series.times), (_BOTTOM - _TOP + 6) / _N_ROLES
    xs = (_NAMES + (np.arange(len(series.times)) + 0.5) * step).round(1).tolist()
    bars: dict[str, list[str]] = {"regulator": [], "target": [], "unmeasured": []}
    ticks, rows, width = [], [], round(min(step * 0.6, 16), 1)
    for row, index in enumerate(shown):
        base, scale = round(_TOP - 6 + rise * (row + 1)), (rise - 5) / tops[row]
        name = shortened(regulation.regulators[index], _NAMES - 4, 8.5)
        rows.append((base, name, number_text(float(f"{tops[row]:.2g}"))))
        for x, score, level in zip(xs, scores[row].tolist(), own[row].tolist(), strict=True):
            role = "unmeasured" if level != level else "regulator" if score >= level else "target"
            bars[role].append(f"M{x} {base}v-{score * scale:.1f}")
            if level == level:
                ticks.append(
                    f"M{x - width * 0.75:.1f} {base - level * scale:.1f}h{width * 1.5:.1f}"
                )
    parts = {
        "bars": {role: "".join(steps) for role, steps in bars.items()},
        "width": width,
        "ticks": "".join(ticks),
        "rows": rows,
        "left": _NAMES,
        "right": HALF - 34,
        "times": time_labels(xs, series.times.tolist(), rows[-1][0] + 11),
        "axis": time_title(unit),
    }
    title = f"Scores against own expression in {series.condition}"
    return Figure("roles", title, HALF, rows[-1][0] + 42, parts)
