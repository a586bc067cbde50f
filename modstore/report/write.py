"""Writing the report's files."""

from collections.abc import Sequence
from pathlib import Path

from modstore.db.catalog import Catalog, Row
from modstore.errors import UsageError, unknown
from modstore.notices import notify
from modstore.output import replacing
from modstore.report.content import gather
from modstore.report.pdf import MissingPangoError, render_pdf
from modstore.report.templates import render

FORMATS = ("html", "pdf")
_MAX_MODULES = {"html": 40, "pdf": 20}


def write_report(
    catalog: Catalog,
    runs: Sequence[Row],
    folder: Path,
    formats: Sequence[str],
    sort: str,
    max_modules: int | None,
) -> list[Path]:
    """Write the formats asked for. By default that is HTML, and PDF where it can be made."""
    for name in set(formats) - set(FORMATS):
        raise unknown("report format", name, FORMATS)
    if len({(run["dataset"], run["dataset_version"]) for run in runs}) > 1:
        raise UsageError("The runs of one report must be of the same version of one data set.")
    limits = {
        name: max_modules or _MAX_MODULES[name] for name in FORMATS if name in (formats or FORMATS)
    }
    content = gather(catalog, runs, sort, max(limits.values()))
    paths = []
    for name, limit in limits.items():
        page = render("report.html", report=content, medium=name, sections=content.sections[:limit])
        try:
            data = page.encode() if name == "html" else render_pdf(page)
        except MissingPangoError as error:
            if formats:
                raise
            notify(str(error))
            continue
        paths.append(folder / f"report.{name}")
        with replacing(paths[-1]) as draft:
            draft.write_bytes(data)
    return paths
