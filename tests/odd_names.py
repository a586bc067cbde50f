"""Inputs whose every name would do harm if it were ever taken for more than text."""

import numpy as np

from modstore import Store
from tests.helpers import write, write_matrix

MARKUP = "</script><img src=x onerror=alert(1)>"
ODD = f"{MARKUP}'; DROP TABLE x; --{{{{1+1}}}}&amp;"
GENES = [f"={row}{ODD}" for row in range(90)]


def odd_store(folder):
    values = np.random.default_rng(0).normal(0, 0.1, (len(GENES), 10))
    values[:25] += [0, 0, 1.5, 3, 3] * 2
    values[25:50] -= [0, 3, 3, 1, 0] * 2
    samples = [(f"<b>s{index}", f"<i>{index // 5}{MARKUP}", index % 5) for index in range(10)]
    table = write_matrix(folder / "<img src=x>'.tsv", values, [s[0] for s in samples], GENES)
    sets = [(f"<u>{ODD}", "na", *GENES[:25]), ("all", "na", *GENES)]
    edges = [(GENES[80 + row // 25], gene) for row, gene in enumerate(GENES)]
    store = Store(folder / "odd.duckdb")
    store.add("network", write(folder / "net.tsv", ("tf", "target"), *edges), name=f"<s>{ODD}")
    store.add("annotations", write(folder / "sets.gmt", *sets), name=f"<q>{ODD}")
    sheet = write(folder / "sheet.tsv", ("sample", "condition", "time"), *samples)
    store.add("expression", table, name=ODD, samples=sheet)
    store.mine(miners="edisa", published=True, params={"edisa.samples": 100})
    store.add("modules", write(folder / "own.gmt", *sets), name=f"<em>{ODD}")
    return store
