"""Following the tables that were renamed since the last pass."""

from collections.abc import Sequence
from contextlib import suppress

from modstore.db.catalog import Catalog
from modstore.db.publish import writing
from modstore.derive.opening import reading
from modstore.errors import InputError, UsageError
from modstore.ingest.inputs import Input
from modstore.schedule.attempts import task_input
from modstore.schedule.config import Config
from modstore.schedule.tasks import Task
from modstore.workflow.renaming import former_name, rename, twins_of


def follow_renames(config: Config, tasks: Sequence[Task]) -> None:
    if not config.store.exists():
        return
    tables = [task for task in tasks if task.kind == "expression"]
    with reading(config.store) as catalog:
        renamed = _renamed(catalog, tables)
    if renamed:
        with writing(config.store) as catalog:
            for old, item in renamed.items():
                if twins_of(catalog, item):  # Another writer may have come between.
                    rename(catalog, old, item)


def _renamed(catalog: Catalog, tables: Sequence[Task]) -> dict[str, Input]:
    """The new input of each data set that no longer has a file under its own name."""
    watched = {task.name for task in tables if task.hashes}
    stored = catalog.execute("FROM _base.inputs WHERE kind = 'expression' AND is_current")
    orphans = {row["sha256"] for row in stored if row["name"] not in watched}
    renamed: dict[str, Input] = {}
    for task in tables:
        if task.hashes and task.hashes[0] in orphans:
            with suppress(InputError, UsageError):  # Its job will fail, and say why.
                item = task_input(task)
                twins = twins_of(catalog, item)
                if old := former_name(item, twins, lambda twin: twin["name"] in watched):
                    renamed.setdefault(old, item)
    return renamed
