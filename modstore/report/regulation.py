"""A module's regulators over time, as arrays to draw snapshots from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from modstore.db.catalog import Catalog, Row
from modstore.model import Course, Floats, Indices
from modstore.query.timeline import Activity, activities
from modstore.report.questions import Questions

N_REGULATORS, N_TARGETS, _N_NOTED = 20, 24, 5

Wanted = tuple[Row, list[Row], list[Course]]  # A module, its genes, and the conditions to show.
_Masses = dict[tuple[str, str], Floats]  # For a condition and a regulator, its |z| at each time.


@dataclass(frozen=True)
class Series:
    """One condition. Rows are times; columns are the regulators, or for `changes` the targets."""

    condition: str
    times: Floats
    scores: Floats
    ranks: Floats  # Infinite where the regulator is not reached.
    own: Floats  # The size of the regulator's own z-score; NaN if it was not measured.
    changes: Floats

    def leaders(self, number: int) -> Indices:
        """The regulators with the highest mean score."""
        order = np.argsort(-self.scores.mean(axis=0), kind="stable")
        return order[self.scores[:, order].any(axis=0)][:number]

    def rank_range(self, regulator: int) -> tuple[int, int]:
        ranks = self.ranks[np.isfinite(self.ranks[:, regulator]), regulator]
        return int(ranks.min()), int(ranks.max())

    @property
    def most_varying(self) -> Indices:
        """Of the regulators ever among the leaders, those whose rank moves the most."""
        best, worst = self.ranks.min(axis=0), np.nan_to_num(self.ranks, posinf=0).max(axis=0)
        spread = np.where(best <= N_REGULATORS, (worst + 3) / (best + 3), 0)
        order = np.argsort(-spread, kind="stable")[:_N_NOTED]
        return order[spread[order] > 1]


@dataclass(frozen=True)
class Regulation:
    """One network. An edge leads from a regulator to a regulator, or to a target, by index."""

    network: str
    regulators: list[str]
    targets: list[str]
    regulators_of_regulator: list[list[int]]
    regulators_of_target: list[list[int]]
    series: list[Series]
    specific: list[Row]
    activities: list[Activity | None]  # Of each regulator, if it has enough measured targets.

    def leading_activities(self, series: Series, number: int) -> list[Activity]:
        """Those of a condition's leading regulators that have a score in it."""
        found = filter(None, (self.activities[index] for index in series.leaders(N_REGULATORS)))
        return [a for a in found if any(name == series.condition for name, _ in a.scores)][:number]


def gather_regulation(
    questions: Questions, dataset: Row, wanted: Sequence[Wanted]
) -> list[list[Regulation]]:
    """For each module, one `Regulation` for each network that reaches it."""
    catalog, ids = questions.catalog, [module["module_id"] for module, _, _ in wanted]
    if not catalog.column("SELECT 1 FROM _base.kernels"):
        return [[] for _ in wanted]
    places = [f"{m['module_id']} {c.condition}" for m, _, courses in wanted for c in courses]
    rankings = defaultdict(list)
    for row in catalog.rows("report/snapshots", places=places, limit=N_REGULATORS):
        rankings[row["module_id"]].append(row)
    regulators = sorted({row["regulator"] for rows in rankings.values() for row in rows})
    edges = _edges(catalog.rows("report/regulators_of", module_ids=ids, regulators=regulators))
    own = _own_masses(catalog, dataset, [row for rows in rankings.values() for row in rows])
    scored = activities(catalog, dataset, "regulator", regulators)
    specific = questions.by_module(
        "Specific regulators",
        "report/specific_regulators",
        module_ids=ids,
        input_id=dataset["input_id"],
        limit=_N_NOTED,
    )
    return [
        [
            _regulation(name, list(rows), each, edges[name], own[key], specific[key], scored)
            for name, rows in groupby(rankings[key], itemgetter("network"))
        ]
        for key, each in zip(ids, wanted, strict=True)
    ]


def _edges(rows: Sequence[Row]) -> dict[str, dict[str, list[str]]]:
    networks: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in rows:
        networks[row["network"]][row["target"]] = row["regulators"]
    return networks


def _own_masses(catalog: Catalog, dataset: Row, rankings: Sequence[Row]) -> dict[int, _Masses]:
    rows = catalog.rows(
        "report/own_masses",
        input_id=dataset["input_id"],
        module_ids=[row["module_id"] for row in rankings],
        conditions=[row["condition"] for row in rankings],
        regulators=[row["regulator"] for row in rankings],
    )
    own: dict[int, _Masses] = defaultdict(dict)
    for row in rows:
        own[row["module_id"]][row["condition"], row["regulator"]] = np.array(row["masses"], float)
    return own


def _regulation(
    network: str,
    rankings: Sequence[Row],
    wanted: Wanted,
    regulators_of: Mapping[str, list[str]],
    own: _Masses,
    specific: Sequence[Row],
    scored: Mapping[tuple[str, str], Activity],
) -> Regulation:
    _, genes, courses = wanted
    symbols = {row["regulator"]: row["symbol"] for row in rankings}
    index = {regulator: place for place, regulator in enumerate(symbols)}

    def upstream(gene_id: str) -> list[int]:
        return [index[each] for each in regulators_of.get(gene_id, ()) if each in index]

    # The same targets at every time: the regulated genes that change most in the first condition.
    strength = np.nan_to_num(np.abs(courses[0].values)).max(axis=1)
    strongest_rows: dict[str, int] = {}
    for row in np.argsort(-strength, kind="stable").tolist():
        if len(strongest_rows) < N_TARGETS and upstream(genes[row]["gene_id"]):
            strongest_rows.setdefault(genes[row]["gene_id"], row)
    targets = list(strongest_rows.values())
    series = [
        _series(course, rows, index, own, targets)
        for course in courses
        if (rows := [row for row in rankings if row["condition"] == course.condition])
    ]
    return Regulation(
        network,
        list(symbols.values()),
        [genes[row]["symbol"] for row in targets],
        [upstream(regulator) for regulator in symbols],
        [upstream(genes[row]["gene_id"]) for row in targets],
        series,
        [row for row in specific if row["network"] == network],
        [scored.get((network, regulator)) for regulator in symbols],
    )


def _series(
    course: Course,
    rankings: Sequence[Row],
    index: Mapping[str, int],
    own: _Masses,
    targets: list[int],
) -> Series:
    given = np.concatenate([row["times"] for row in rankings])
    times, rows = np.unique(given, return_inverse=True)
    columns = np.repeat(
        [index[r["regulator"]] for r in rankings], [len(r["times"]) for r in rankings]
    )
    shape, places = (len(times), len(index)), course.times.searchsorted(times)
    scores, ranks, levels = np.zeros(shape), np.full(shape, np.inf), np.full(shape, np.nan)
    scores[rows, columns] = np.concatenate([row["scores"] for row in rankings])
    ranks[rows, columns] = np.concatenate([row["ranks"] for row in rankings])
    for regulator, column in index.items():
        if (course.condition, regulator) in own:
            levels[:, column] = own[course.condition, regulator][places]
    return Series(
        course.condition, times, scores, ranks, levels, course.values[targets][:, places].T
    )
