"""Running `sync` by a cron line."""

import subprocess
import sys
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cronsim import CronSim, CronSimError
from tzlocal import get_localzone

from modstore.errors import ModstoreError
from modstore.notices import inform, notify
from modstore.schedule.config import Config, read_config

# A sleep stands still while the machine is suspended, so the clock is read again this often.
_NAP_SECONDS = 10
_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


def keep_syncing(path: Path, store: Path | None, jobs: int, scheduler: str | None) -> None:
    """The first pass comes at once, and so catches up with whatever downtime there was."""
    config = read_config(path, store)
    next_time(config, datetime.now(get_localzone()))
    given = {"config": config.path, "store": store, "jobs": jobs, "scheduler": scheduler}
    options = [f"--{name}={value}" for name, value in given.items() if value is not None]
    with suppress(KeyboardInterrupt):
        while True:
            started = datetime.now(get_localzone())
            _run_pass(options)
            config = _wait(config, store, started)
    inform("Stopped.")


def next_time(config: Config, after: datetime) -> datetime:
    remedy = 'Give minute, hour, day, month and day of the week, as in schedule = "0 2 * * *".'
    if config.schedule is None:
        raise config.error("there is no schedule", remedy)
    line = _NICKNAMES.get(config.schedule.strip().lower(), config.schedule)
    if len(line.split()) != 5:  # A sixth is seconds to some programs, and the year to others.
        problem = f"it is neither five fields nor one of {', '.join(_NICKNAMES)}"
        raise config.error(f"{config.schedule!r} is no cron line ({problem})", remedy)
    try:
        return next(CronSim(line, after))
    except (CronSimError, StopIteration) as error:
        problem = f"{config.schedule!r} is no cron line ({str(error) or 'it never comes'})"
        raise config.error(problem, remedy) from None


def _run_pass(options: list[str]) -> None:
    """In a process of its own, so that neither a leak nor a crash outlasts it."""
    with subprocess.Popen([sys.executable, "-P", "-m", "modstore", "sync", *options]) as child:
        try:
            if (status := child.wait()) < 0:
                notify(f"The pass was killed by signal {-status}. The next will finish its work.")
        except KeyboardInterrupt:
            while child.poll() is None:  # A library may swallow the first request.
                child.terminate()
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_NAP_SECONDS)
            raise


def _wait(config: Config, store: Path | None, last: datetime) -> Config:
    """Sleep until the first time on the schedule since `last`, following edits to the file."""
    said = None
    while (left := (due := next_time(config, last)).timestamp() - time.time()) > 0:
        if due != said:
            inform(f"The next pass is at {due:%Y-%m-%d %H:%M:%S %Z}.")
            said = due
        time.sleep(min(left, _NAP_SECONDS))
        with suppress(ModstoreError):  # The next pass will say what is wrong with it.
            edited = read_config(config.path, store)
            next_time(edited, last)
            config = edited
    return config
