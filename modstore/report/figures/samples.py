"""The samples: their design, how replicates agree, and their principal components."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np

from modstore.db.catalog import Row
from modstore.report.figures.drawing import (
    Label,
    Scale,
    condition_label,
    dots_path,
    line_path,
    number_text,
    text_width,
    time_labels,
    time_title,
)
from modstore.report.figures.figure import FULL, Figure
from modstore.report.quality import Quality

_ROW, _LONGEST_NAME = 14, 170
_MAX_KEYED = 24  # Eight colours in three shapes.
_MAX_TIMES_LABELLED = 30


def design(samples: Sequence[Row], unit: str | None) -> Figure:
    counts = Counter((sample["condition"], sample["time"]) for sample in samples)
    names = {name: row for row, name in enumerate(dict.fromkeys(name for name, _ in counts))}
    times = sorted({time for _, time in counts})
    left = _margin(list(names))
    step = min((FULL - left - 10) / len(times), 46)
    xs = {time: round(left + step * (place + 0.5), 1) for place, time in enumerate(times)}
    cells = [(xs[time], _ROW * names[name] + 8, n) for (name, time), n in counts.items()]
    bottom, size = _ROW * len(names) + 2, min(step - 1, 12)
    parts = {
        "names": [
            (left - 5, _ROW * row + 11, condition_label(n, _LONGEST_NAME))
            for n, row in names.items()
        ],
        "lines": "".join(
            f"M{left} {_ROW * row + 8}h{step * len(times):.0f}" for row in names.values()
        ),
        "dots": dots_path((x, y) for x, y, _ in cells),
        "size": round(max(size, 2), 1),
        "counts": [
            (x, y + 3, str(n)) for x, y, n in cells if max(counts.values()) > 1 and size > 9
        ],
        "times": time_labels(list(xs.values()), times, bottom + 10),
        "middle": round(left + step * len(times) / 2),
        "axis": time_title(unit),
    }
    return Figure("design", "The design", round(left + step * len(times) + 10), bottom + 28, parts)


def _margin(names: Sequence[str]) -> int:
    return round(min(max(map(text_width, names)), _LONGEST_NAME)) + 8


def agreement(samples: Sequence[Row], unit: str | None) -> Figure:
    """A row for each condition, or for each time if there is only one."""
    found = [sample for sample in samples if np.isfinite(sample["agreement"])]
    by_time = len({sample["condition"] for sample in samples}) == 1
    rows = {
        f"{number_text(key)} {unit or ''}" if by_time else key: [s["agreement"] for s in group]
        for key, group in groupby(found, itemgetter("time" if by_time else "condition"))
    }
    left, bottom = _margin(list(rows)), _ROW * len(rows) + 2
    lowest = min(sample["agreement"] for sample in found)
    x = Scale(lowest - max(0.05 * (1 - lowest), 1e-3), 1, left, left + 380)
    levels = [_ROW * row + 8 for row in range(len(rows))]
    parts = {
        "names": [
            (left - 5, y + 3, condition_label(n, _LONGEST_NAME))
            for n, y in zip(rows, levels, strict=True)
        ],
        "lines": "".join(f"M{left} {y}H{x.end}" for y in levels),
        "dots": dots_path(
            (at, y)
            for values, y in zip(rows.values(), levels, strict=True)
            for at in x(values).tolist()
        ),
        "x": x,
        "bottom": bottom,
    }
    return Figure("replicates", "Agreement of replicates", x.end + 16, bottom + 30, parts)


def components(quality: Quality, unit: str | None) -> Figure:
    samples = quality.samples
    x = Scale.around([sample["x"] for sample in samples], 48, 460, 0.07)
    y = Scale.around([sample["y"] for sample in samples], 250, 6, 0.07)
    groups, means = [], []
    for name, members in groupby(samples, itemgetter("condition")):
        points = [
            (time, np.array([(x(s["x"]), y(s["y"])) for s in each]))
            for time, each in groupby(members, itemgetter("time"))
        ]
        middles = [(time, *places.mean(axis=0).round(1).tolist()) for time, places in points]
        groups.append(
            {
                "name": condition_label(name, FULL - 490),
                "places": np.vstack([p for _, p in points]).tolist(),
            }
            | {"path": line_path([m[1] for m in middles], [m[2] for m in middles])}
        )
        means += middles
    is_keyed = 1 < len(groups) <= _MAX_KEYED
    parts = {
        "groups": groups,
        "is_keyed": is_keyed,
        "labels": _point_labels(means, groups, unit) if len(means) <= _MAX_TIMES_LABELLED else [],
        "x": x,
        "y": y,
        "explained": [f"{share:.0%}" for share in quality.explained],
    }
    return Figure(
        "pca", "Principal components of the samples", FULL if is_keyed else 490, 282, parts
    )


def _point_labels(
    means: Sequence[Sequence[float]], groups: Sequence[Row], unit: str | None
) -> list[Label]:
    """Each time beside its point, in the first corner that is free of marks and other labels."""
    taken = [(x - 4, y - 4, x + 4, y + 4) for group in groups for x, y in group["places"]]
    labels = []
    for time, x, y in means:
        width = text_width(text := f"{number_text(time)} {unit or ''}".strip(), 8)
        for left, top in (
            (x + 5, y - 12),
            (x + 5, y + 4),
            (x - 5 - width, y - 12),
            (x - 5 - width, y + 4),
        ):
            is_free = not any(
                left < right and left + width > start and top < bottom and top + 8 > upper
                for start, upper, right, bottom in taken
            )
            if is_free and left > 50 and 0 < top < 241:
                taken.append((left, top, left + width, top + 8))
                labels.append((round(left, 1), round(top + 7, 1), text))
                break
    return labels
