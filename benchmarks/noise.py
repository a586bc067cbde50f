"""In how many of 20 data sets of pure noise each miner reports a module, by default."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.data import as_profiles, real_profiles, run_miner, with_courses, yardstick
from benchmarks.harness import Table
from modstore.miners.registry import MINERS
from modstore.model import Profiles
from modstore.synthetic.noise import NOISE

_N_SETS = 20
_SHAPES = ((6000, 1, 5), (20_000, 1, 9), (1000, 4, 6))


def measure(folder: Path) -> Iterator[Table]:
    miners = os.environ.get("MINERS", " ".join(MINERS)).split()
    makers: dict[str, Callable[[int], Profiles]] = {
        f"{name}, shuffled": partial(_shuffled, real_profiles(folder, name))
        for name in ("heat", "EMT", "cold/heat")
    }
    makers["the yardstick's"] = lambda seed: as_profiles(*yardstick().plant("noise", 0, seed)[:2])
    makers |= {kind: partial(_generated, kind) for kind in NOISE}
    yield [
        {"noise": kind}
        | {
            miner: sum(bool(run_miner(miner, make(seed))) for seed in range(_N_SETS))
            for miner in miners
        }
        for kind, make in makers.items()
    ]


def _shuffled(profiles: Profiles, seed: int) -> Profiles:
    random = np.random.default_rng([seed, 1])
    courses = [replace(c, values=random.permuted(c.values, axis=1)) for c in profiles.courses]
    return replace(profiles, courses=tuple(courses))


def _generated(kind: str, seed: int) -> Profiles:
    n_genes, n_conditions, n_times = _SHAPES[seed % len(_SHAPES)]
    random = np.random.default_rng([seed, 1])
    return with_courses([NOISE[kind](random, n_genes, n_times) for _ in range(n_conditions)])
