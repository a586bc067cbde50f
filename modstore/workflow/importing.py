"""Storing another tool's modules as a run, so that they are annotated like any others."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from modstore.db.catalog import Catalog, Row
from modstore.db.publish import rehearsing, writing
from modstore.derive.matches import require_shared_genes
from modstore.derive.opening import reading
from modstore.formats.files import InputFile
from modstore.formats.tables.gene_groups import GeneGroups, read_gene_groups
from modstore.formats.tables.reference_rows import Remarks
from modstore.ingest.readers import file_options, input_name
from modstore.ingest.references import with_omissions
from modstore.ingest.sources import as_file
from modstore.miners.contract import MAX_MODULES
from modstore.miners.registry import MINERS
from modstore.model import Mined, Module
from modstore.notices import count, examples, once_successful
from modstore.query.selection import find_dataset
from modstore.workflow.chosen_genes import measured_genes
from modstore.workflow.mining import annotate_runs
from modstore.workflow.runs import Dataset, load_dataset, store_run


@once_successful()
def add_modules(
    path: Path,
    source: object,
    name: str | None,
    dry_run: bool,
    *,
    dataset: str | None = None,
    worksheet: str | None = None,
    decimal: str | None = None,
) -> list[Row]:
    """Import modules, and return what was read and matched."""
    file = as_file(source, worksheet, decimal)
    name = input_name(file, name, "modules")
    if name in MINERS:  # It would pass for that miner's latest run.
        name += "_imported"
    params: Row = {"file": file.path.name, "sha256": file.sha256} | file_options(file)
    with reading(path) as catalog:
        found = find_dataset(catalog, dataset)
        require_shared_genes(catalog, found)
        data = load_dataset(catalog, found["input_id"], [])
        mined, matches = _as_mined(catalog, file, data, found["name"])
        # A table of names that came meanwhile lets the same file match more genes.
        params["n_members"] = sum(len(module.genes) for module in mined.modules)
        is_new = _last_import(catalog, found, name) != params | {"file": None}
    if is_new:
        with (rehearsing if dry_run else writing)(path) as catalog:
            store_run(catalog, data, name, params, 0, mined)
            annotate_runs(catalog, data)
    summary = {"kind": "modules", "name": name, "version": 1, "contents": mined.account[:-1]}
    return [summary | {"matches": matches, "is_new": is_new, "design": []}]


def _last_import(catalog: Catalog, dataset: Row, name: str) -> object:
    runs = catalog.rows("catalog/latest_runs", input_id=dataset["input_id"])
    return next(
        (json.loads(r["params"]) | {"file": None} for r in runs if r["miner"] == name), None
    )


def _as_mined(catalog: Catalog, file: InputFile, data: Dataset, label: str) -> tuple[Mined, str]:
    read = read_gene_groups(file, remarks := Remarks())
    if len(read.groups) > MAX_MODULES:
        raise file.too_large(f"{MAX_MODULES:,} modules")
    names = list(dict.fromkeys(gene for genes in read.groups.values() for gene in genes))
    if not (measured := measured_genes(catalog, data.input_id, names)):
        raise file.error(
            f"none of its genes (such as {examples(names)}) is in data set {label} "
            f"(such as {examples(data.profiles.genes)})",
            "Name their data set with --dataset, or add a table of names that links the two.",
        )
    modules = _modules(read, measured, data)
    if n_empty := len(read.groups) - len(modules):
        remarks.left_out.append(f"{count(n_empty, 'module')} with no gene of the data set")
    matches = f"{count(len(names), 'gene name')}: {len(measured):,} are in {label}"
    if missing := [name for name in names if name not in measured]:
        matches += f", and {len(missing):,} are not and are left out ({examples(missing)})"
    account = with_omissions(f"{count(len(modules), 'module')}, read as {read.layout}", remarks)
    return Mined(modules, f"{account}."), matches


def _modules(read: GeneGroups, measured: Mapping[str, list[str]], data: Dataset) -> list[Module]:
    """The files say nothing of conditions or times, so each module spans them all."""
    row_of = {gene: row for row, gene in enumerate(data.profiles.genes)}
    courses = data.profiles.courses
    conditions = tuple(course.condition for course in courses)
    span = min(c.times[0] for c in courses), max(c.times[-1] for c in courses)
    modules = []
    for label, names in read.groups.items():
        if rows := [row_of[gene] for name in names for gene in measured.get(name, ())]:
            modules.append(Module("imported", np.unique(rows), conditions, *span, label=label))
    return modules
