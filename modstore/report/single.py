"""One module on a page of its own, for a notebook or the browser."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from modstore.db.catalog import Catalog, Row
from modstore.db.profiles import load_profiles
from modstore.query.selection import modules_beside
from modstore.report.figures.figure import Figure
from modstore.report.options import Options
from modstore.report.questions import Questions
from modstore.report.sections import Section, gather_sections
from modstore.report.view import View


@dataclass(frozen=True)
class ModulePage:
    view: View
    section: Section
    relatives: dict[int, Row]

    @classmethod
    def of(
        cls, catalog: Catalog, module_id: int, templates: Path | None = None, full: bool = False
    ) -> "ModulePage":
        beside = modules_beside(catalog, module_id)
        module = beside[module_id]
        dataset = catalog.row("report/dataset", run_id=module["run_id"])
        view, profiles = (
            View("html", Options(full=full, templates=templates), dataset),
            load_profiles(catalog, dataset["input_id"]),
        )
        questions = Questions(catalog)
        (section,) = gather_sections(questions, dataset, profiles, [module], beside, view.caps)
        return cls(view, section, beside)

    def html(self, template: str = "module_page.html", **values: object) -> str:
        return str(
            self.view.render(template, section=self.section, relatives=self.relatives, **values)
        )

    def framed(self) -> str:
        """In a frame, so that the page's styles and script leave the notebook alone."""
        frame = '<iframe sandbox="allow-scripts allow-downloads" title="A module" srcdoc="{}" {}>'
        style = Markup('style="width:100%;height:760px;border:0"')
        return str(Markup(frame + "</iframe>").format(self.html(), style))

    def figures(self) -> dict[str, Figure]:
        found = self.view.module_figures(self.section)
        for enriched, figure in self.view.maps(self.section, [self.section]):
            found[f"map {enriched.test['term']}"] = figure
        for regulation in self.section.regulation:
            for series in regulation.series:
                drawn = self.view.series_figures(regulation, series)
                drawn["snapshots"] = self.view.snapshots(regulation, series)
                if activity := self.view.activity(regulation, series):
                    drawn["activity"] = activity
                for name, figure in drawn.items():
                    # The first network's strongest condition has the plain names.
                    longer = f"{name} {regulation.network} {series.condition}"
                    found[longer if name in found else name] = figure
        return found
