"""The facts behind the methods paragraph: what was done to this data set, and by each run."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from modstore.db.catalog import Catalog, Row
from modstore.miners.confirmation import NO_RESPONSE
from modstore.query.story import used_tests
from modstore.statistics.layout import Layout
from modstore.statistics.permutation import N_SHUFFLES

_NOT_PARAMETERS = ("published", "all", "bootstrap", "networks", "decoys", "genes_sha256")


@dataclass(frozen=True)
class Methods:
    blocks: list[str]  # "subject" and "batch", if the model has them.
    excluded: list[Row]
    is_normalised: bool
    runs: list[Row]  # Those in which a miner got to work.
    n_shuffles: int = N_SHUFFLES


def describe_methods(
    catalog: Catalog, dataset: Row, layout: Layout, runs: Sequence[Row]
) -> Methods:
    samples = catalog.execute(
        "SELECT DISTINCT sample, excluded, size_factor FROM _base.samples "
        "WHERE input_id = ? ORDER BY sample",
        dataset["input_id"],
    )
    return Methods(
        blocks=[kind for kind in ("subject", "batch") if layout.is_block(kind)],
        excluded=[sample for sample in samples if sample["excluded"]],
        is_normalised=any(sample["size_factor"] not in (None, 1) for sample in samples),
        runs=[run_facts(dataset, run) for run in runs if run["account"] != NO_RESPONSE],
    )


def run_facts(dataset: Row, run: Row) -> Row:
    """A run, with what its modules were tested against. Its account names a miner's own test."""
    given, is_tested = json.loads(run["params"]), used_tests(dataset, run)
    is_mined, account = "published" in given, run["account"]
    # Programs that cannot be tested face decoys, which the account mentions only if they lose.
    faced_decoys = run["miner"] == "programs" and is_mined and not (is_tested or given["all"])
    return run | {
        "given": given,
        "is_mined": is_mined,
        "parameters": {
            key: value
            for key, value in given.items()
            if value is not False and key not in _NOT_PARAMETERS
        },
        "used_tests": is_tested,
        "used_decoys": faced_decoys or "shuffled decoys" in account,
        "used_markov": "Markov" in account,
    }
