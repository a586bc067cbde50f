"""What changed between runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from modstore.db.catalog import Catalog, Row
from modstore.errors import UsageError
from modstore.query.selection import find_runs

CHANGES = ("stayed", "grew", "shrank", "split", "merged", "appeared", "vanished")
INPUT_COLUMNS = ("miner", "old_run_id", "new_run_id", "input", "old_value", "new_value")
FATE_COLUMNS = (
    *("miner", "old_run_id", "new_run_id", "old_module_id", "new_module_id", "change"),
    *("old_size", "new_size", "shared", "jaccard"),
)
_HASH_LENGTH, _HASH_SHOWN = 64, 10


@dataclass(frozen=True)
class Comparison:
    """An old run and a new one: the inputs that differ, and what became of each module."""

    old: Row
    new: Row
    inputs: list[Row]
    modules: list[Row]

    @property
    def summary(self) -> str:
        changed = f"Changed: {'; '.join(self.causes)}" if self.inputs else "No input changed"
        runs = f"Run {self.old['run_id']} to run {self.new['run_id']} ({self.new['miner']})"
        return f"{runs}. {changed}. Modules: {self.tally}."

    @property
    def causes(self) -> list[str]:
        """The changed inputs, in words."""
        versions = f"version {self.old['dataset_version']} to {self.new['dataset_version']}"
        return [
            f"the data ({versions})" if row["input"] == "data" else _change_text(row)
            for row in self.inputs
        ]

    @property
    def tally(self) -> str:
        """How many modules did what. A split counts once, and a merge once for each part."""
        fates = {
            (row["change"], row["old_module_id"] or -row["new_module_id"]) for row in self.modules
        }
        counts = Counter(change for change, _ in fates)
        parts = [f"{counts[change]:,} {change}" for change in CHANGES if counts[change]]
        return ", ".join(parts) or "neither run has a module"


def _change_text(row: Row) -> str:
    old, new = (
        "none"
        if text in (None, "null")
        else text[:_HASH_SHOWN]
        if len(text) == _HASH_LENGTH
        else text
        for text in (row["old_value"], row["new_value"])
    )
    return f"{row['input']} ({old} to {new})"


def compare_asked(
    catalog: Catalog, dataset: str | None, miner: str | None, run_ids: Sequence[int]
) -> list[Comparison]:
    """Two runs, as given; or else each run with the one before it."""
    if len(run_ids) > 2:
        raise UsageError("Give one run, to compare with the one before, or the old and the new.")
    runs = find_runs(catalog, dataset, run_ids, miner)
    if len(run_ids) == 2:
        old, new = (find_runs(catalog, dataset, [key])[0] for key in run_ids)
        return _compare(catalog, [(old, new)])
    if not (comparisons := compare_with_earlier(catalog, runs)):
        raise UsageError(
            f"There is no earlier run of {' or '.join(run['miner'] for run in runs)} on "
            f"{runs[0]['dataset']} to compare with. Any two runs can be named: --run OLD --run NEW."
        )
    return comparisons


def compare_with_earlier(catalog: Catalog, runs: Sequence[Row]) -> list[Comparison]:
    by_id = {run["run_id"]: run for run in runs}
    earlier = catalog.rows("catalog/earlier_runs", run_ids=list(by_id))
    return _compare(catalog, [(old, by_id[old["new_run_id"]]) for old in earlier])


def _compare(catalog: Catalog, pairs: Sequence[tuple[Row, Row]]) -> list[Comparison]:
    if not pairs:
        return []
    ids = {
        "old_run_ids": [old["run_id"] for old, _ in pairs],
        "new_run_ids": [new["run_id"] for _, new in pairs],
    }
    inputs, modules = (catalog.rows(f"catalog/changed_{x}", **ids) for x in ("inputs", "modules"))

    def of(run: Row, rows: list[Row]) -> list[Row]:
        return [row for row in rows if row["new_run_id"] == run["run_id"]]

    return [Comparison(old, new, of(new, inputs), of(new, modules)) for old, new in pairs]
