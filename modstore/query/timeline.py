"""The regulators and terms that lead at each time, in the order that they switch on or off."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from modstore.db.catalog import Catalog, Row

Point = tuple[str, float]  # A condition and a time.

# Rows of a timeline. With these, both fit on one page.
_MOST_ROWS = {"regulator": 28, "term": 22}
_MOST_CANDIDATES = 300  # Of each kind. More would name more folded ones, and take longer.
# Shares that folding asks for. With less of the head's targets, a hub such as SP1 takes in a
# hundred regulators; with less of the peak, a late regulator hides an early one.
_LEAST_OF_HEAD, _LEAST_OF_PEAK = 0.2, 0.75
_REFERENCES = {"regulator": {"network"}, "term": {"annotations", "maps"}}


@dataclass(frozen=True)
class Activity:
    """A regulator or a term in one data set."""

    source: str
    id: str
    name: str
    is_signed: bool
    scores: Mapping[Point, float]
    significant: frozenset[Point]
    folded: tuple[str, ...] = ()  # The names of those that it stands for.

    @cached_property
    def counted(self) -> dict[Point, float]:
        """The scores that a claim may rest on: the significant ones, or all if none was tested."""
        points = sorted(self.significant or self.scores)
        return {point: self.scores[point] for point in points}

    @cached_property
    def strength(self) -> float:
        """Rounded, so that the order of a parallel sum cannot break a tie."""
        return round(max(map(abs, self.counted.values())), 6)

    @cached_property
    def peak(self) -> Point:
        return max(self.counted, key=lambda point: round(abs(self.scores[point]), 6))

    @property
    def condition(self) -> str:
        return self.peak[0]

    @property
    def direction(self) -> str:
        return "up" if self.scores[self.peak] > 0 else "down"

    @cached_property
    def onset(self) -> float:
        """The first time at which it is halfway to its peak."""
        return min(
            time
            for (condition, time), score in self.counted.items()
            if condition == self.condition and score / self.scores[self.peak] >= 0.5
        )


@dataclass(frozen=True)
class Timeline:
    kind: str
    leaders: list[Activity]  # The best first.
    rows: list[Activity]  # The same, in order of onset.


def timelines(catalog: Catalog, dataset: Row) -> list[Timeline]:
    """One for regulators if there is a network, and one for terms with annotations or maps."""
    kinds = [kind for kind, needed in _REFERENCES.items() if needed & set(dataset["kinds"])]
    if not kinds:
        return []
    candidates = catalog.rows("catalog/leading_sets", **dataset, limit=_MOST_CANDIDATES)
    found = []
    for kind in kinds:
        rows = {(row["source"], row["id"]): row for row in candidates if row["kind"] == kind}
        scored = activities(catalog, dataset, kind, [key for _, key in rows])
        found.append(timeline(kind, [(each, rows[k]) for k, each in scored.items() if k in rows]))
    return found


def activities(
    catalog: Catalog, dataset: Row, kind: str, ids: Iterable[str]
) -> dict[tuple[str, str], Activity]:
    """By source and id."""
    found, input_id = {}, dataset["input_id"]
    for row in catalog.rows("catalog/set_activities", input_id=input_id, kind=kind, ids=list(ids)):
        points = list(zip(row["conditions"], row["times"], strict=True))
        passed = zip(points, row["are_significant"], strict=True)
        found[row["source"], row["id"]] = Activity(
            source=row["source"],
            id=row["id"],
            name=row["name"],
            is_signed=row["is_signed"],
            scores=dict(zip(points, row["scores"], strict=True)),
            significant=frozenset(point for point, is_significant in passed if is_significant),
        )
    return found


def timeline(kind: str, candidates: Sequence[tuple[Activity, Row]]) -> Timeline:
    """Each candidate comes with its `genes`, and whether it `is_secondary`, as a location is."""
    leaders: list[Activity] = []
    rows: list[Activity] = []
    for is_secondary in (False, True):
        tier = [
            (a, set(row["genes"])) for a, row in candidates if row["is_secondary"] == is_secondary
        ]
        chosen = _by_merit(_folded(tier, kind))[: _MOST_ROWS[kind] - len(leaders)]
        leaders += chosen
        rows += sorted(chosen, key=switching_order)
    return Timeline(kind, leaders, rows)


def switching_order(each: Activity) -> tuple[float, bool, str, float]:
    return each.onset, each.direction == "down", each.condition, -abs(each.scores[each.peak])


def _folded(sets: Sequence[tuple[Activity, set[str]]], kind: str) -> list[Activity]:
    """Each goes under the strongest that shares most of its genes and moves as it does."""
    heads: list[tuple[Activity, set[str], list[str]]] = []
    for each, genes in sorted(sets, key=lambda pair: (-pair[0].strength, pair[0].id)):
        for head, head_genes, names in heads:
            if _moves_like(head, each) and _share_most(head_genes, genes, kind):
                names.append(each.name)
                break
        else:
            heads.append((each, genes, [each.name]))
    return [replace(head, folded=tuple(dict.fromkeys(names))[1:]) for head, _, names in heads]


def _share_most(head: set[str], other: set[str], kind: str) -> bool:
    """A term is told by its parent or its child. A regulon inside another is a regulator apart."""
    n_shared = len(head & other)
    if kind == "term":
        return 2 * n_shared > min(len(head), len(other))
    return 2 * n_shared > len(other) and n_shared >= _LEAST_OF_HEAD * len(head)


def _moves_like(head: Activity, other: Activity) -> bool:
    """Whether the head's row shows the other's peak."""
    return head.counted.get(other.peak, 0) / other.scores[other.peak] >= _LEAST_OF_PEAK


def _by_merit(found: Sequence[Activity]) -> list[Activity]:
    """By size alone the strongest time would take every row, and by place alone the weakest would
    count as much. So a score is divided by the root of its place among those of its time and sign.
    """
    races = defaultdict(list)
    for index, each in enumerate(found):
        for point, score in each.counted.items():
            races[point, score > 0].append((-round(abs(score), 6), index))
    merits = [0.0] * len(found)
    for race in races.values():
        for place, (size, index) in enumerate(sorted(race), start=1):
            merits[index] = max(merits[index], -size / math.sqrt(place))
    return [found[index] for index in sorted(range(len(found)), key=lambda i: -merits[i])]
