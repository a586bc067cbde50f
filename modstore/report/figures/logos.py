"""Sequence logos: a row for each motif, with its statistics beside it."""

from collections.abc import Sequence

import numpy as np

from modstore.db.catalog import Row
from modstore.report.figures.drawing import shortened
from modstore.report.figures.figure import FULL, Figure

_ROW, _LETTERS, _ROOM, _WIDEST = 27, 22, 190, 12


def logos(motifs: Sequence[Row]) -> Figure:
    rows: list[Row] = [
        motif
        | {"bottom": 14 + _ROW * (place + 1), "letters": _letters(np.array(motif["matrix"]))}
        | {
            "label": shortened(motif["motif"], 140),
            "names": shortened(motif["known_as"] or "", 170),
        }
        for place, motif in enumerate(motifs)
    ]
    title = f"Motifs of module {motifs[0]['module_id']}"
    return Figure("logos", title, FULL, rows[-1]["bottom"] + 4, {"rows": rows})


def _letters(shares: np.ndarray) -> list[tuple[str, float, float, float, float]]:
    """Each letter with its left, top, width and height. A stack is as high as its information."""
    bits = 2 + (shares * np.log2(np.maximum(shares, 1e-9))).sum(axis=1)
    width, letters = round(min(_ROOM / len(shares), _WIDEST), 2), []
    for place, heights in enumerate((shares * bits[:, None] * _LETTERS / 2).tolist()):
        top = 0.0
        for height, letter in sorted(zip(heights, "ACGT", strict=True)):
            if height > 0.7:
                top -= height
                letters.append(
                    (letter, round(place * width, 1), round(top, 1), width, round(height, 1))
                )
    return letters
