"""The pathway maps that are enriched in a section's modules, and which of them a report draws."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from modstore.db.catalog import Row
from modstore.report.options import Caps
from modstore.report.questions import Questions
from modstore.report.shapes import Changes, Shape

# A map is large, and says less each time that it is shown.
_MOST_REPEATS = {"html": 2, "pdf": 1}


@dataclass(frozen=True)
class Peak:
    """Where a module changes most, and the symbol and change there of each gene, by its id."""

    condition: str
    time: float
    genes: dict[str, tuple[str, float]]


@dataclass(frozen=True, eq=False)
class EnrichedMap:
    test: Row  # Of the section's module, or of a finer one.
    peak: Peak
    shapes: list[Row]
    lines: list[Row]


def gather_maps(
    questions: Questions,
    dataset: Row,
    changes: Changes,
    ids: Sequence[int],
    beside: Mapping[int, Row],
    caps: Caps,
) -> dict[int, list[EnrichedMap]]:
    """The best maps of the section of each of `ids`."""
    if "maps" not in dataset["kinds"]:
        return {}
    catalog, tests = questions.catalog, _best_tests(questions, ids, beside, caps.maps)
    shown = [test for each in tests.values() for test in each]
    if not shown:
        return {}
    terms, module_ids = (sorted({test[key] for test in shown}) for key in ("term", "module_id"))
    shapes = catalog.rows("report/map_shapes", terms=terms, input_id=dataset["input_id"])
    shapes_of = _grouped(shapes, "term")
    lines_of = _grouped(catalog.rows("report/map_lines", terms=terms), "term")
    members = _grouped(catalog.rows("catalog/members", module_ids=module_ids), "module_id")
    peaks = {key: _peak(changes.shape(beside[key], members[key])) for key in module_ids}
    return {
        key: [
            EnrichedMap(t, peaks[t["module_id"]], shapes_of[t["term"]], lines_of[t["term"]])
            for t in each
        ]
        for key, each in tests.items()
    }


def _best_tests(
    questions: Questions, ids: Sequence[int], beside: Mapping[int, Row], most: int
) -> dict[int, list[Row]]:
    """A small pathway can be lost in a large program and stand out in one of its finer modules."""
    homes = {
        key: module["family_id"] for key, module in beside.items() if module["family_id"] in ids
    }
    homes |= {key: key for key in ids}
    tests = questions.rows("Pathway maps", "report/maps", module_ids=list(homes))
    best: dict[int, dict[str, Row]] = defaultdict(dict)
    for test in sorted(tests, key=lambda test: test["module_id"] not in ids):
        best[homes[test["module_id"]]].setdefault(test["term"], test)
    return {key: list(found.values())[:most] for key, found in best.items()}


def _grouped(rows: Sequence[Row], column: str) -> dict[object, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _peak(shape: Shape) -> Peak:
    course, mean = shape.courses[shape.strongest[0]], shape.means[shape.strongest[0]]
    sizes = np.where(shape.parts[0].spans(course.times), np.nan_to_num(np.abs(mean)), -1)
    column = int(sizes.argmax())
    # Of several rows of one gene, that which changes most comes last, and stays.
    values = course.values[:, column]
    genes = {
        shape.genes[row]["gene_id"]: (shape.genes[row]["symbol"], float(values[row]))
        for row in np.argsort(np.nan_to_num(np.abs(values), nan=-1), kind="stable")
    }
    return Peak(course.condition, float(course.times[column]), genes)


def drawn_maps(
    offered: Sequence[Sequence[EnrichedMap]], caps: Caps, medium: str
) -> list[EnrichedMap]:
    """Those that a report draws, of what its sections offer. Repeats come after all others."""
    maps = [each for section in offered for each in section[: caps.maps]]
    seen, turns = Counter[str](), {}
    for each in sorted(maps, key=lambda each: each.test["log10_p"]):
        seen[each.test["term"]] += 1
        turns[each] = seen[each.test["term"]]
    kept = [each for each, turn in turns.items() if turn <= _MOST_REPEATS[medium]]
    return sorted(kept, key=turns.__getitem__)[: caps.all_maps]
