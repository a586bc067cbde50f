"""Running a visitor's SQL in a process of its own, which can be limited and killed."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from modstore.errors import UsageError

_AT_ONCE = 6


class BusyError(UsageError):
    """Every place for a query is taken."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 20
    memory: int = 2 << 30
    rows: int = 100_000
    size: int = 32 << 20  # Of the answer, in bytes.


@dataclass
class Console:
    path: Path
    limits: Limits
    n_running: int = 0

    async def ask(self, query: str, style: str, rows: int | None = None) -> bytes:
        """The answer as `csv`, whole; or as `json`, which says if there were more than `rows`."""
        if self.n_running >= _AT_ONCE:
            raise BusyError(f"{_AT_ONCE} queries are running already. Try again in a moment.")
        request = asdict(self.limits) | {"path": str(self.path), "query": query, "style": style}
        self.n_running += 1
        try:
            return await self._run(request | {"rows": rows or self.limits.rows})
        finally:
            self.n_running -= 1

    async def _run(self, request: dict[str, object]) -> bytes:
        # The child has no use for the token. Few arenas keep its address space near what it uses.
        environment = os.environ | {"MODSTORE_TOKEN": "", "MALLOC_ARENA_MAX": "2"}
        pipe = asyncio.subprocess.PIPE
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "modstore.web.query"),
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=environment | {"OMP_NUM_THREADS": "1"},
        )
        try:
            exchange = child.communicate(json.dumps(request).encode())
            answer, _ = await asyncio.wait_for(exchange, self.limits.seconds)
        except TimeoutError:
            raise UsageError(
                f"The query was stopped after {self.limits.seconds:g} seconds."
            ) from None
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
        if child.returncode:
            memory = f"The query needs more than the limit of {self.limits.memory / 2**30:g} GiB."
            raise UsageError(answer.decode(errors="replace") or memory)
        return answer
