"""Slow work, done in processes that the server can end at any moment."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from modstore.errors import StoreError, UsageError


@dataclass
class Children:
    running: set[Process] = field(default_factory=set)
    is_stopping: bool = False

    async def run(self, module: str, request: Mapping[str, object], if_silent: str) -> bytes:
        """What a module prints for a request. If it fails, that is the reason, or `if_silent`."""
        # The child has no use for the token. Few arenas keep its address space near what it uses.
        changes = {"MODSTORE_TOKEN": "", "MALLOC_ARENA_MAX": "2", "OMP_NUM_THREADS": "1"}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", module),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=os.environ | changes,
        )
        self.running.add(child)
        try:
            if not self.is_stopping:
                answer, _ = await child.communicate(json.dumps(request).encode())
        finally:
            self.running.remove(child)
            _kill(child)
            await child.wait()
        if self.is_stopping:
            raise StoreError("The server is stopping.")
        if child.returncode:
            raise UsageError(answer.decode(errors="replace") or if_silent)
        return answer

    def stop(self) -> None:
        self.is_stopping = True
        for child in self.running:
            _kill(child)


def _kill(child: Process) -> None:
    with suppress(ProcessLookupError):
        child.kill()
