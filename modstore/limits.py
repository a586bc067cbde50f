"""Sharing the cores, and living within a limit on address space, as `ulimit -v` and clusters set.

Such a limit counts what is reserved and never used: a gigabyte by Arrow's allocator, and for each
core a stack, a heap of the C library and buffers for linear algebra.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Address space for each thread. Less would use more cores, and leave less room for the data.
_BYTES_PER_THREAD = 1 << 30
_M_ARENA_MAX = -8  # From glibc's malloc.h.


def address_space() -> int | None:
    """The limit in bytes, if there is one. Only Linux enforces it."""
    if sys.platform != "linux":
        return None
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return None if limit == resource.RLIM_INFINITY else limit


def threads_within(limit: int) -> int:
    return max(1, min(limit // _BYTES_PER_THREAD, len(os.sched_getaffinity(0))))


def reserve_less() -> None:
    """Call this before NumPy and Arrow are imported. Child processes inherit it."""
    if (limit := address_space()) is None:
        return
    import ctypes

    threads = threads_within(limit)
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MALLOC_ARENA_MAX"):
        given = os.environ.get(name, "")
        if not (given.isdecimal() and 0 < int(given) <= threads):
            os.environ[name] = str(threads)
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):  # Only glibc has such heaps.
        mallopt(_M_ARENA_MAX, threads)


@contextmanager
def sharing_cores() -> Iterator[None]:
    """Leave DuckDB half the cores. A thread of linear algebra that lacks one stalls the others."""
    from threadpoolctl import ThreadpoolController

    libraries = ThreadpoolController().select(user_api="blas")
    threads = min((library["num_threads"] for library in libraries.info()), default=1)
    with libraries.limit(limits=max(1, threads // 2)):
        yield
