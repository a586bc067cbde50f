"""Why a gene is in a module or not, and by which paths a regulator reaches it."""

from dataclasses import dataclass

import pandas as pd

from modstore.db.catalog import Catalog
from modstore.errors import UsageError
from modstore.notices import examples
from modstore.query.explain.membership import membership
from modstore.query.explain.regulation import PATH_COLUMNS, regulation
from modstore.query.selection import find_module


@dataclass(frozen=True)
class Explanation:
    """`conditions` has the gene's fit in each condition, and `paths` what carries its TFRank."""

    gene: str
    module_id: int
    is_member: bool
    reasons: list[str]
    conditions: pd.DataFrame
    paths: pd.DataFrame


def explain(catalog: Catalog, name: str, module_id: int, limit: int) -> Explanation:
    module = find_module(catalog, module_id)
    (run,) = catalog.execute("SELECT * FROM _base.runs WHERE run_id = ?", module["run_id"])
    gene = catalog.row("explain/gene", name=name.strip(), input_id=run["input_id"])
    if gene["matched_by"] == "ambiguous" and not gene["spellings"]:
        raise UsageError(f"{name!r} could be {examples(gene['candidates'], 9)}. Give one of those.")
    is_member, reasons, conditions = membership(catalog, gene, module, run)
    roles, paths = regulation(catalog, gene, module, limit)
    return Explanation(
        gene["symbol"],
        module["module_id"],
        is_member,
        reasons + roles,
        pd.DataFrame(conditions),
        pd.DataFrame(paths, columns=list(PATH_COLUMNS)),
    )
