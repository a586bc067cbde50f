"""A data set as arrays, read through the view behind `expression`."""

import numpy as np
import pyarrow as pa

from modstore.db.catalog import Catalog
from modstore.model import Course, Floats, Profiles


def load_profiles(catalog: Catalog, input_id: int, with_replicates: bool = False) -> Profiles:
    table = catalog.table("mining/profiles", input_id=input_id, with_replicates=with_replicates)
    values = _matrix(table["profile"])
    by_point: list[Floats] = []
    if not table["replicates"].null_count:
        sizes = [row["n_samples"] for row in catalog.rows("mining/points", input_id=input_id)]
        by_point = np.split(_matrix(table["replicates"]), np.cumsum(sizes)[:-1], axis=1)
    courses = []
    for row in catalog.rows("mining/courses", input_id=input_id):
        points = slice(row["first"] - 1, row["last"])
        times = np.array(row["times"])
        courses.append(Course(row["condition"], times, values[:, points], tuple(by_point[points])))
    (dataset,) = catalog.execute("SELECT * FROM _base.datasets WHERE input_id = ?", input_id)
    return Profiles(tuple(table["gene"].to_pylist()), tuple(courses), dataset["reference"])


def _matrix(lists: pa.ChunkedArray) -> Floats:
    flat = lists.combine_chunks().flatten().to_numpy(zero_copy_only=False)
    return flat.reshape(len(lists), -1)
