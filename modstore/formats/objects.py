"""Python objects that stand where a file would, and hashes of their content."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from modstore.formats.files import InputFile

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class HeldObject(InputFile):
    """`held` is an Arrow table or AnnData. It is only read, never changed."""

    held: Any = field(default=None, repr=False, compare=False)

    @property
    def is_on_disk(self) -> bool:
        return False

    @property
    def container(self) -> str:
        return "arrow" if isinstance(self.held, pa.Table) else "anndata"

    @cached_property
    def stored_bytes(self) -> bytes:
        raise self.error("this kind of input cannot be such an object", "Give the path of a file.")

    @cached_property
    def sha256(self) -> str:
        parts = _table_parts if self.container == "arrow" else _anndata_parts
        digest = hashlib.sha256()
        for part in parts(self.held):
            digest.update(hashlib.sha256(part).digest())
        return digest.hexdigest()


def frame_table(frame: pd.DataFrame) -> pa.Table:
    """An index that only counts the rows is left out. Levels of columns are joined."""
    from pandas.api.types import is_integer_dtype, is_numeric_dtype

    def heading(label: object) -> str:
        parts = label if isinstance(label, tuple) else [label]
        return "_".join(str(part) for part in parts if part not in (None, ""))

    has_text = not all(map(is_numeric_dtype, frame.dtypes))
    is_counter = frame.index.name is None and is_integer_dtype(frame.index) and has_text
    levels = [] if is_counter else range(frame.index.nlevels)
    series: list[Any] = [frame.index.get_level_values(level) for level in levels]
    series += [column for _, column in frame.items()]
    arrays = [
        pa.array(each if is_numeric_dtype(each) else each.astype("string"), from_pandas=True)
        for each in series
    ]
    return pa.table(arrays, [heading(each.name) for each in series])


def _table_parts(table: pa.Table) -> Iterator[bytes]:
    """The values alone, since Arrow's buffers also tell how a table was sliced and joined."""
    yield _texts(table.column_names)
    for column in table.columns:
        if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
            yield str(column.type).encode()
            yield column.is_null().to_numpy().tobytes()
            yield column.drop_null().to_numpy().tobytes()
        else:
            encoded = column.cast(pa.large_string()).fill_null("").combine_chunks()
            encoded = encoded.dictionary_encode()
            yield _texts(encoded.dictionary.to_pylist())
            yield encoded.indices.to_numpy().tobytes()


def _anndata_parts(annotated: Any) -> Iterator[bytes]:
    yield from _table_parts(frame_table(annotated.obs))
    for place, (matrix, genes) in sorted(anndata_matrices(annotated).items()):
        yield _texts([place, matrix.dtype, *genes])
        if hasattr(matrix, "tocsr"):
            rows = matrix.tocsr(copy=True)
            rows.sum_duplicates()
            yield rows.data.tobytes()
            yield from (each.astype(np.int64).tobytes() for each in (rows.indices, rows.indptr))
        else:
            yield from (row.tobytes() for row in np.asarray(matrix))


def anndata_matrices(annotated: Any) -> dict[str, tuple[Any, Any]]:
    """Each matrix with the names of its genes, by the place that messages call it."""
    found = {"X": (annotated.X, annotated.var_names)}
    for name, layer in annotated.layers.items():
        if name is not None:  # Later versions of anndata list X as the layer None.
            found[f"layer {name!r}"] = layer, annotated.var_names
    if annotated.raw is not None:
        found[".raw"] = annotated.raw.X, annotated.raw.var_names
    return {place: each for place, each in found.items() if each[0] is not None}


def _texts(items: Iterable[object]) -> bytes:
    return json.dumps(list(map(str, items))).encode()
