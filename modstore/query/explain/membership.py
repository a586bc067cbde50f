"""Following a gene from the file, through the miner's filters, to the module's own rule."""

import json
from dataclasses import fields
from typing import Any

import numpy as np

from modstore.db.catalog import Catalog, Row
from modstore.db.profiles import load_profiles
from modstore.miners.ccc.explain import beside_noise
from modstore.miners.ccc.gene_filter import WITHIN_NOISE
from modstore.miners.contract import Verdict
from modstore.miners.filters import NO_CHANGE
from modstore.miners.likeness import likeness
from modstore.miners.registry import MINERS
from modstore.model import SIGNIFICANT, Module, Profiles
from modstore.notices import p_value_text

Answer = tuple[bool, list[str], list[Row]]


def membership(catalog: Catalog, gene: Row, module: Row, run: Row) -> Answer:
    """Whether the gene is a member, the reasons in words, and its fit in each condition."""
    dropped = catalog.rows(
        "explain/left_out", input_id=run["input_id"], run_id=run["run_id"], gene_id=gene["gene_id"]
    )
    if not gene["spellings"]:
        return False, _why_unmeasured(gene, module, dropped), []
    profiles = load_profiles(catalog, run["input_id"])
    row_of = {name: row for row, name in enumerate(profiles.genes)}
    members = catalog.rows("catalog/members", module_ids=[module["module_id"]])
    shape = _as_module(module, members, row_of)
    is_member, reasons, conditions = False, [], []
    for name in gene["spellings"]:  # Several probes may measure one gene.
        is_in = row_of[name] in shape.genes
        verdict = _verdict(profiles, shape, row_of[name], run)
        found = []
        for row in dropped:
            if row["gene"] == name and not is_in and row["condition"] in (None, *shape.conditions):
                found.append(_left_out_text(row, module))
                if row["reason"].startswith(NO_CHANGE):
                    found.append(_tests_text(catalog, row, run))
                elif row["reason"] == WITHIN_NOISE and run["miner"] == "ccc":
                    found.append(beside_noise(profiles, shape, row_of[name], _parameters(run)))
        prefix = f"Row {name}: " if len(gene["spellings"]) > 1 else ""
        reasons += [prefix + reason for reason in found + verdict.reasons]
        conditions += [{"gene": name, **row} for row in verdict.conditions]
        is_member |= is_in
    return is_member, reasons, conditions


def _why_unmeasured(gene: Row, module: Row, dropped: list[Row]) -> list[str]:
    if dropped:
        return [_left_out_text(row, module) for row in dropped]
    if gene["matched_by"] == "unknown":
        return [f"The name matches no row of {module['dataset']}, and no table of names knows it."]
    return [f"The name stands for {gene['gene_id']}, which {module['dataset']} has no row for."]


def _left_out_text(row: Row, module: Row) -> str:
    step = "on import" if row["on_import"] else f"by {module['miner']}"
    where = f" in {row['condition']}" if row["condition"] else ""
    return f"It was filtered out {step}{where}: {row['reason']}."


def _tests_text(catalog: Catalog, dropped: Row, run: Row) -> str:
    """The adjusted p-values behind a gene's being left out, as `gene_tests` has them."""
    tests = catalog.rows(
        "explain/time_tests",
        input_id=run["input_id"],
        gene=dropped["gene"],
        condition=dropped["condition"],
    )
    if not tests:
        return "There are too few values to test it."
    p_values = p_value_text(tests[0]["log10_p_adjusted"])
    if len(tests) > 1:
        overall = p_value_text(tests[1]["log10_p_adjusted"])
        p_values += f" in {dropped['condition']}, and {overall} over all conditions"
    return f"Its adjusted p for a change over time is {p_values}. The limit is {SIGNIFICANT}."


def _as_module(module: Row, members: list[Row], row_of: dict[str, int]) -> Module:
    rows = np.array([row_of[member["gene"]] for member in members])
    span = module["time_start"], module["time_end"]
    return Module(
        module["kind"], rows, tuple(module["conditions"]), *span, pattern=module["pattern"]
    )


def _verdict(profiles: Profiles, module: Module, gene: int, run: Row) -> Verdict:
    if module.kind == "imported":
        verdict = likeness(profiles, module, gene, None)
        listed = "lists" if gene in module.genes else "does not list"
        return Verdict(
            [f"The imported file {listed} it here.", *verdict.reasons], verdict.conditions
        )
    return MINERS[run["miner"]].explain(profiles, module, gene, _parameters(run))


def _parameters(run: Row) -> Any:
    miner, recorded = MINERS[run["miner"]], json.loads(run["params"])
    names = {entry.name for entry in fields(miner.parameters)} & set(recorded)
    return miner.parameters(**{name: recorded[name] for name in names})
