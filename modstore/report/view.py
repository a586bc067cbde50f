"""One medium's way of showing a data set: the templates ask it for their figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice

from markupsafe import Markup

from modstore.db.catalog import Row
from modstore.report.content import Report
from modstore.report.figures import (
    heat_map,
    logos,
    overlap,
    profiles,
    ranks,
    samples,
    snapshot,
    terms,
)
from modstore.report.figures.figure import Figure
from modstore.report.options import Caps, Options
from modstore.report.regulation import Regulation, Series
from modstore.report.sections import Section
from modstore.report.templates import render
from modstore.report.terms import in_groups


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

    def render(self, template: str, **values: object) -> Markup:
        return render(template, self.options.templates, view=self, medium=self.medium, **values)

    def draw(self, figure: Figure) -> Markup:
        return figure.markup(self.options.templates, is_live=self.medium == "html")

    def overall_figures(self, report: Report) -> dict[str, Figure]:
        sections, quality = report.sections[: self.caps.modules], report.quality
        modules = [section.module for section in sections]
        found = {
            "design": samples.design(quality.samples, self.unit),
            "pca": samples.components(quality, self.unit),
        }
        if quality.replicated:
            found["replicates"] = samples.agreement(quality.samples, self.unit)
        if sections:
            found["overview"] = heat_map.of_modules(sections, self.unit)
        if len(modules) > 1:
            found["overlap"] = overlap.overlap_graph(modules, report.overlaps)
        if report.condition_overlaps and any(module["n_conditions"] > 1 for module in modules):
            found["conditions"] = overlap.condition_grid(modules, report.condition_overlaps)
        return found

    def spark(self, section: Section) -> Figure:
        return profiles.spark(section)

    def module_figures(self, section: Section) -> dict[str, Figure]:
        found = {
            "profiles": profiles.profiles(
                section, self.caps.panels, self.unit, self.options.even_spacing
            ),
            "heat_map": heat_map.of_genes(section, self.caps, self.unit),
        }
        if section.terms:
            found["terms"] = terms.dot_plot(self.terms(section))
        if section.motifs:
            found["logos"] = logos.logos(self.motifs(section))
        return found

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

    def live_snapshot(self, regulation: Regulation) -> tuple[Figure, Row]:
        return snapshot.live(regulation, self.unit)
