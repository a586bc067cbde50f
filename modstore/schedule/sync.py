"""One pass: references first, then data sets, then reports."""

from collections.abc import Sequence

from modstore.db.publish import locked
from modstore.errors import UsageError
from modstore.notices import notify
from modstore.schedule.config import Config
from modstore.schedule.outcome import Entry, Synced
from modstore.schedule.stamps import stale_index, stale_reports
from modstore.schedule.state import State
from modstore.schedule.tasks import Task, find_tasks

Work = list[tuple[Task, Entry]]


def sync(config: Config, dry_run: bool, jobs: int, scheduler: str | None) -> Synced:
    if jobs < 1:
        raise UsageError("The number of jobs must be 1 or more.")
    state = State.of(config.store)
    tasks = state.with_one_file_a_name(find_tasks(config))
    work = _work(state, tasks)
    entries = [entry for _, entry in work] + list(stale_reports(config, state))
    if dry_run or any(e.status == "due" for e in entries) or stale_index(config, state, entries):
        from modstore.schedule.datasets import check_rules

        check_rules(config)
        waiting = _hold_back(work, config.settle)
        if not dry_run:
            with locked(config.store, "sync"):
                entries = _catch_up(config, tasks, waiting, jobs, scheduler)
    for notice in dict.fromkeys(notice for entry in entries for notice in entry.notices):
        notify(notice)
    return Synced(entries, n_current=len(tasks) - len(work))


def _work(state: State, tasks: Sequence[Task]) -> Work:
    return [(task, entry) for task in tasks if (entry := state.entry(task))]


def _hold_back(work: Work, seconds: float) -> Work:
    """Make the tasks wait whose files are still being copied, and return them."""
    from modstore.schedule.settling import unsettled

    due = [(task, entry) for task, entry in work if entry.status == "due"]
    moving = unsettled({path for task, _ in due for path in task.paths}, seconds)
    waiting = [(task, entry) for task, entry in due if moving.intersection(task.paths)]
    for _, entry in waiting:
        entry.wait()
    return waiting


def _catch_up(
    config: Config, tasks: Sequence[Task], waiting: Work, jobs: int, scheduler: str | None
) -> list[Entry]:
    from modstore.schedule.datasets import update_datasets
    from modstore.schedule.references import update_references
    from modstore.schedule.renames import follow_renames
    from modstore.schedule.reports import update_reports
    from modstore.schedule.workers import workers_for

    held = {task.key for task, _ in waiting}
    ready = [task for task in tasks if task.key not in held]
    follow_renames(config, tasks)
    # Each step looks at the store afresh: the one before, or another pass, may have changed it.
    with workers_for(jobs, scheduler) as workers:
        references = _work(State.of(config.store), [t for t in ready if t.kind != "expression"])
        update_references(config, references)
        datasets = _work(State.of(config.store), [t for t in ready if t.kind == "expression"])
        update_datasets(config, [pair for pair in datasets if pair[1].status == "due"], workers)
        entries = [entry for _, entry in references + datasets + waiting]
        return entries + update_reports(config, entries, workers)
