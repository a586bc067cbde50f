"""A dot plot of enriched terms."""

import math
from collections.abc import Sequence
from itertools import groupby

from modstore.db.catalog import Row
from modstore.report.figures.drawing import Scale, shortened
from modstore.report.figures.figure import FULL, Figure

_LEFT, _RIGHT, _ROW = 330, 120, 15


def dot_plot(terms: Sequence[Row]) -> Figure:
    x = Scale(0, 1.08 * max(-term["log10_p_adjusted"] for term in terms), _LEFT, FULL - _RIGHT)
    most, has_sources = max(term["hits"] for term in terms), len({t["source"] for t in terms}) > 1
    headings, rows, y = [], [], 0
    for (source, namespace), group in groupby(terms, lambda term: term["group"]):
        names = [namespace.replace("_", " ")]
        if has_sources and source != namespace:
            names.insert(0, source)
        headings.append((0, (y := y + _ROW) - 3, shortened(": ".join(names), _LEFT)))
        for term in group:
            more = f" (+{len(term['folded'])})" if term["folded"] else ""
            rows.append(
                term
                | {"label": shortened(term["name"], _LEFT - 40) + more, "y": (y := y + _ROW) - 6}
                | {"x": float(x(-term["log10_p_adjusted"]))}
                | {"radius": round(2 + 4.5 * math.sqrt(term["hits"] / most), 1)}
            )
    parts = {"headings": headings, "rows": rows, "x": x, "bottom": y + 2}
    return Figure("terms", f"Terms of module {terms[0]['module_id']}", FULL, y + 32, parts)
