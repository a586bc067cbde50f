"""One medium's way of showing a data set: the templates ask it for their figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice

from markupsafe import Markup

from modstore.db.catalog import Row
from modstore.report.content import Report, graphed
from modstore.report.figures import (
    heat_map,
    logos,
    overlap,
    overview,
    pathway_map,
    profiles,
    ranks,
    samples,
    snapshot,
    terms,
    timeline,
)
from modstore.report.figures.axes import Axes
from modstore.report.figures.figure import FULL, HALF, Figure
from modstore.report.maps import EnrichedMap, drawn_maps
from modstore.report.options import Caps, Options
from modstore.report.regulation import Regulation, Series
from modstore.report.sections import Section
from modstore.report.templates import render
from modstore.report.terms import in_groups

_MOST_BESIDE_SNAPSHOTS, _MOST_BESIDE_IN_BRIEF = 20, 4  # Regulators whose activity is drawn.
_TIMELINES = {"regulator": "regulator_timeline", "term": "pathway_timeline"}


@dataclass(frozen=True)
class View:
    medium: str
    options: Options
    dataset: Row

    @cached_property
    def caps(self) -> Caps:
        return self.options.caps(self.medium)

    @property
    def unit(self) -> str | None:
        return self.dataset["time_unit"]

    @cached_property
    def axes(self) -> Axes:
        return Axes.of(self.dataset)

    @property
    def is_brief(self) -> bool:
        """Whether to keep each section to about a page."""
        return self.medium == "pdf" and not self.options.full

    def sections(self, report: Report) -> list[Section]:
        shown = self.caps.with_sections([section.module for section in report.sections])
        return [section for section in report.sections if section.module in shown]

    def render(self, template: str, **values: object) -> Markup:
        return render(template, self.options.templates, view=self, medium=self.medium, **values)

    def draw(self, figure: Figure) -> Markup:
        return figure.markup(self.options.templates, is_live=self.medium == "html")

    def overall_figures(self, report: Report) -> dict[str, Figure]:
        modules, quality = [section.module for section in self.sections(report)], report.quality
        found = {
            "design": samples.design(quality.samples, self.unit),
            "pca": samples.components(quality, self.unit),
        }
        if quality.replicated:
            found["replicates"] = samples.agreement(quality.samples, self.unit)
        if modules:
            found["overview"] = overview.overview(report.overview, self.axes)
        for each in report.story.timelines:
            if each.rows:
                found[_TIMELINES[each.kind]] = timeline.timeline(each, self.axes)
        if len(nodes := graphed(report.modules.values(), modules)) > 1:
            found["overlap"] = overlap.overlap_graph(nodes, report.overlaps)
        can_group = report.condition_overlaps and len(self.dataset["conditions"]) > 2
        if can_group and any(module["n_conditions"] > 1 for module in nodes):
            found["conditions"] = overlap.condition_grid(nodes, report.condition_overlaps)
        return found

    def spark(self, section: Section) -> Figure:
        return profiles.spark(section)

    def module_figures(self, section: Section) -> dict[str, Figure]:
        width, is_even = HALF if len(section.courses) < 3 else FULL, self.options.even_spacing
        found = {
            "profiles": profiles.profiles(section, self.caps.panels, self.axes, width, is_even),
            "heat_map": heat_map.of_genes(section, self.caps, self.axes, width),
        }
        if section.terms:
            found["terms"] = terms.dot_plot(self.terms(section))
        if section.motifs:
            found["logos"] = logos.logos(self.motifs(section))
        return found

    def maps(self, section: Section, among: Sequence[Section]) -> list[tuple[EnrichedMap, Figure]]:
        drawn = drawn_maps([each.maps for each in among], self.caps, self.medium)
        return [(m, pathway_map.pathway_map(m, self.axes)) for m in section.maps if m in drawn]

    def motifs(self, section: Section) -> list[Row]:
        sorts = groupby(section.motifs, lambda motif: motif["kind"] == "known")
        return [motif for _, motifs in sorts for motif in islice(motifs, self.caps.motifs)]

    def terms(self, section: Section) -> list[Row]:
        return in_groups(section.terms[: self.caps.terms])

    def series(self, regulation: Regulation) -> Sequence[Series]:
        """Those drawn as they stand. In HTML a script draws the others on request."""
        return regulation.series[: 1 if self.medium == "html" else self.caps.conditions]

    def series_figures(self, regulation: Regulation, series: Series) -> dict[str, Figure]:
        return {
            "ranks": ranks.ranks(regulation, series, self.unit),
            "roles": ranks.roles(regulation, series, self.unit),
        }

    def snapshots(self, regulation: Regulation, series: Series) -> Figure:
        return snapshot.multiples(regulation, series, self.caps.times, self.unit)

    def activity(self, regulation: Regulation, series: Series) -> Figure | None:
        """A live snapshot can show any of the conditions, so there they are all drawn."""
        most = _MOST_BESIDE_IN_BRIEF if self.is_brief else _MOST_BESIDE_SNAPSHOTS
        shown = regulation.series if self.medium == "html" else [series]
        if rows := regulation.leading_activities(series, most):
            return timeline.beside_snapshots(rows, [each.condition for each in shown], self.axes)
        return None

    def live_snapshot(self, regulation: Regulation) -> tuple[Figure, Row]:
        return snapshot.live(regulation, self.unit)
