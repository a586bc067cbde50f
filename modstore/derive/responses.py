"""Stores each module's score in each sample, what it does, and how conditions differ in it."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.db.arrays import as_lists
from modstore.db.catalog import Catalog
from modstore.db.profiles import load_measured
from modstore.derive.gene_tests import store_tests
from modstore.model import Indices
from modstore.statistics.evidence import weigh
from modstore.statistics.linear_model import UNTESTED, LinearModel
from modstore.statistics.responses import Summaries, differences, responses
from modstore.statistics.set_scores import set_scores


def test_genes(catalog: Catalog, input_id: int) -> None:
    measured = load_measured(catalog, input_id)
    store_tests(catalog, input_id, measured.genes, weigh(measured.layout, measured.values))


def store_responses(catalog: Catalog, input_id: int, run_ids: Sequence[int]) -> None:
    """P-values are adjusted within each run."""
    measured = load_measured(catalog, input_id, run_ids)
    model, names = LinearModel(measured.layout), pa.array(measured.genes)
    (method,) = catalog.column(
        "SELECT tested_against FROM _base.tested WHERE input_id = ?", input_id
    )
    for run_id in run_ids:
        members = catalog.table("prepare/run_members", run_id=run_id)
        module_ids, sizes = np.unique(members["module_id"], return_counts=True)
        genes = np.asarray(pc.index_in(members["gene"], names))
        scores = set_scores(measured.values, genes, sizes, np.asarray(members["sign"]))
        catalog.insert("scores", {"module_id": module_ids, "scores": as_lists(scores)})
        fit = model.fit(scores, moderated=False)
        _store(catalog, module_ids, responses(fit, method != UNTESTED))
        if method != UNTESTED:
            _store(catalog, module_ids, differences(fit))


def _store(catalog: Catalog, module_ids: Indices, found: Summaries) -> None:
    rows, columns = np.nonzero(~np.isnan(found.largest))
    if not len(rows):
        return
    labels = {
        name: pa.array(values).take(columns)
        for name, values in zip(
            ("condition", "versus"), zip(*found.subjects, strict=True), strict=False
        )
    }
    numbers = {
        name: pa.array(getattr(found, name)[rows, columns], from_pandas=True)
        for name in ("largest", "peak", "onset", "log_p", "log_p_adjusted")
    }
    catalog.insert("responses", {"module_id": module_ids[rows]} | labels | numbers)
