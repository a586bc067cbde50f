"""Regulatory snapshots: regulators on an upper half circle, targets on a lower, arcs between."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from modstore.db.catalog import Row
from modstore.model import Course
from modstore.report.drawing import change_colour

_UPPER_RADIUS, _LOWER_RADIUS = 74, 62
_MAX_TARGETS = 16

RegulatorsOf = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Node:
    """Angles are in degrees, clockwise from the right, as SVG has them."""

    gene_id: str
    label: str
    angle: float
    distance: float
    radius: float
    colour: str

    @property
    def x(self) -> int:
        return round(self.distance * math.cos(math.radians(self.angle)))

    @property
    def y(self) -> int:
        return round(self.distance * math.sin(math.radians(self.angle)))


@dataclass(frozen=True)
class Snapshot:
    """The arcs of the leading regulator are apart from the rest, as the paper highlights them."""

    time: float
    nodes: list[Node]
    regulates: str
    regulated_by: str
    others: str


@dataclass(frozen=True)
class SnapshotSeries:
    network: str
    condition: str
    snapshots: list[Snapshot]


def snapshot_series(
    rankings: Sequence[Row],
    genes: Sequence[Row],
    courses: Sequence[Course],
    networks: Mapping[str, RegulatorsOf],
) -> list[SnapshotSeries]:
    """One series for each network and condition. `courses` has a row for each of `genes`."""
    by_condition = {course.condition: course for course in courses}
    return [
        SnapshotSeries(
            network,
            condition,
            _series(list(rows), genes, by_condition[condition], networks[network]),
        )
        for (network, condition), rows in groupby(rankings, itemgetter("network", "condition"))
    ]


def _series(
    rankings: Sequence[Row], genes: Sequence[Row], course: Course, regulators_of: RegulatorsOf
) -> list[Snapshot]:
    # The same targets at every time: those in the network that change the most.
    strength = np.nan_to_num(np.abs(course.values)).max(axis=1)
    rows = [
        row
        for row in np.argsort(-strength, kind="stable")
        if genes[row]["gene_id"] in regulators_of
    ]
    rows = rows[:_MAX_TARGETS]
    changes = course.values[rows] / (strength.max() or 1)
    top_score = max(ranking["scores"][0] for ranking in rankings)
    snapshots = []
    for ranking in rankings:
        shares = changes[:, course.times.searchsorted(ranking["time"])]
        targets = [
            Node(
                genes[row]["gene_id"],
                genes[row]["symbol"],
                180 - angle,
                _LOWER_RADIUS,
                3.2,
                change_colour(share),
            )
            for row, angle, share in zip(rows, _angles(len(rows)), shares, strict=True)
        ]
        snapshots.append(
            _snapshot(ranking["time"], _regulators(ranking, top_score), targets, regulators_of)
        )
    return snapshots


def _angles(n_nodes: int) -> list[float]:
    """Spread nodes over a half circle, leaving a gap where it meets the other half."""
    return [round(8 + 164 * (place + 0.5) / n_nodes, 1) for place in range(n_nodes)]


def _regulators(ranking: Row, top_score: float) -> list[Node]:
    """Left to right by falling score, with areas in proportion to it."""
    ranked = zip(ranking["regulators"], ranking["symbols"], ranking["scores"], strict=True)
    return [
        Node(
            gene_id,
            symbol,
            180 + angle,
            _UPPER_RADIUS,
            max(round(7 * (score / top_score) ** 0.5, 1), 1),
            "#37474f",
        )
        for (gene_id, symbol, score), angle in zip(
            ranked, _angles(len(ranking["scores"])), strict=True
        )
    ]


def _snapshot(
    time: float, regulators: list[Node], targets: list[Node], regulators_of: RegulatorsOf
) -> Snapshot:
    shown, leader = {node.gene_id: node for node in regulators}, regulators[0]
    regulates, regulated_by, others = list[str](), list[str](), list[str]()
    for end in regulators + targets:
        for start in (shown[gene] for gene in regulators_of.get(end.gene_id, ()) if gene in shown):
            if start is not end:
                group = regulates if start is leader else regulated_by if end is leader else others
                group.append(_arc(start, end))
    return Snapshot(time, regulators + targets, *map("".join, (regulates, regulated_by, others)))


def _arc(start: Node, end: Node) -> str:
    """A curve that bends towards the centre."""
    return f"M{start.x} {start.y}Q{(start.x + end.x) // 5} {(start.y + end.y) // 5} {end.x} {end.y}"
