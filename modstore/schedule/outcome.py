"""What became of each task, and the record of it in the store."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from modstore.db.catalog import Catalog, now
from modstore.errors import InputError, ModstoreError, UsageError
from modstore.version import __version__

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("kind", "name", "file", "status", "seconds", "detail")


@dataclass
class Entry:
    """A task's line in the result of a pass. Only `done` and `failed` ones are ever stored."""

    kind: str
    name: str
    file: str
    fingerprint: str | None = None
    status: str = "due"  # Or done, failed, waiting or gone.
    detail: str = ""
    started_at: datetime = field(default_factory=now)
    seconds: float = 0.0
    input_id: int | None = None
    run_ids: list[int] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def begin(self) -> None:
        self.status, self.started_at = "due", now()

    def wait(self) -> None:
        self.status, self.detail = "waiting", "It is still being written."

    def finish(self, *details: str) -> None:
        self.status, self.detail = "done", "; ".join(details)

    def fail(self, error: Exception) -> None:
        """A fault in the file or the options lasts. Any other is tried again on the next pass."""
        self.status = "failed"
        self.detail = str(error) if isinstance(error, ModstoreError) else repr(error)
        if not isinstance(error, InputError | UsageError):
            self.fingerprint = None

    def take(self, seconds: float, notices: Sequence[str], error: Exception | None) -> None:
        """Add what a part of the task came to."""
        self.seconds += seconds
        self.notices += [notice for notice in notices if notice not in self.notices]
        if error is not None:
            self.fail(error)


@dataclass(frozen=True)
class Synced:
    """What one pass of `sync` did, or with `dry_run` would do."""

    entries: list[Entry]
    n_current: int  # The files that needed nothing.

    @property
    def n_failed(self) -> int:
        return sum(entry.status == "failed" for entry in self.entries)

    @property
    def jobs(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(map(asdict, self.entries), columns=list(COLUMNS))


def record(catalog: Catalog, entries: Sequence[Entry], folder: Path) -> None:
    """Store the entries as jobs. Their paths lose `folder`, since stores get passed around."""

    def portable(text: str) -> str:
        return text.replace(f"{folder}{os.sep}", "").encode(errors="replace").decode()

    ended = [entry for entry in entries if entry.status in ("done", "failed")]
    references = catalog.row("schedule/basis")["reference_ids"]
    for job_id, entry in zip(catalog.new_ids("job", len(ended)), ended, strict=True):
        entry.detail = portable(entry.detail)
        job = asdict(entry) | {"job_id": job_id}
        if entry.status == "done":
            job["detail"] = "\n".join([entry.detail, *map(portable, entry.notices)])
        elif entry.fingerprint:
            job["fingerprint"] = failure_fingerprint(entry.fingerprint, references)
        catalog.run("schedule/record", **job)


def failure_fingerprint(fingerprint: str, references: str) -> str:
    """A failed file is tried again under other references, or another release of modstore."""
    return f"{fingerprint} {references} {__version__}"
