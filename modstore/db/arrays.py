"""Matrices as columns of lists, and back. NaN in the one is null in the other."""

import numpy as np
import pyarrow as pa

from modstore.model import Floats


def as_lists(values: Floats) -> pa.Array:
    offsets = np.arange(len(values) + 1) * values.shape[1]
    return pa.LargeListArray.from_arrays(
        offsets, pa.array(values.ravel(), from_pandas=bool(np.isnan(values.sum())))
    )


def as_matrix(lists: pa.ChunkedArray) -> Floats:
    flat = lists.combine_chunks().flatten().to_numpy(zero_copy_only=False)
    return flat.reshape(len(lists), -1)
