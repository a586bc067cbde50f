"""The page for a visitor's own list of genes."""

from collections.abc import Sequence
from pathlib import Path

from modstore.db.catalog import Catalog, Row
from modstore.errors import UsageError
from modstore.formats.files import InputFile
from modstore.formats.tables.gene_list import GeneList, read_gene_list
from modstore.notices import count
from modstore.query.selection import find_dataset
from modstore.web.page import BEST, ONLY_BEST, Page
from modstore.web.standing import marked

MAX_GENES = 20_000


def pasted_list(catalog: Catalog, text: str, dataset: str | None) -> Page:
    return _page(catalog, read_gene_list(InputFile(Path("Your list"), text.encode())), dataset)


def gene_list(catalog: Catalog, names: Sequence[str], dataset: str | None) -> Page:
    """The modules most like a list of genes, and its terms and regulators against a data set."""
    return _page(catalog, GeneList([[name.strip() for name in names]]), dataset)


def _page(catalog: Catalog, listed: GeneList, dataset: str | None) -> Page:
    columns = [list(dict.fromkeys(filter(None, column))) for column in listed.columns]
    if max(map(len, columns)) > MAX_GENES:
        raise UsageError(f"A list may have {MAX_GENES:,} genes at most.")
    background = find_dataset(catalog, dataset)["name"]
    readings = (catalog.rows("web/list_names", names=names) for names in columns)
    names = max(readings, key=lambda rows: sum(not row["problem"] for row in rows))
    taken = [
        {key: row[key] for key in ("name", "symbol", "gene_id", "matched_by")}
        for row in names
        if not row["problem"]
    ]
    left_out = [
        {key: row[key] for key in ("name", "problem", "candidates")}
        for row in names
        if row["problem"]
    ] + [
        {"name": text, "problem": "taken for a heading or a number", "candidates": None}
        for text in dict.fromkeys(listed.skipped)
    ]
    genes = sorted({row["gene_id"] for row in taken})
    notes = [f"{count(len(genes), 'gene')}, against the background of {background}."]
    if listed.remark:
        notes.append(f"In your list, {listed.remark}")
    if left_out:
        notes.append(f"{count(len(left_out), 'name')} left out: see the last table.")
    tables = _results(catalog, genes, background) | {"names": taken, "left_out": left_out}
    return Page("Your gene list", tables, [*notes, ONLY_BEST])


def _results(catalog: Catalog, genes: list[str], background: str) -> dict[str, list[Row]]:
    asked = {"genes": genes, "dataset": background, "limit": BEST}
    networks = catalog.column("SELECT network FROM _base.kernels ORDER BY 1")
    return {
        "modules": marked(catalog, catalog.rows("web/list_modules", **asked)),
        "terms": catalog.rows("web/list_terms", **asked),
        "regulators": [
            row
            for each in networks
            for row in catalog.rows("web/list_regulators", network=each, **asked)
        ],
    }
