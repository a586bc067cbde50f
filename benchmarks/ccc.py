"""How CCC's time and memory grow with the number of genes, at 24 times."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.data import store_of
from benchmarks.harness import Table, command_cost, seconds
from modstore import Store

_SIZES = (20_000, 200_000)
_N_TIMES = 24


def measure(folder: Path) -> Iterator[Table]:
    stores = [_store(folder, n_genes) for n_genes in _SIZES]
    table = []
    for published in (False, True):
        flags = ["--published"] if published else []
        calls = [
            seconds(lambda s=s, p=published: s.mine(miners="ccc", published=p)) for s in stores
        ]
        commands = [command_cost("mine", "--miner=ccc", *flags, "--store", s.path) for s in stores]
        for interface, (small, large) in {
            "`Store.mine`": calls,
            "command": [c[0] for c in commands],
        }.items():
            table.append(
                {
                    "CCC": f"{'published' if published else 'default'}, {interface}",
                    "20,000 genes, s": small,
                    "200,000 genes, s": large,
                    "ratio": large / small,
                    "peak GB": commands[1][1] if interface == "command" else "",
                }
            )
    yield table


def _store(folder: Path, n_genes: int) -> Store:
    """Noise, with a fifth of the genes following one of 20 random walks.

    Without replicates, only a course that is smooth in time counts as a response.
    """
    random = np.random.default_rng(0)
    values = random.normal(0, 0.3, (n_genes, _N_TIMES))
    profiles = random.normal(0, 1, (20, _N_TIMES)).cumsum(axis=1)
    values[: n_genes // 5] += profiles[random.integers(20, size=n_genes // 5)]
    return store_of(folder, [values])
