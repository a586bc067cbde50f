"""Taking a run, a data set or a reference out of the store."""

from pathlib import Path

from modstore.db.catalog import Catalog
from modstore.db.publish import writing
from modstore.derive.opening import reading
from modstore.derive.refresh import refresh
from modstore.errors import UsageError, unknown
from modstore.notices import count
from modstore.query.selection import REMOVABLE, find_dataset, find_runs


def remove(path: Path, what: str, name: str) -> str:
    """Remove it, give its space back, and say what went."""
    if what not in REMOVABLE:
        raise unknown("thing to remove", what, REMOVABLE)
    with reading(path):  # Writing would make a store where there is none.
        pass
    with writing(path, compact=True) as catalog:
        if what == "run":
            gone = _remove_run(catalog, name)
        elif what == "dataset":
            gone = _remove_dataset(catalog, name)
        else:
            gone = _remove_reference(catalog, what, name)
        refresh(catalog)
    return gone


def _remove_run(catalog: Catalog, name: str) -> str:
    if not name.isdecimal():
        raise UsageError(
            f"A run is named by its id, not {name!r}. `modstore list runs` shows them."
        )
    (run,) = find_runs(catalog, None, [int(name)])
    (input_id,) = catalog.column("SELECT input_id FROM _base.runs WHERE run_id = ?", run["run_id"])
    catalog.run("remove/runs", run_ids=[run["run_id"]])
    catalog.run("prepare/families", input_id=input_id)
    return f"run {name} ({run['miner']} on {run['dataset']})"


def _remove_dataset(catalog: Catalog, name: str) -> str:
    find_dataset(catalog, name)
    run_ids = catalog.column("SELECT run_id FROM runs WHERE dataset = ?", name)
    catalog.run("remove/runs", run_ids=run_ids)
    versions = catalog.column(
        "SELECT input_id FROM _base.inputs WHERE kind = 'expression' AND name = ?", name
    )
    for input_id in versions:
        catalog.run("prepare/forget_model", input_id=input_id)
        catalog.run("remove/dataset", input_id=input_id)
    return f"data set {name}: {count(len(versions), 'version')} and {count(len(run_ids), 'run')}"


def _remove_reference(catalog: Catalog, kind: str, name: str) -> str:
    rows = catalog.execute("SELECT * FROM _base.inputs WHERE is_current AND kind = ?", kind)
    ids = {row["name"]: row["input_id"] for row in rows}
    if name not in ids:
        raise unknown(kind, name, ids)
    catalog.run("retire", input_id=ids[name])
    return f"{kind} {name}"
