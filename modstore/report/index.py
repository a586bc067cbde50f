"""The page that lists a catalog's data sets, references and failed files."""

from collections.abc import Callable, Sequence
from pathlib import Path

from modstore.db.catalog import Catalog
from modstore.report.templates import render


def index_page(
    catalog: Catalog,
    links: Callable[[str], dict[str, str]],
    failures: Sequence[tuple[str, str]],
    templates: Path | None,
) -> str:
    """`links` gives a data set's reports, by format. `failures` are files, with the reasons."""
    datasets = catalog.rows("report/index_datasets")
    return render(
        "index.html",
        templates,
        medium="html",
        datasets=[dataset | {"links": links(dataset["dataset"])} for dataset in datasets],
        references=[row for row in catalog.rows("catalog/inputs") if row["kind"] != "expression"],
        failures=failures,
    )
