"""A data set as arrays, read through the view behind `expression`."""

import numpy as np

from modstore.db.catalog import Catalog
from modstore.model import Course, Profiles


def load_profiles(catalog: Catalog, input_id: int) -> Profiles:
    table = catalog.table("mining/profiles", input_id=input_id)
    flat = table["profile"].combine_chunks().flatten().to_numpy(zero_copy_only=False)
    values = flat.reshape(len(table), -1)
    courses = tuple(
        Course(row["condition"], np.array(row["times"]), values[:, row["first"] - 1 : row["last"]])
        for row in catalog.rows("mining/courses", input_id=input_id)
    )
    (dataset,) = catalog.execute("SELECT * FROM _base.datasets WHERE input_id = ?", input_id)
    return Profiles(tuple(table["gene"].to_pylist()), courses, dataset["reference"])
