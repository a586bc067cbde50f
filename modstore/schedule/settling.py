"""Telling a file that is still being copied from one that is whole."""

import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import psutil


def unsettled(paths: Collection[Path], seconds: float) -> set[Path]:
    """Those that change within `seconds` of their last change, or are open for writing."""
    before = {path: _stamp(path) for path in paths}
    newest = max((changed for changed, _ in before.values()), default=0)
    # The clock of a file server may be ahead of ours.
    time.sleep(min(max(newest + seconds - time.time(), 0), seconds))
    in_use = _open_for_writing()
    return {path for path in paths if _stamp(path) != before[path] or path.resolve() in in_use}


def _stamp(path: Path) -> tuple[float, int]:
    """By ctime, because copying programs set mtime to that of the original."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ctime, status.st_size
    return 0, 0


def _open_for_writing() -> set[Path]:
    """As far as the system tells: on Linux, by this user's programs."""
    return {
        Path(file.path)
        for process in psutil.process_iter(["open_files"])
        for file in process.info["open_files"] or ()
        if getattr(file, "mode", "r") != "r"
    }
