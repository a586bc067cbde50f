"""Running pure functions here, in other processes, or on a Dask cluster."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from modstore.errors import ModstoreError, UsageError
from modstore.notices import notify, quiet, warnings_among
from modstore.version import __version__

Label = TypeVar("Label")
Call = Callable[[], Any]

_QUEUED_A_WORKER = 3
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Result:
    value: Any
    error: Exception | None
    seconds: float
    notices: list[str]


@dataclass(frozen=True)
class Workers:
    executor: Callable[[], Executor] | None  # Gives one that works, even after a worker has died.
    number: Callable[[], int]

    def run(self, calls: Iterable[tuple[Label, Call]]) -> Iterator[tuple[Label, Result]]:
        """Give results in the order of the calls, so that ids do not depend on who was quicker."""
        queue: deque[tuple[Label, Call, Future[Result]]] = deque()
        for label, call in calls:
            if self.executor is None:
                yield label, _timed(call)
                continue
            queue.append((label, call, self.executor().submit(_on_worker, call, __version__)))
            while len(queue) >= _QUEUED_A_WORKER * self.number():
                yield from self._take(queue)
        while queue:
            yield from self._take(queue)

    def _take(
        self, queue: deque[tuple[Label, Call, Future[Result]]]
    ) -> Iterator[tuple[Label, Result]]:
        label, call, future = queue.popleft()
        if not isinstance((result := _result(future)).error, BrokenExecutor):
            yield label, result
            return
        # One death fails every call in the pool. Each gets another try alone, to spare the others.
        queue.appendleft((label, call, future))
        while queue and self.executor:
            label, call, future = queue.popleft()
            if isinstance((result := _result(future)).error, BrokenExecutor):
                result = _result(self.executor().submit(_on_worker, call, __version__))
            yield label, result


def _result(future: Future[Result]) -> Result:
    try:
        return future.result()
    except Exception as error:
        return Result(None, error, 0, [])


def _timed(call: Call) -> Result:
    start, value, failure = time.perf_counter(), None, None
    with quiet() as held:
        try:
            value = call()
        except Exception as error:
            failure = error
    return Result(value, failure, time.perf_counter() - start, warnings_among(held))


def _on_worker(call: Call, version: str) -> Result:
    if version != __version__:
        raise ModstoreError(f"A worker has modstore {__version__}. Install {version} there.")
    threadpool_limits(1)
    return _timed(call)


@contextmanager
def workers_for(jobs: int, scheduler: str | None) -> Iterator[Workers]:
    # One thread everywhere, since a sum split among threads differs in its last digits.
    with threadpool_limits(1):
        if scheduler is not None:
            yield from _cluster(scheduler)
        elif jobs > 1:
            yield from _processes(jobs)
        else:
            yield Workers(None, lambda: 1)


def _processes(jobs: int) -> Iterator[Workers]:
    from loky import get_reusable_executor

    def executor() -> Executor:
        return get_reusable_executor(jobs, env={"OMP_NUM_THREADS": "1"})

    try:
        yield Workers(executor, lambda: jobs)
    except BaseException:
        executor().shutdown(kill_workers=True)  # type: ignore[call-arg]
        raise
    executor().shutdown()


def _cluster(address: str) -> Iterator[Workers]:
    try:
        import dask.config
        from distributed import Client
    except ImportError as error:
        raise UsageError("--scheduler needs Dask: install modstore-bio[dask].") from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"The Dask scheduler at {address} cannot be reached: {error}") from error
    # A data set travels with its call, so that workers need no file of ours.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
        if not client.nthreads():
            notify(f"The Dask scheduler at {address} has no worker yet. Work will wait for one.")
        executor = client.get_executor(pure=False)
        # With work to spare, a cluster that adapts to its load will grow.
        yield Workers(lambda: executor, lambda: sum(client.nthreads().values()) + 1)
