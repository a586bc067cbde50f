"""Comparing the files with what the store holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from modstore.db.catalog import Row
from modstore.derive.opening import reading
from modstore.schedule.outcome import Entry, failure_fingerprint
from modstore.schedule.tasks import Task


@dataclass(frozen=True)
class State:
    jobs: dict[tuple[str, str, str], Row]  # The last job of each task.
    datasets: list[Row]
    reference_ids: str
    basis: str  # Stands for all that annotations rest on.

    @classmethod
    def of(cls, store: Path) -> "State":
        if not store.exists():
            return cls({}, [], "", "")
        with reading(store) as catalog:
            jobs = catalog.rows("schedule/last_jobs")
            return cls(
                {(job["kind"], job["name"], job["file"]): job for job in jobs},
                catalog.rows("schedule/datasets"),
                **catalog.row("schedule/basis"),
            )

    def entry(self, task: Task) -> Entry | None:
        """What a task needs; None if it is up to date."""
        entry, job = Entry(*task.key, task.fingerprint), self.jobs.get(task.key)
        if job is None:
            return replace(entry, detail="new")
        if job["status"] == "done" and job["is_whole"] and job["fingerprint"] == task.fingerprint:
            return None
        if job["was_done"] and not task.paths[0].exists():
            return replace(entry, status="gone", detail="The store keeps what it held.")
        if job["fingerprint"] == failure_fingerprint(task.fingerprint, self.reference_ids):
            return replace(entry, status="failed", detail=job["detail"])
        if job["status"] == "failed":
            return replace(entry, detail="to be tried again")
        is_same = job["fingerprint"] == task.fingerprint
        return replace(entry, detail="no longer in the store" if is_same else "changed")

    def with_one_file_a_name(self, tasks: Sequence[Task]) -> list[Task]:
        """Two files of one name would replace each other for ever, so only one may have it."""

        def precedence(task: Task) -> tuple[bool, bool]:
            return not task.hashes, not self.jobs.get(task.key, {}).get("was_done")

        owners: dict[tuple[str, str], Task] = {}
        for task in sorted(tasks, key=precedence):
            owners.setdefault((task.kind, task.name), task)
        return [
            task
            if (owner := owners[task.kind, task.name]) is task
            else replace(task, problem=f"{owner.file} has the name {task.name!r} too. Rename one.")
            for task in tasks
        ]
