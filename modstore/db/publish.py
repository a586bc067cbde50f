"""Writing the store: change a private copy, then put it in the store's place in one step.

One idle reader blocks every writer of a DuckDB file, so the store itself is never opened for
writing. Readers keep the version that they opened, and a crash leaves the old version whole.
"""

import os
import re
import secrets
import shutil
import stat
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

import duckdb

from modstore.db.binding import bind_macros
from modstore.db.catalog import ROW_GROUP_SIZE, Catalog, sql_text, step
from modstore.db.connect import attach, configuration
from modstore.db.schema import definitions, migrate
from modstore.errors import StoreError
from modstore.notices import notify

_LARGE = 100 << 20


@contextmanager
def writing(path: Path, compact: bool = False) -> Iterator[Catalog]:
    """Give a copy of the store to change, and publish it if the block ends without an error."""
    path = path.resolve()  # Replace what a link points to, not the link.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with locked(path, "write"), _draft_folder(path) as folder, ExitStack() as held:
            draft = folder / "draft.duckdb"
            before = _identity(path)
            with _flushing(draft):
                stored = _copy_store(path, draft, held) if before else 0
                with _transaction(draft) as catalog:
                    migrate(catalog, stored)
                    yield catalog
            _replace(path, _compacted(draft) if compact else draft, before, held)
    except OSError as error:
        raise StoreError(f"{path} could not be written, and is as it was: {error}") from error


@contextmanager
def rehearsing(path: Path) -> Iterator[Catalog]:
    """Give a copy of the store to change, which is then thrown away."""
    with staging(path) as stage, stage() as catalog:
        yield catalog


@contextmanager
def staging(path: Path | None) -> Iterator[Callable[[], AbstractContextManager[Catalog]]]:
    """Give a way to try one change after another on a copy of the store, or on an empty one."""
    with tempfile.TemporaryDirectory(prefix="modstore-") as folder, ExitStack() as held:
        draft = Path(folder) / "draft.duckdb"
        stored = _copy_store(path, draft, held) if path and _identity(path) else 0
        catalog = Catalog(held.enter_context(closing(_scratch_connection(draft))))
        catalog.execute("BEGIN")
        migrate(catalog, stored)
        catalog.execute("COMMIT")

        @contextmanager
        def stage() -> Iterator[Catalog]:
            catalog.execute("BEGIN")
            try:
                yield catalog
            finally:
                catalog.execute("ROLLBACK")

        yield stage


@contextmanager
def locked(path: Path, activity: str) -> Iterator[None]:
    """Wait until no other modstore is at this activity on this store, and keep others waiting."""
    from filelock import FileLock, Timeout

    path = path.resolve()
    # The file stays, and holds nothing. Whoever may write the folder must be able to take it.
    lock = FileLock(path.with_name(f".{path.name}.{activity}-lock"), mode=0o666)
    try:
        try:
            lock.acquire(timeout=2)
        except Timeout:
            notify(f"Waiting for another modstore to finish its {activity} of {path}.")
            lock.acquire()
    except OSError as error:
        raise StoreError(f"{path} could not be written, and is as it was: {error}") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _draft_folder(path: Path) -> Iterator[Path]:
    """A private folder beside the store. Under the lock, one that exists is left from a crash."""
    folder = path.with_name(f".{path.name}.draft")
    _clear_drafts(folder)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _clear_drafts(folder: Path) -> None:
    """A colleague's draft cannot be emptied, so it is set aside until they next write."""
    for each in folder.parent.iterdir():
        if re.fullmatch(re.escape(folder.name) + "(-[0-9a-f]{8})?", each.name):
            shutil.rmtree(each, ignore_errors=True)
    if folder.exists():
        aside = folder.rename(f"{folder}-{secrets.token_hex(4)}")
        notify(f"{aside} is left from another user's crash. Their next write will delete it.")


def _identity(path: Path) -> tuple[int, int, int] | None:
    """What changes if anyone writes the store; None if there is no store yet."""
    _refuse_log(path)
    if not path.exists():
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _refuse_log(path: Path) -> None:
    log = path.with_name(path.name + ".wal")
    if not log.exists():
        return
    if path.exists():
        with attach(path):  # If the log's writer is still there, this says so.
            pass
    raise StoreError(
        f"{log} holds changes that are not in the store yet, and writing would lose them. "
        "Open the store once for writing in DuckDB and run CHECKPOINT, or delete that file."
    )


def _copy_store(path: Path, draft: Path, held: ExitStack) -> int:
    with attach(path) as (_, stored):  # Refuse a foreign file before copying it.
        shutil.copyfile(path, draft)
    # The copy closed the file, which drops this process's locks on it. This takes DuckDB's again,
    # and keeps other writers out until the store has been replaced.
    held.enter_context(attach(path))
    return stored


def _scratch_connection(draft: Path) -> duckdb.DuckDBPyConnection:
    # With no threshold a commit goes straight into the file, and not into a log first.
    settings = configuration() | {"checkpoint_threshold": "0B", "temp_directory": f"{draft}.tmp"}
    with step("Opening a copy of the store"):
        connection = duckdb.connect(config=settings)
        connection.execute(f"ATTACH ? AS draft (ROW_GROUP_SIZE {ROW_GROUP_SIZE})", [str(draft)])
        connection.execute("USE draft; SET enable_progress_bar = false")
    return connection


@contextmanager
def _transaction(draft: Path) -> Iterator[Catalog]:
    with closing(_scratch_connection(draft)) as connection:
        connection.execute("BEGIN")
        catalog = Catalog(connection)
        yield catalog
        if broken := [row["rule"] for row in catalog.rows("integrity")]:
            raise StoreError(f"Nothing was written, because {', and '.join(broken)}.")
        bind_macros(catalog, [sql_text(name) for name in definitions()])
        with step("Saving the store"):
            connection.execute("COMMIT; CHECKPOINT")
    _refuse_log(draft)


def _compacted(draft: Path) -> Path:
    """A DuckDB file never shrinks much, so its content is copied into a new one."""
    fresh = draft.with_name("compact.duckdb")
    with step("Compacting the store"), closing(_scratch_connection(draft)) as connection:
        connection.execute(f"ATTACH ? AS fresh (ROW_GROUP_SIZE {ROW_GROUP_SIZE})", [str(fresh)])
        try:
            connection.execute("COPY FROM DATABASE draft TO fresh; CHECKPOINT fresh")
        except duckdb.ConstraintException:
            notify(
                "DuckDB cannot copy a table of yours that has a foreign key to itself, so the "
                "file does not shrink. Later writes will use the space that was freed."
            )
            return draft
    _refuse_log(fresh)
    return fresh


def _replace(path: Path, draft: Path, before: tuple[int, int, int] | None, held: ExitStack) -> None:
    _flush(draft)
    # Read-only, so that a client does not open it for writing by default; and no more open to
    # others than the store that it replaces.
    model = (path if before else draft).stat()
    if hasattr(os, "chown"):
        for owner in (-1, model.st_uid):
            with suppress(PermissionError):
                os.chown(draft, owner, model.st_gid)
    draft.chmod(stat.S_IMODE(model.st_mode) & ~0o222)
    if before:
        held.enter_context(attach(path))  # A reader in another thread may have dropped the lock.
    if _identity(path) != before:
        raise StoreError(f"Another program changed {path} meanwhile. Nothing was written; retry.")
    draft.replace(path)
    _flush(path.parent)


@contextmanager
def _flushing(draft: Path) -> Iterator[None]:
    """Keep the disk busy with a large copy while it is made and changed, and not only after."""
    is_over = threading.Event()

    def flush() -> None:
        while not is_over.wait(0.02):
            if draft.exists() and draft.stat().st_size > _LARGE:
                _flush(draft)

    with ThreadPoolExecutor(1) as pool:
        flushing = pool.submit(flush)
        try:
            yield
        finally:
            is_over.set()
    flushing.result()  # A failure of the disk is reported only once, so it must not be lost.


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
