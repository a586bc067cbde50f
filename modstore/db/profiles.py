"""A data set as arrays, read through the view behind `expression`."""

import numpy as np

from modstore.db.arrays import as_matrix
from modstore.db.catalog import Catalog
from modstore.model import Course, Floats, Profiles


def load_profiles(catalog: Catalog, input_id: int, with_replicates: bool = False) -> Profiles:
    table = catalog.table("mining/profiles", input_id=input_id, with_replicates=with_replicates)
    values = as_matrix(table["profile"])
    by_point: list[Floats] = []
    if not table["replicates"].null_count:
        sizes = [row["n_samples"] for row in catalog.rows("mining/points", input_id=input_id)]
        by_point = np.split(as_matrix(table["replicates"]), np.cumsum(sizes)[:-1], axis=1)
    courses = []
    for row in catalog.rows("mining/courses", input_id=input_id):
        points = slice(row["first"] - 1, row["last"])
        times = np.array(row["times"])
        shape = values[:, points], tuple(by_point[points]), row["is_from_zero"]
        courses.append(Course(row["condition"], times, *shape))
    (dataset,) = catalog.execute("SELECT * FROM _base.datasets WHERE input_id = ?", input_id)
    return Profiles(tuple(table["gene"].to_pylist()), tuple(courses), dataset["reference"])
