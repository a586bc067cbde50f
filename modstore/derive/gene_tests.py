"""Stores the tests of a data set's genes, and says in words what they rest on."""

import numpy as np
import pyarrow as pa

from modstore.db.arrays import as_lists
from modstore.db.catalog import Catalog
from modstore.notices import count
from modstore.statistics.evidence import Evidence
from modstore.statistics.linear_model import MIN_TIMES_FOR_CURVE, REPLICATES, UNTESTED

_UNTESTED = (
    "Nothing could be tested against replicates: there are too few, and a smooth curve takes "
    f"{MIN_TIMES_FOR_CURVE} times in each condition. Modules are tested against shuffled copies of "
    "the genes, which cannot tell a response from noise that the genes share."
)


def store_tests(
    catalog: Catalog, input_id: int, genes: tuple[str, ...], evidence: Evidence | None
) -> None:
    summary: dict[str, object] = {"tested_against": UNTESTED, "evidence": _UNTESTED}
    if evidence is not None:
        _store_answers(catalog, input_id, genes, evidence)
        summary = {
            "tested_against": evidence.model.method,
            "n_changing": int(evidence.is_changing.sum()),
            "p_response": evidence.verdict.p_value,
            "responds": evidence.responds,
            "evidence": describe(evidence),
        }
    catalog.insert("tested", pa.Table.from_pylist([summary]), input_id=input_id)


def _store_answers(
    catalog: Catalog, input_id: int, genes: tuple[str, ...], evidence: Evidence
) -> None:
    tests = evidence.tests
    questions = [
        {"test": test, "condition": condition, "answer": column + 1}
        for (test, condition), column in tests.columns.items()
    ]
    if questions:
        catalog.insert("questions", pa.Table.from_pylist(questions), input_id=input_id)
    answers = {
        "gene": genes,
        "log_p": as_lists(tests.log_p),
        "log_p_adjusted": as_lists(tests.log_p_adjusted),
        "errors": as_lists(evidence.errors.astype(np.float32)),
    }
    catalog.insert("answers", answers, input_id=input_id)


def describe(evidence: Evidence) -> str:
    model, verdict = evidence.model, evidence.verdict
    blocks = {"subject": "subjects", "batch": "batches"}
    allowed = " and ".join(name for kind, name in blocks.items() if model.layout.is_block(kind))
    against = (
        "the replicates" if model.method == REPLICATES else "their scatter around a smooth curve"
    )
    tested = f"tested against {against}" + (f", allowing for {allowed}" if allowed else "")
    n_genes, n_changing = len(evidence.values), int(evidence.is_changing.sum())
    if evidence.responds:
        n_more = int((evidence.placing.is_changing & ~evidence.is_changing).sum())
        more = f" Allowing for hidden factors in the samples adds {n_more:,}." if n_more else ""
        return (
            f"{n_changing:,} of {count(n_genes, 'gene')} change over time, at a false discovery "
            f"rate of 5% ({tested}).{more}"
        )
    found = f"None of {count(n_genes, 'gene')} changes over time at a false discovery rate of 5%"
    if n_changing:
        found = (
            f"{n_changing:,} of {count(n_genes, 'gene')} pass the test of change over time, but "
            f"shuffled times do as well too often (p = {verdict.p_value:.2g}, where it takes "
            f"{verdict.alpha:g}), so that may be noise that they share"
        )
    return f"The experiment shows no response. {found} ({tested})."
