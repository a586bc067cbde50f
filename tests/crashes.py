"""Killing commands at random moments. The tests do a few rounds, and a benchmark does 200."""

import random
import subprocess
import time
from collections import Counter

from modstore import Store
from tests.inbox import make_inbox, results, start, write_table

# The tables are alike enough that every whole run has modules, terms and regulators.
_PARTIAL_RUNS = """
SELECT run_id FROM runs WHERE run_id NOT IN (
    SELECT run_id FROM modules
    GROUP BY run_id
    HAVING bool_and(n_genes = (SELECT count(*) FROM module_genes g WHERE g.module_id = modules.module_id))
        AND bool_or(module_id IN (SELECT module_id FROM enrichment))
        AND bool_and(module_id IN (SELECT module_id FROM regulators))
)
"""  # noqa: E501


def survive_kills(folder, n_kills, seed=0):
    """Return how many commands of each kind were killed, and how many of those while writing."""
    config, chance = make_inbox(folder / "killed"), random.Random(seed)
    store, table = Store(config.with_name("catalog.duckdb")), config.parent / "inbox" / "study0.tsv"
    draft = store.path.with_name(f".{store.path.name}.draft")
    store.sync(config)
    commands = {
        "sync": ["sync", "--config", config],
        "add": ["add", "expression", table],
        "mine": ["mine", "study1", "--miner", "ccc"],
    }
    longest, killed, while_writing = dict.fromkeys(commands, 4.0), Counter(), Counter()
    while killed.total() < n_kills:
        name = list(commands)[killed.total() % 3]
        write_table(table, chance.randrange(10**9))
        began, was_there = time.monotonic(), _stamp(draft)
        with start(*commands[name], "--store", store.path, stderr=subprocess.DEVNULL) as command:
            try:
                assert command.wait(chance.uniform(0.3, 1) * longest[name]) == 0
                longest[name] = time.monotonic() - began
            except subprocess.TimeoutExpired:
                command.kill()
                command.wait()
                killed[name] += 1
                while_writing[name] += _stamp(draft) not in (None, was_there)
        assert store.sql(_PARTIAL_RUNS).empty
        if chance.random() < 0.2:
            assert store.sync(config).n_failed == 0
    require_finished(folder, config, store)
    return killed, while_writing


def require_finished(folder, config, store):
    """The next pass leaves what one undisturbed pass over the same files would."""
    assert store.sync(config).n_failed == 0
    assert not store.sync(config).entries
    assert (config.parent / "out" / "study0" / "report.html").exists()
    clean = Store(folder / "clean.duckdb")
    clean.sync(config)
    assert results(store) == results(clean)


def _stamp(path):
    return path.stat().st_ctime_ns if path.exists() else None
