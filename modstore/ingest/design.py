"""From a design as it was read to one that can be stored."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace

from modstore.formats.expression.sheet.table import grouped
from modstore.formats.files import InputFile
from modstore.ingest.baseline import share_baseline
from modstore.model import Design
from modstore.notices import examples, notify

_ALLELES = re.compile(r"(?<![a-z])(?:([a-z])/?\1)+(?![a-z])", re.IGNORECASE)


def tidy_design(file: InputFile, design: Design, name: str) -> Design:
    design = share_baseline(file, _one_spelling(design))
    samples = sorted(replace(s, condition=s.condition or name) for s in design.samples)
    if len({(s.condition, s.time) for s in samples}) == len({s.condition for s in samples}):
        problem = "there is only one time point, so nothing moves over time"
        raise file.error(problem, "Give a time series.", 1)
    times = grouped((s.condition for s in samples), (s.time for s in samples))
    if lone := [condition for condition, own in times.items() if len(own) == 1]:
        notify(f"There is only one time, and so no course, for {examples(lone, 6)}.")
    return replace(design, samples=tuple(samples))


def _one_spelling(design: Design) -> Design:
    """`cold`, `Cold` and `cold.` are one condition, under its commonest spelling.

    The genotypes `AA`, `Aa` and `aa` are three.
    """

    def plain(condition: str) -> str:
        folded = " ".join(unicodedata.normalize("NFKC", condition).casefold().rstrip(".").split())
        return folded + "".join(match[0] for match in _ALLELES.finditer(condition))

    counts = Counter(sample.condition for sample in design.samples)
    usual: dict[str, str] = {}
    for spelling in sorted(counts, key=lambda spelling: (-counts[spelling], spelling)):
        if usual.setdefault(plain(spelling), spelling) != spelling:
            notify(f"Condition {spelling!r} is taken to be {usual[plain(spelling)]!r}.")
    samples = (
        replace(sample, condition=usual[plain(sample.condition)]) for sample in design.samples
    )
    return replace(design, samples=tuple(dict.fromkeys(samples)))
