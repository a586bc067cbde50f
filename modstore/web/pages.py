"""What each page holds: named tables, which become HTML or JSON alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from modstore.db.catalog import Catalog, Row
from modstore.errors import UsageError
from modstore.notices import count, examples
from modstore.query.behaviour import with_behaviours
from modstore.query.selection import find_dataset, find_module, find_runs, ranked_modules
from modstore.query.story import tell

MAX_ROWS, _BEST = 2000, 25
MAX_GENES = 20_000
_ONLY_BEST = f"Rankings stop at the best {_BEST}; SQL gives all."
_MODULE = (
    *("module_id", "miner", "conditions", "time_start", "time_end", "n_genes"),
    *("direction", "onset", "changes_in", "differs"),
    *("log10_p_adjusted", "function", "regulators", "family_rank"),
)
_PROGRAM = (
    *("module_id", "direction", "onset", "n_genes", "changes_in", "differs"),
    *("functions", "regulators"),
)


@dataclass(frozen=True)
class Page:
    title: str
    tables: dict[str, list[Row]]
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for name, rows in self.tables.items():
            if len(rows) > MAX_ROWS:
                self.tables[name] = rows[:MAX_ROWS]
                self.notes.append(f"Only the first {MAX_ROWS:,} {name} are here; SQL gives all.")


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
    return Page(f"Run {run_id}", tables, [found["account"]])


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
        name: catalog.rows(f"catalog/{query}", module_ids=[module_id], limit=_BEST)
        for name, query in parts.items()
    }
    for name in ("responses", "differences"):
        tables[name] = catalog.rows(f"report/{name}", module_ids=[module_id])
    tables["elsewhere"] = catalog.rows(
        "web/elsewhere", module_id=module_id, dataset=found["dataset"], limit=_BEST
    )
    similar = catalog.rows("web/similar", module_id=module_id, limit=_BEST)
    return Page(
        f"Module {module_id}", {"module": [found], **tables, "similar": similar}, [_ONLY_BEST]
    )


def gene(catalog: Catalog, name: str) -> Page:
    """A gene, by any of its names: the latest modules that hold it, its regulators and terms."""
    found = _gene(catalog, name)
    tables = {
        "gene": [found],
        "modules": catalog.rows("web/gene_modules", name=found["gene_id"]),
        "regulators": catalog.rows("web/gene_regulators", gene_id=found["gene_id"]),
        "terms": catalog.rows("web/gene_terms", gene_id=found["gene_id"]),
    }
    return Page(f"Gene {found['symbol']}", tables)


def regulator(catalog: Catalog, name: str) -> Page:
    """A regulator: its activity in each data set, the modules with its targets, and those."""
    found = _gene(catalog, name)
    tables = {
        "gene": [found],
        "activities": catalog.rows(
            "web/regulator_activity", gene_id=found["gene_id"], limit=MAX_ROWS + 1
        ),
        "modules": catalog.rows("web/regulator_modules", name=found["gene_id"], limit=MAX_ROWS + 1),
        "targets": catalog.rows("web/regulator_targets", gene_id=found["gene_id"]),
    }
    return Page(f"Regulator {found['symbol']}", tables)


def jobs(catalog: Catalog) -> Page:
    """What `sync` did, the newest first."""
    rows = catalog.execute("SELECT * FROM jobs ORDER BY job_id DESC LIMIT ?", MAX_ROWS + 1)
    return Page("Job history", {"jobs": rows})


def gene_list(catalog: Catalog, names: Sequence[str], dataset: str | None) -> Page:
    """The modules most like a list of genes, and its terms and regulators against a data set."""
    if len(names) > MAX_GENES:
        raise UsageError(f"A list may have {MAX_GENES:,} genes at most.")
    background = find_dataset(catalog, dataset)["name"]
    found = catalog.rows("web/known", names=list(names))
    genes = [row["gene_id"] for row in found if row["is_known"]]
    notes = [f"{count(len(set(genes)), 'gene')}, against the background of {background}."]
    if unknown := [row["name"] for row in found if not row["is_known"]]:
        notes.append(
            f"{len(unknown):,} unknown or ambiguous, and left out: {examples(unknown, 30)}."
        )
    notes.append(_ONLY_BEST)
    asked = {"genes": genes, "dataset": background, "limit": _BEST}
    networks = catalog.column("SELECT network FROM _base.kernels ORDER BY 1")
    tables = {
        "modules": catalog.rows("web/list_modules", **asked),
        "terms": catalog.rows("web/list_terms", **asked),
        "regulators": [
            row
            for each in networks
            for row in catalog.rows("web/list_regulators", network=each, **asked)
        ],
    }
    return Page("Your gene list", tables, notes)


def pasted_names(catalog: Catalog, text: str) -> list[str]:
    """Split on any separator, except within a known name such as ADE5,7."""
    words = [word.strip("\"',;") for word in text.split()]
    known = {row["name"] for row in catalog.rows("web/known", names=words) if row["is_known"]}
    parts = ([word] if word in known else re.split(r"[,;\"]+", word) for word in words)
    return [name for names in parts for name in names if name]


def _gene(catalog: Catalog, name: str) -> Row:
    (found,) = catalog.rows("web/known", names=[name.strip()])
    if not found["is_known"]:
        problem = "could mean several genes" if found["matched_by"] == "ambiguous" else "is unknown"
        raise UsageError(f"The name {name!r} {problem} in this catalog.")
    return catalog.row("web/gene", gene_id=found["gene_id"])


def _modules(catalog: Catalog, modules: Sequence[Row]) -> list[Row]:
    shown = with_behaviours(catalog, modules[: MAX_ROWS + 1])
    return [{key: row[key] for key in _MODULE} for row in shown]


def _runs(catalog: Catalog, name: str | None) -> list[Row]:
    rows = catalog.rows("catalog/runs", dataset=name, miner=None, run_ids=[])
    return [
        {key: row[key] for key in row if key not in ("account", "params")} for row in rows[::-1]
    ]
