"""Making the report's files."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from modstore.db.catalog import Catalog, Row
from modstore.errors import ModstoreError, UsageError, unknown
from modstore.notices import notify
from modstore.report.content import Report, gather
from modstore.report.pdf import MissingPangoError, render_pdf
from modstore.report.templates import render

FORMATS = ("html", "pdf")
_MAX_MODULES = {"html": 40, "pdf": 20}


def plan_report(
    catalog: Catalog,
    runs: Sequence[Row],
    formats: Sequence[str],
    sort: str = "rank",
    max_modules: int | None = None,
) -> Callable[[], dict[str, bytes]]:
    """Read the store, and give a call that makes the report's files without it, on any worker.

    With no `formats` those are HTML, and PDF where it can be made.
    """
    for name in set(formats) - set(FORMATS):
        raise unknown("report format", name, FORMATS)
    if len({(run["dataset"], run["dataset_version"]) for run in runs}) > 1:
        raise UsageError("The runs of one report must be of the same version of one data set.")
    limits = {
        name: max_modules or _MAX_MODULES[name] for name in FORMATS if name in (formats or FORMATS)
    }
    content = gather(catalog, runs, sort, max(limits.values()))
    return partial(_files, content, limits, needs_all=bool(formats))


def _files(content: Report, limits: Mapping[str, int], needs_all: bool) -> dict[str, bytes]:
    files = {}
    for name, limit in limits.items():
        page = render("report.html", report=content, medium=name, sections=content.sections[:limit])
        try:
            files[f"report.{name}"] = page.encode() if name == "html" else render_pdf(page)
        except MissingPangoError as error:
            if needs_all:
                raise ModstoreError(str(error)) from error
            notify(str(error))
    return files
