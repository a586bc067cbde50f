"""Stores a data set's linear model as lists of numbers, so that plain SQL can test any gene set."""

import numpy as np
import pyarrow as pa

from modstore.db.arrays import as_lists
from modstore.db.catalog import Catalog
from modstore.db.profiles import load_layout
from modstore.statistics.layout import NOTHING
from modstore.statistics.linear_model import UNTESTED, LinearModel
from modstore.statistics.tails import log_f_tail

_TAIL_STEPS = 512


def store_model(catalog: Catalog, input_id: int) -> None:
    catalog.run("prepare/forget_model", input_id=input_id)
    (method,) = catalog.column(
        "SELECT tested_against FROM _base.tested WHERE input_id = ?", input_id
    )
    if method != UNTESTED:
        _store_contrasts(catalog, input_id, LinearModel(load_layout(catalog, input_id)))
    catalog.run("prepare/scorable", input_id=input_id, is_tested=method != UNTESTED)
    catalog.run("prepare/backgrounds", input_id=input_id)


def _store_contrasts(catalog: Catalog, input_id: int, model: LinearModel) -> None:
    """Each point's change from its reference, and the model that gives its error."""
    layout = model.layout
    contrasts = np.nan_to_num(layout.contrasts(layout.references))
    weights = model.weights(contrasts)
    is_change = (layout.references != NOTHING) & weights.any(axis=0)
    is_between = model.is_between_blocks(weights)
    for has_blocks, is_here in ((True, ~is_between), (False, is_between)):
        points = np.flatnonzero(is_change & is_here)
        errors = model if has_blocks else model.without_blocks()
        if not len(points) or errors.method == UNTESTED:
            continue
        columns = {
            "point": points + 1,
            "has_blocks": pa.repeat(has_blocks, len(points)),
            "weights": as_lists(weights[:, points].T),
            "variance_factor": (errors.weights(contrasts[points]) ** 2).sum(axis=0),
        }
        catalog.insert("contrasts", columns, input_id=input_id)
        axes = {
            "has_blocks": pa.repeat(has_blocks, errors.basis.shape[1]),
            "axis": as_lists(errors.basis.T),
        }
        catalog.insert("model_axes", axes, input_id=input_id, freedom=errors.freedom)
        _store_tail(catalog, errors.freedom)


def _store_tail(catalog: Catalog, freedom: int) -> None:
    """The table of Student's t that sql/macros/activity_of.sql reads."""
    if catalog.column("SELECT 1 FROM _base.t_tails WHERE freedom = ? LIMIT 1", freedom):
        return
    shares = np.linspace(0, 1 - 1e-9, _TAIL_STEPS + 1)
    # Beyond this the remainder no longer changes, and t would overflow.
    squares = np.minimum((4 * shares / (1 - shares)) ** 2, 600 * freedom)
    remainders = log_f_tail(freedom * np.expm1(squares / freedom), 1, freedom) + squares / 2
    rows = {
        "step": np.arange(_TAIL_STEPS),
        "remainder": remainders[:-1],
        "rise": np.diff(remainders),
    }
    catalog.insert("t_tails", rows, freedom=freedom)
