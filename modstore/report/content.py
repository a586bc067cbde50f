"""Everything that a report shows, gathered from the store."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from modstore.db.catalog import Catalog, Row
from modstore.db.profiles import load_profiles
from modstore.history import Comparison, compare_with_earlier
from modstore.model import Course, Profiles
from modstore.report.condition_groups import condition_groups
from modstore.report.overlap_graph import OverlapGraph, overlap_graph
from modstore.report.profiles import ProfileFigure, profile_figure
from modstore.report.snapshots import SnapshotSeries, snapshot_series
from modstore.selection import ranked_modules
from modstore.version import __version__

_TERMS_A_NAMESPACE = 3
_REGULATORS = 5
_SNAPSHOT_REGULATORS = 15
_SNAPSHOT_CONDITIONS = 2


@dataclass(frozen=True)
class Section:
    """The module that leads a family, in full."""

    module: Row
    genes: list[Row]
    terms: list[Row]
    regulators: list[Row]
    profiles: ProfileFigure
    snapshots: list[SnapshotSeries]


@dataclass(frozen=True)
class Report:
    dataset: Row
    inputs: list[Row]
    settings: Row
    runs: Sequence[Row]
    modules: dict[int, Row]
    n_families: int
    sections: list[Section]
    overlaps: list[Row]
    condition_groups: list[list[str]]
    history: list[Comparison]
    version: str = __version__

    def overlap_graph(self, modules: Sequence[Row]) -> OverlapGraph:
        return overlap_graph(modules, self.overlaps)


def gather(catalog: Catalog, runs: Sequence[Row], sort: str, max_modules: int) -> Report:
    dataset = catalog.row("report/dataset", run_id=runs[0]["run_id"])
    modules = ranked_modules(catalog, runs, sort)
    leaders = [module for module in modules if module["module_id"] == module["family_id"]]
    shown = leaders[:max_modules]
    profiles = load_profiles(catalog, dataset["input_id"])
    shared = catalog.rows("report/condition_overlap", run_ids=[run["run_id"] for run in runs])
    return Report(
        dataset=dataset,
        inputs=catalog.rows("report/inputs", input_id=dataset["input_id"]),
        settings=catalog.execute("SELECT * FROM settings")[0],
        runs=runs,
        modules={module["module_id"]: module for module in modules},
        n_families=len(leaders),
        sections=_sections(catalog, profiles, shown),
        overlaps=catalog.rows("report/module_overlap", module_ids=[m["module_id"] for m in shown]),
        condition_groups=condition_groups([c.condition for c in profiles.courses], shared),
        history=compare_with_earlier(catalog, runs),
    )


def _sections(catalog: Catalog, profiles: Profiles, modules: Sequence[Row]) -> list[Section]:
    def by_module(query: str, **values: object) -> dict[int, list[Row]]:
        grouped = defaultdict(list)
        for row in catalog.rows(query, module_ids=[m["module_id"] for m in modules], **values):
            grouped[row["module_id"]].append(row)
        return grouped

    genes = by_module("catalog/members")
    terms = by_module("catalog/top_terms", limit=_TERMS_A_NAMESPACE)
    regulators = by_module("catalog/top_regulators", limit=_REGULATORS)
    rankings = by_module("report/snapshots", limit=_SNAPSHOT_REGULATORS)
    changes = [Course(c.condition, c.times, profiles.fold_changes(c)) for c in profiles.courses]
    row_of = {gene: row for row, gene in enumerate(profiles.genes)}
    regulators_of = _regulators_of(catalog) if rankings else {}
    sections = []
    for module in modules:
        key = module["module_id"]
        rows = np.array([row_of[gene["gene"]] for gene in genes[key]])
        courses = [Course(c.condition, c.times, c.values[rows]) for c in changes]
        figure = profile_figure(module, courses)
        drawn = figure.strongest[:_SNAPSHOT_CONDITIONS]
        ranked = [row for row in rankings[key] if row["condition"] in drawn]
        series = snapshot_series(ranked, genes[key], courses, regulators_of)
        sections.append(Section(module, genes[key], terms[key], regulators[key], figure, series))
    return sections


def _regulators_of(catalog: Catalog) -> dict[str, dict[str, list[str]]]:
    """For each network and target, its regulators."""
    networks: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in catalog.rows("report/regulators_of"):
        networks[row["network"]][row["target"]] = row["regulators"]
    return networks
