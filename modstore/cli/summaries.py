"""What the commands say about inputs and modules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from modstore.cli.terminal import fitting, print_frame, print_table, say
from modstore.notices import count, p_value_text, span_text
from modstore.results import Difference, ModuleDetails, Outcome
from modstore.store import Store

if TYPE_CHECKING:
    import pandas as pd

    from modstore.schedule.outcome import Synced

_BEST = 10


def print_outcome(outcome: Outcome, store: Store) -> None:
    print_inputs(outcome.inputs)
    print()
    print_best(outcome.modules)
    if len(outcome.modules) and {"annotations", "network"}.isdisjoint(store.list()["kind"]):
        say("Add --annotations to see what these genes do, and --network for their regulators.")
    print()
    say(f"Store: {store.path}")
    for path in outcome.reports:
        say(f"Report: {path}")


def print_inputs(inputs: pd.DataFrame) -> None:
    for item in inputs.to_dict("records"):
        version = f", version {item['version']}" if item["version"] > 1 else ""
        state = "" if item["is_new"] else " (already in the store)"
        say(f"{item['kind'].capitalize()} {item['name']}{version}{state}: {item['contents']}")
        if item["matches"]:
            say(item["matches"], indent="  ")


def print_design(inputs: pd.DataFrame) -> None:
    """Each condition's times, and the samples at each."""
    if points := [list(point.values()) for design in inputs["design"] for point in design]:
        print_table(["condition", "time", "samples"], points)


def print_best(modules: pd.DataFrame) -> None:
    """The module that leads each of the best families."""
    leaders = modules[modules["module_id"] == modules["family_id"]]
    if len(modules) > len(best := leaders.head(_BEST)):
        grouped = f", in {len(leaders):,} families" if len(leaders) < len(modules) else ""
        say(
            f"{count(len(modules), 'module')}{grouped}. The best (`modstore list modules` has all):"
        )
    print_modules(best, with_family=False)


def print_modules(modules: pd.DataFrame, with_family: bool = True) -> None:
    if modules.empty:
        say("No module was found.")
        return
    records = modules.astype(object).where(modules.notna(), "").to_dict("records")
    rows = [_module_cells(record) for record in records]
    if with_family and any(record["relatives"] for record in records):
        rows = [{"family": r["family_rank"]} | row for r, row in zip(records, rows, strict=True)]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    if all(record["conditions"] == [record["dataset"]] for record in records):
        columns.remove("conditions")
    columns = fitting(rows, columns, ("adj. p", "miner", "time", "pattern"))
    print_table(columns, [[row[column] for column in columns] for row in rows])


def _module_cells(module: dict[Any, Any]) -> dict[str, object]:
    conditions = module["conditions"]
    return {
        "module": module["module_id"],
        "miner": module["miner"],
        "pattern": module["pattern"] or module["label"] or module["kind"],
        "conditions": ", ".join(conditions)
        if len(conditions) < 3
        else f"{len(conditions)} conditions",
        "time": span_text(module["time_start"], module["time_end"], module["time_unit"]),
        "genes": module["n_genes"],
        "adj. p": module["log10_p_adjusted"] != "" and p_value_text(module["log10_p_adjusted"]),
        "support": module["support"] != "" and f"{module['support']:.0%}",
        "function": module["function"],
        "regulators": module["regulators"],
    }


def print_details(details: ModuleDetails) -> None:
    module = details.summary
    say(
        f"Module {module['module_id']} of {module['dataset']}, "
        f"rank {module['rank']} in run {module['run_id']}"
    )
    say(f"Conditions: {', '.join(module['conditions'])}\n")
    print_modules(module.to_frame().T, with_family=False)
    tables = {
        "Enriched terms": (
            details.terms,
            ["source", "namespace", "term", "name", "hits", "term_size"],
        ),
        "Regulators": (
            details.regulators,
            ["network", "rank", "symbol", "hits", "n_targets", "tfrank_rank"]
            + ["motif"] * bool(details.regulators["motif"].notna().any()),
        ),
    }
    if not details.motifs.empty:
        tables["Motifs"] = details.motifs, ["motif", "kind", "hits", "module_size", "known_as"]
    for title, (rows, columns) in tables.items():
        say(f"\n{title}" + (": none, or no such reference is in the store" * rows.empty))
        if not rows.empty:
            print_frame(rows[columns].assign(p_adjusted=rows["log10_p_adjusted"].map(p_value_text)))
    say(f"\n{count(len(details.genes), 'gene')}")
    say(" ".join(details.genes["symbol"]))


def print_difference(difference: Difference) -> None:
    for line in difference.summary:
        say(line)
    modules = difference.modules
    if len(changed := modules[(modules["change"] != "stayed") | (modules["jaccard"] < 1)]):
        print()
        print_frame(changed.drop(columns=["old_run_id", "new_run_id"]).round({"jaccard": 2}))


def print_sync(outcome: Synced) -> None:
    if outcome.entries:
        rows = [
            (entry.kind, entry.name, entry.status, round(entry.seconds, 1) or None, entry.detail)
            for entry in outcome.entries
        ]
        print_table(["kind", "name", "status", "seconds", "detail"], rows)
    if outcome.n_current:
        say(f"{count(outcome.n_current, 'file')} already up to date.")
    elif not outcome.entries:
        say("No file matches the paths in the configuration yet.")
