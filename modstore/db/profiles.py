"""A data set as arrays: its means at each point, or its values in each sample."""

from collections.abc import Sequence
from dataclasses import dataclass

from modstore.db.arrays import as_matrix
from modstore.db.catalog import Catalog
from modstore.model import FIRST, ZERO, Course, Floats, Profiles, Sample
from modstore.statistics.layout import Layout


@dataclass(frozen=True)
class Measured:
    """`values` is genes x the samples of `layout`, as they were read."""

    genes: tuple[str, ...]
    layout: Layout
    values: Floats


def load_profiles(catalog: Catalog, input_id: int) -> Profiles:
    table = catalog.table("mining/profiles", input_id=input_id)
    values, layout = as_matrix(table["profile"]), load_layout(catalog, input_id)
    courses = tuple(
        Course(name, layout.times[at], values[:, at[0] : at[-1] + 1], name in layout.from_zero)
        for name, at in layout.courses.items()
    )
    (is_guess,) = catalog.column(
        "SELECT reference_is_guess FROM dataset_samples WHERE dataset_id = ? LIMIT 1", input_id
    )
    return Profiles(tuple(table["gene"].to_pylist()), courses, layout.control, is_guess)


def load_measured(catalog: Catalog, input_id: int, run_ids: Sequence[int] = ()) -> Measured:
    """With `run_ids`, only the genes in those runs' modules."""
    table = catalog.table("mining/measured", input_id=input_id, run_ids=list(run_ids))
    layout, listed = _layout(catalog, input_id)
    values = layout.take(as_matrix(table["replicates"]), listed)
    return Measured(tuple(table["gene"].to_pylist()), layout, values)


def load_layout(catalog: Catalog, input_id: int) -> Layout:
    return _layout(catalog, input_id)[0]


def _layout(catalog: Catalog, input_id: int) -> tuple[Layout, list[Sample]]:
    rows = catalog.rows("mining/samples", input_id=input_id)
    fields = ("condition", "time", "name", "subject", "batch", "excluded")
    listed = [Sample(**{name: row[name] for name in fields}) for row in rows]
    control = None if rows[0]["reference"] in (FIRST, ZERO) else rows[0]["reference"]
    from_zero = [row["condition"] for row in rows if row["is_from_zero"]]
    return Layout.of(listed, control, from_zero), listed
