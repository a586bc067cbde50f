"""Making the report's files."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from modstore.db.catalog import Catalog, Row
from modstore.errors import ModstoreError, UsageError
from modstore.notices import notify
from modstore.report.content import Report, gather
from modstore.report.figures.figure import Figure
from modstore.report.options import Caps, Options
from modstore.report.pdf import MissingPangoError, render_pdf
from modstore.report.view import View


@dataclass(frozen=True)
class Plan:
    """What was read from the store. Calling it makes the report's files, on any worker."""

    content: Report
    options: Options

    def __call__(self) -> dict[str, bytes]:
        return _files(self.content, self.options)


def plan_report(catalog: Catalog, runs: Sequence[Row], options: Options) -> Plan:
    return Plan(_content(catalog, runs, options), options)


def overall_figures(catalog: Catalog, runs: Sequence[Row], options: Options) -> dict[str, Figure]:
    content = _content(catalog, runs, options)
    return View("html", options, content.dataset).overall_figures(content)


def _content(catalog: Catalog, runs: Sequence[Row], options: Options) -> Report:
    if len({(run["dataset"], run["dataset_version"]) for run in runs}) > 1:
        raise UsageError("The runs of one report must be of the same version of one data set.")
    widest = map(max, zip(*(astuple(options.caps(name)) for name in options.media), strict=True))
    return gather(catalog, runs, options.sort, Caps(*widest))


def _files(content: Report, options: Options) -> dict[str, bytes]:
    files = {}
    for name in options.media:
        view = View(name, options, content.dataset)
        page = view.render("report.html", report=content, sections=view.sections(content))
        try:
            files[f"report.{name}"] = page.encode() if name == "html" else render_pdf(page)
        except MissingPangoError as error:
            if options.formats:
                raise ModstoreError(str(error)) from error
            notify(str(error))
    return files
