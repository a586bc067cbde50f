"""A sample sheet that holds the best guess, for a person to correct."""

import csv
import io
import math
import re
from collections.abc import Sequence

from modstore.model import Design

# What a spreadsheet would run, or turn into a number or a date, and what starts a comment.
_AT_RISK = re.compile(
    r"(?!(?:0|[1-9]\d{0,10})$)(?:'*[=+@#-]|'*[\d\s.,:/-]+(?:e[+-]?\d+)?$"
    r"|'*(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)[ /-]?\d+$)",
    re.IGNORECASE,
)


def draft_sheet(guess: Design, titles: Sequence[str] | None = None) -> str:
    """Tab-separated. A time that could not be guessed asks to be filled in."""
    samples = guess.samples
    columns = {"sample": [_guarded(sample.name) for sample in samples]}
    if titles:
        columns["title"] = list(map(_guarded, titles))
    columns[f"time_{guess.time_unit}" if guess.time_unit else "time"] = [
        f"fill in for {sample.name}" if math.isnan(sample.time) else f"{sample.time:.15g}"
        for sample in samples
    ]
    for heading in ("condition", "subject", "batch", "replicate", "library"):
        if any(cells := [_guarded(getattr(sample, heading)) for sample in samples]):
            columns[heading] = cells
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([list(columns), *zip(*columns.values(), strict=True)])
    return text.getvalue()


def _guarded(cell: str) -> str:
    return f"'{cell}" if _AT_RISK.match(cell) else cell


def unguarded(cell: str) -> str:
    """A sheet's cell, less the apostrophe that keeps it text in a spreadsheet."""
    return cell[1:] if cell.startswith("'") and _AT_RISK.match(cell[1:]) else cell
