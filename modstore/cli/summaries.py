"""What the commands say about inputs and modules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from modstore.cli.terminal import print_frame, print_table, say
from modstore.notices import count, p_value_text, span_text
from modstore.store import ModuleDetails, Outcome, Store

if TYPE_CHECKING:
    import pandas as pd

BEST = 10


def print_outcome(outcome: Outcome, store: Store) -> None:
    print_inputs(outcome.inputs)
    print()
    print_modules(outcome.modules, BEST)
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


def print_modules(modules: pd.DataFrame, limit: int | None = None) -> None:
    if modules.empty:
        say("No module was found.")
        return
    shown = modules.head(limit or len(modules))
    records = shown.astype(object).where(shown.notna(), "").to_dict("records")
    rows = [_module_cells(row) for row in records]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    if (
        len({row["conditions"] for row in rows}) == 1
        and rows[0]["conditions"] == shown["dataset"].iloc[0]
    ):
        columns.remove("conditions")
    if len(shown) < len(modules):
        say(f"The best {limit} of {len(modules):,} modules (`modstore list modules` has all):")
    print_table(columns, [[row[column] for column in columns] for row in rows])


def _module_cells(module: dict[Any, Any]) -> dict[str, object]:
    conditions = module["conditions"]
    return {
        "module": module["module_id"],
        "miner": module["miner"],
        "pattern": module["pattern"] or module["kind"],
        "conditions": ", ".join(conditions)
        if len(conditions) < 3
        else f"{len(conditions)} conditions",
        "time": span_text(module["time_start"], module["time_end"], module["time_unit"]),
        "genes": module["n_genes"],
        "adj. p": module["log10_p_adjusted"] != "" and p_value_text(module["log10_p_adjusted"]),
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
    print_modules(module.to_frame().T)
    tables = {
        "Enriched terms": (
            details.terms,
            ["source", "namespace", "term", "name", "hits", "term_size"],
        ),
        "Regulators": (details.regulators, ["network", "rank", "symbol", "hits", "n_targets"]),
    }
    for title, (rows, columns) in tables.items():
        say(f"\n{title}" + (": none" if rows.empty else ""))
        if not rows.empty:
            print_frame(rows[columns].assign(p_adjusted=rows["log10_p_adjusted"].map(p_value_text)))
    say(f"\n{count(len(details.genes), 'gene')}")
    say(" ".join(details.genes["symbol"]))
