"""What updating a reference and updating a data set have in common."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from modstore.errors import StoreError, UsageError
from modstore.ingest.inputs import Content, Input
from modstore.ingest.readers import expression_input, reference_input
from modstore.notices import quiet, warnings_among
from modstore.schedule.outcome import Entry
from modstore.schedule.tasks import Task


class StillChangingError(Exception):
    pass


@contextmanager
def attempt(entry: Entry) -> Iterator[None]:
    """Do a part of a task, and note its time, its notices, and its failure, which goes no further.

    A store that cannot be written is no fault of one task, and ends the pass.
    """
    start, failure = time.perf_counter(), None
    with quiet() as held:
        try:
            yield
        except StillChangingError:
            entry.wait()
        except StoreError:
            raise
        except Exception as error:
            failure = error
    entry.take(time.perf_counter() - start, warnings_among(held), failure)


def task_input(task: Task) -> Input:
    if task.problem:
        raise UsageError(task.problem)
    path, *sheets = task.table_paths
    if task.kind == "expression":
        sheet = sheets[0] if sheets else None
        return expression_input(path, task.name, samples=sheet, **task.rule.reading)
    return reference_input(task.kind, path, task.name)


def read_task(task: Task) -> tuple[Input, Content]:
    item = task_input(task)
    hashes = (item.file.sha256, item.options.get("samples_sha256"))[: len(task.table_paths)]
    if hashes != task.hashes[: len(hashes)]:
        raise StillChangingError
    return item, item.read()
