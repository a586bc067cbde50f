"""What each page holds."""

from collections.abc import Sequence

from modstore.db.catalog import Catalog, Row
from modstore.errors import UsageError
from modstore.query.behaviour import with_behaviours
from modstore.query.selection import find_dataset, find_module, find_runs, ranked_modules
from modstore.query.story import tell
from modstore.web.page import BEST, ONLY_BEST, Page
from modstore.web.standing import marked, standings, warnings_for

_MODULE = (
    *("module_id", "miner", "conditions", "time_start", "time_end", "time_unit", "n_genes"),
    *("direction", "onset", "changes_in", "differs"),
    *("log10_p_adjusted", "function", "regulators", "family_rank"),
)
_PROGRAM = (
    *("module_id", "direction", "onset", "time_unit", "n_genes", "changes_in", "differs"),
    *("functions", "regulators"),
)


def datasets(catalog: Catalog) -> Page:
    """The data sets, and the references that annotate them."""
    references = [row for row in catalog.rows("catalog/inputs") if row["kind"] != "expression"]
    tables = {"datasets": catalog.rows("report/index_datasets"), "references": references}
    return Page("Gene module catalog", tables)


def dataset(catalog: Catalog, name: str) -> Page:
    """One data set: what happened, the modules of its latest runs, and all its runs."""
    found = find_dataset(catalog, name)
    latest = catalog.rows("catalog/latest_runs", input_id=found["input_id"])
    modules, notes, tables = ranked_modules(catalog, latest), [], {}
    if latest:
        story = tell(catalog, latest, modules)
        notes = [*story.paragraphs, *story.notes]
        if story.has_programs:
            tables["programs"] = [{key: row[key] for key in _PROGRAM} for row in story.leaders]
    else:
        notes = ["This version has not been mined yet, so it has no modules and no report."]
    tables |= {"modules": _modules(catalog, modules), "runs": _runs(catalog, name)}
    notes.append(f"Version {found['version']}: {found['contents']}.")
    return Page(f"Data set {name}", tables, notes)


def runs(catalog: Catalog) -> Page:
    """Every run, the newest first."""
    return Page("Runs", {"runs": _runs(catalog, None)})


def run(catalog: Catalog, run_id: int) -> Page:
    """One run: its modules, and the references that they rest on."""
    (found,) = find_runs(catalog, None, [run_id])
    references = catalog.execute(
        "SELECT kind, name, version, release, annotated_at FROM run_references WHERE run_id = ?",
        run_id,
    )
    about = [{key: found[key] for key in ("dataset", "miner", "seed", "created_at", "params")}]
    modules = _modules(catalog, ranked_modules(catalog, [found]))
    tables = {"run": about, "modules": modules, "references": references}
    return Page(f"Run {run_id}", tables, [found["account"]], warnings_for(catalog, run_id))


def module(catalog: Catalog, module_id: int) -> Page:
    """One module: what it does, its genes, terms and regulators, and its like in other studies."""
    found = find_module(catalog, module_id)
    parts = {
        "genes": "members",
        "terms": "top_terms",
        "regulators": "top_regulators",
        "motifs": "motifs",
    }
    tables = {
        name: catalog.rows(f"catalog/{query}", module_ids=[module_id], limit=BEST)
        for name, query in parts.items()
    }
    for name in ("responses", "differences"):
        tables[name] = catalog.rows(f"report/{name}", module_ids=[module_id])
    tables["elsewhere"] = catalog.rows(
        "web/elsewhere", module_id=module_id, dataset=found["dataset"], limit=BEST
    )
    similar = marked(catalog, catalog.rows("web/similar", module_id=module_id, limit=BEST))
    return Page(
        f"Module {module_id}",
        {"module": [found], **tables, "similar": similar},
        [ONLY_BEST],
        warnings_for(catalog, found["run_id"]),
    )


def gene(catalog: Catalog, name: str) -> Page:
    """A gene, by any of its names: the latest modules that hold it, its regulators and terms."""
    found = _gene(catalog, name)
    tables = {
        "gene": [found],
        "modules": marked(catalog, catalog.rows("web/gene_modules", name=found["gene_id"])),
        "regulators": catalog.rows("web/gene_regulators", gene_id=found["gene_id"]),
        "terms": catalog.rows("web/gene_terms", gene_id=found["gene_id"]),
    }
    return Page(f"Gene {found['symbol']}", tables)


def regulator(catalog: Catalog, name: str) -> Page:
    """A regulator: its activity in each data set, the modules with its targets, and those."""
    found = _gene(catalog, name)
    tables = {
        "gene": [found],
        "activities": catalog.rows("web/regulator_activity", gene_id=found["gene_id"]),
        "modules": marked(catalog, catalog.rows("web/regulator_modules", name=found["gene_id"])),
        "targets": catalog.rows("web/regulator_targets", gene_id=found["gene_id"]),
    }
    return Page(f"Regulator {found['symbol']}", tables)


def jobs(catalog: Catalog) -> Page:
    """What `sync` did, the newest first."""
    rows = catalog.execute("SELECT * FROM jobs ORDER BY job_id DESC")
    return Page("Job history", {"jobs": rows})


def _gene(catalog: Catalog, name: str) -> Row:
    (found,) = catalog.rows("web/known", names=[name.strip()])
    if not found["is_known"]:
        (judged,) = catalog.rows("web/list_names", names=[name.strip()])
        options = [f"{each['symbol']} ({each['gene_id']})" for each in judged["candidates"] or []]
        problem = f"could mean {' or '.join(options)}" if options else "is unknown"
        raise UsageError(f"The name {name!r} {problem} in this catalog.")
    return catalog.row("web/gene", gene_id=found["gene_id"])


def _modules(catalog: Catalog, modules: Sequence[Row]) -> list[Row]:
    shown = with_behaviours(catalog, modules)
    return [{key: row[key] for key in _MODULE} for row in shown]


def _runs(catalog: Catalog, name: str | None) -> list[Row]:
    rows = catalog.rows("catalog/runs", dataset=name, miner=None, run_ids=[])
    runs = standings(catalog)
    return [
        {key: row[key] for key in row if key not in ("account", "params")}
        | {key: runs[row["run_id"]][key] for key in ("dataset_version", "status")}
        for row in rows[::-1]
    ]
