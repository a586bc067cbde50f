"""200 commands killed at random moments. It fails if the store is ever less than whole."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Table
from tests.crashes import survive_kills


def measure(folder: Path) -> Iterator[Table]:
    killed, while_writing = survive_kills(folder, n_kills=200)
    yield [
        {"command": name, "killed": number, "of those, while writing": while_writing[name]}
        for name, number in killed.items()
    ]
