"""Running a visitor's SQL in a process of its own, which can be limited and killed."""

import asyncio
from dataclasses import asdict, dataclass, field
from pathlib import Path

from modstore.errors import UsageError
from modstore.web.children import Children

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
    children: Children = field(default_factory=Children)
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
        memory = f"The query needs more than the limit of {self.limits.memory / 2**30:g} GiB."
        try:
            async with asyncio.timeout(self.limits.seconds):
                return await self.children.run("modstore.web.query", request, memory)
        except TimeoutError:
            raise UsageError(
                f"The query was stopped after {self.limits.seconds:g} seconds."
            ) from None
