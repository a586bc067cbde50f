"""What the commands say about inputs and modules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from modstore.cli.terminal import fitting, print_frame, print_table, say
from modstore.notices import count, p_value_text, span_text
from modstore.query.behaviour import NOT_COMPARED, UNCOMPARED
from modstore.query.story import Story, noun
from modstore.results import Difference, ModuleDetails, Outcome
from modstore.store import Store

if TYPE_CHECKING:
    import pandas as pd

    from modstore.schedule.outcome import Synced


def print_outcome(outcome: Outcome, store: Store) -> None:
    print_inputs(outcome.inputs)
    print()
    print_story(outcome.story, len(outcome.modules))
    if (
        len(outcome.modules)
        and _lacks_references(outcome.inputs)
        and _lacks_references(store.list())
    ):
        say("Add --annotations to see what these genes do, and --network for their regulators.")
    print()
    say(f"Store: {store.path}")
    for path in outcome.reports:
        say(f"Report: {path}")


def _lacks_references(inputs: pd.DataFrame) -> bool:
    return {"annotations", "maps", "network"}.isdisjoint(inputs["kind"])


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


def print_story(story: Story, n_modules: int) -> None:
    """The sentences, and then the programs or the modules that lead the best families."""
    for paragraph in [*story.paragraphs, *story.notes]:
        say(paragraph)
    if not story.leaders:
        return
    print()
    unwanted = ("miner", "pattern", "found in", "time", "adj. p") if story.has_programs else ()
    _print_rows(story.leaders, unwanted, noun(story.leaders[0]))
    if n_others := n_modules - len(story.leaders):
        say(f"`modstore list modules` also has the {count(n_others, 'other module')}.")


def print_modules(modules: pd.DataFrame) -> None:
    if modules.empty:
        say("No module was found.")
        return
    records = modules.astype(object).where(modules.notna(), None).to_dict("records")
    _print_rows(records, (), "module")
    if any(record["differs"] == UNCOMPARED and not record["changes_in"] for record in records):
        say(NOT_COMPARED)


def _print_rows(modules: Sequence[dict[Any, Any]], unwanted: Sequence[str], name: str) -> None:
    rows = [_module_cells(module) for module in modules]
    if any(module["module_id"] != module["family_id"] for module in modules):
        rows = [{"family": m["family_rank"]} | row for m, row in zip(modules, rows, strict=True)]
    columns = [key for key in rows[0] if key not in unwanted and any(row[key] for row in rows)]
    expendable = ("adj. p", "time", "miner", "pattern", "changes in", "found in", "differs")
    columns = fitting(rows, columns, expendable)
    headings = [name if column == "module" else column for column in columns]
    print_table(headings, [[row[column] for column in columns] for row in rows])


def _module_cells(module: dict[Any, Any]) -> dict[str, object]:
    """Where a miner found a module is shown only where no test says where it changes."""
    conditions, unit = module["conditions"], module["time_unit"]
    found_in = ", ".join(conditions) if len(conditions) < 3 else f"{len(conditions)} conditions"
    is_compared = module["differs"] != UNCOMPARED
    log10_p, support, onset = (module[key] for key in ("log10_p_adjusted", "support", "onset"))
    return {
        "module": module["module_id"],
        "miner": module["miner"],
        "pattern": module["pattern"] or module["label"] or module["kind"],
        "found in": None if is_compared else found_in,
        "time": span_text(module["time_start"], module["time_end"], unit),
        "direction": module["direction"],
        "onset": None if onset is None else span_text(onset, onset, unit),
        "genes": module["n_genes"],
        "changes in": module["changes_in"],
        "differs": module["differs"] if is_compared else None,
        "adj. p": None if log10_p is None else p_value_text(log10_p),
        "support": None if support is None else f"{support:.0%}",
        "function": module["function"]
        or ("(mostly unannotated)" if module["is_unannotated"] else None),
        "regulators": module["regulators"],
    }


def print_details(details: ModuleDetails) -> None:
    module: dict[Any, Any] = details.summary.where(details.summary.notna(), None).to_dict()
    say(
        f"{noun(module).capitalize()} {module['module_id']} of {module['dataset']}, "
        f"from run {module['run_id']}"
    )
    say(" ".join(details.sentences))
    if module["differs"] and module["kind"] != "program":
        say(f"It was found in {', '.join(module['conditions'])}, which is no test of a difference.")
    print()
    _print_rows([module], ("found in", "changes in", "differs"), "module")
    tables = {
        "Enriched terms": (
            details.terms,
            ["source", "namespace", "term", "name", "hits", "term_size"],
        ),
        "Regulators": (
            details.regulators,
            ["network", "rank", "symbol", "hits", "n_targets", "tfrank_rank"]
            + (["motif"] if details.regulators["motif"].notna().any() else []),
        ),
    }
    if not details.motifs.empty:
        tables["Motifs"] = details.motifs, ["motif", "kind", "hits", "module_size", "known_as"]
    for title, (rows, columns) in tables.items():
        say(
            f"\n{title}: none, or no such reference is in the store" if rows.empty else f"\n{title}"
        )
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
