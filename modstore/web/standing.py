"""Telling current runs and modules from those that have been overtaken."""

from modstore.db.catalog import Catalog, Row


def standings(catalog: Catalog) -> dict[int, Row]:
    return {row["run_id"]: row for row in catalog.rows("web/standing")}


def warnings_for(catalog: Catalog, run_id: int) -> list[str]:
    run = standings(catalog)[run_id]
    if run["status"] == "replaced version":
        return [
            f"This is from version {run['dataset_version']} of {run['dataset']}, "
            f"which has been replaced by version {run['current_version']}."
        ]
    return [] if run["is_latest"] else ["A later run of this miner has replaced this."]


def marked(catalog: Catalog, modules: list[Row]) -> list[Row]:
    """Give modules a status, if any of them is not current."""
    runs = standings(catalog)
    found = catalog.execute(
        "SELECT module_id, run_id FROM _base.modules WHERE module_id IN (SELECT unnest(?::INT[]))",
        [row["module_id"] for row in modules],
    )
    status = {row["module_id"]: runs[row["run_id"]]["status"] for row in found}
    if set(status.values()) <= {"current version"}:
        return modules
    return [row | {"status": status[row["module_id"]]} for row in modules]
