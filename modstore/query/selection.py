"""Which data set, runs and modules a command means."""

from collections.abc import Iterable, Sequence
from typing import Any

from modstore.db.catalog import Catalog, Row
from modstore.errors import UsageError, unknown

SORTS = ("rank", "terms")
REMOVABLE = (
    "run",
    "dataset",
    "names",
    "orthologs",
    "network",
    "ontology",
    "annotations",
    "maps",
    "promoters",
    "motifs",
)


def find_dataset(catalog: Catalog, name: str | None) -> Row:
    """The current version of a data set; with no name, of the one last added."""
    datasets = catalog.execute(
        "SELECT * FROM _base.inputs WHERE kind = 'expression' AND is_current ORDER BY input_id"
    )
    if not datasets:
        raise UsageError("The store has no data set. Add one with `modstore add expression FILE`.")
    by_name = {dataset["name"]: dataset for dataset in datasets}
    if name is not None and name not in by_name:
        raise unknown("data set", name, by_name)
    return datasets[-1] if name is None else by_name[name]


def as_ids(given: Any) -> list[int]:
    """One id or several, which may be text or come out of a DataFrame."""
    several = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    try:
        return [int(each) for each in several]
    except (TypeError, ValueError):
        raise UsageError(f"Ids are whole numbers, and not {given!r}.") from None


def find_runs(
    catalog: Catalog, dataset: str | None, run_ids: Sequence[int] = (), miner: str | None = None
) -> list[Row]:
    """The runs asked for; by default the latest of each miner."""
    if run_ids := as_ids(run_ids):
        runs = _runs_by_id(catalog, run_ids)
        if dataset is not None and (others := {run["dataset"] for run in runs} - {dataset}):
            raise UsageError(f"Those runs are of {', '.join(sorted(others))}, not of {dataset}.")
    else:
        found = find_dataset(catalog, dataset)
        runs = catalog.rows("catalog/latest_runs", input_id=found["input_id"])
        if not runs:
            raise UsageError(
                f"Data set {found['name']} (version {found['version']}) has not been mined. "
                "Run `modstore mine`, or name an earlier run with --run."
            )
    if miner is not None and miner not in {run["miner"] for run in runs}:
        raise unknown("run of miner", miner, {run["miner"] for run in runs})
    return [run for run in runs if miner in (None, run["miner"])]


def _runs_by_id(catalog: Catalog, run_ids: Sequence[int]) -> list[Row]:
    runs = {run["run_id"]: run for run in catalog.execute("SELECT * FROM runs ORDER BY run_id")}
    for run_id in run_ids:
        if run_id not in runs:
            raise unknown("run", str(run_id), map(str, runs))
    return [runs[run_id] for run_id in sorted(set(run_ids))]


def check_sort(sort: str) -> None:
    if sort not in SORTS:
        raise unknown("order", sort, SORTS)


def ranked_modules(catalog: Catalog, runs: Sequence[Row], sort: str = "rank") -> list[Row]:
    """The modules of some runs, best first, each with its function and regulators."""
    check_sort(sort)
    run_ids = [run["run_id"] for run in runs]
    return catalog.rows("catalog/modules", run_ids=run_ids, by_terms=sort == "terms")


def find_module(catalog: Catalog, module_id: int) -> Row:
    (key,) = as_ids(module_id)
    return modules_beside(catalog, key)[key]


def modules_beside(catalog: Catalog, module_id: int) -> dict[int, Row]:
    """A module and those that it is listed with: the latest runs if it is in one, else its own."""
    runs = catalog.execute(
        "SELECT run_id, input_id FROM _base.modules JOIN _base.runs USING (run_id) "
        "WHERE module_id = ?",
        module_id,
    )
    if not runs:
        raise UsageError(
            f"There is no module {module_id}. `modstore list modules` shows their ids."
        )
    latest = catalog.rows("catalog/latest_runs", input_id=runs[0]["input_id"])
    is_latest = runs[0]["run_id"] in [run["run_id"] for run in latest]
    return {row["module_id"]: row for row in ranked_modules(catalog, latest if is_latest else runs)}
