"""The TFRank kernel of a network, which the `snapshots` view multiplies by.

TFRank repeats p += (t / Z) (W p - p) Z times, so p = sum over k of Binomial(k; Z, t / Z) W^k p0.
After one step all the mass that moves sits on regulators. With A the regulators' block of W,
p = Binomial(0) p0 + K (W p0), where K = sum over k >= 1 of Binomial(k) A^(k - 1).

Gonçalves et al. (2012), Regulatory Snapshots, PLoS ONE 7(5): e35977.
"""

from itertools import chain

import numpy as np
import pyarrow as pa
from scipy import sparse

from modstore.db.catalog import Catalog
from modstore.model import Floats

_NEGLIGIBLE = 1e-18


def store_kernel(catalog: Catalog, input_id: int, name: str) -> None:
    rows = catalog.rows("prepare/regulator_edges", input_id=input_id)
    shares = np.fromiter(chain.from_iterable(row["shares"] for row in rows), float)
    targets = np.fromiter(chain.from_iterable(row["targets"] for row in rows), int) - 1
    offsets = np.cumsum([0] + [len(row["targets"]) for row in rows])
    block = sparse.csr_array((shares, targets, offsets), shape=(len(rows), len(rows)))
    weights = catalog.table("prepare/walk_weights")["weight"].to_numpy()
    kernel = diffusion_kernel(block, weights)
    (first_key,) = catalog.column(
        "SELECT coalesce(max(first_key + len(regulators)), 0) FROM _base.kernels"
    )
    kernel_rows = pa.FixedSizeListArray.from_arrays(kernel.ravel(), len(rows))
    columns = {
        "network": [name],
        "regulators": [[row["regulator"] for row in rows]],
        "symbols": [[row["symbol"] for row in rows]],
        "kernel": pa.ListArray.from_arrays([0, len(rows)], kernel_rows),
    }
    catalog.insert("kernels", columns, input_id=input_id, first_key=first_key)
    catalog.run("prepare/routes", input_id=input_id)


def diffusion_kernel(block: sparse.csr_array, weights: Floats) -> Floats:
    last = np.flatnonzero(weights > _NEGLIGIBLE * weights.max())[-1]
    kernel = np.zeros(block.shape)
    for weight in weights[last::-1]:  # Horner's rule
        kernel = block @ kernel
        kernel[np.diag_indices_from(kernel)] += weight
    return kernel
