"""AnnData, in memory or as h5ad. Cells with the same place in the design are pooled."""

from __future__ import annotations

from io import BytesIO
from typing import TYPE_CHECKING, Any

import numpy as np

from modstore.formats.expression.measurements import MAX_SAMPLES, Measurements, numbered
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sheet import Sheet, place_rows
from modstore.formats.files import InputFile
from modstore.formats.tables.cells import MAX_CELLS, require_size
from modstore.model import Design, Indices, Sample
from modstore.notices import count

if TYPE_CHECKING:
    from scipy import sparse


def read_h5ad(file: InputFile, options: DesignOptions) -> Measurements:
    if options.sheet is not None:
        raise file.error(
            "an h5ad file has its design in obs", "Use --time and --condition, not --samples."
        )
    try:
        with _h5py(file).File(BytesIO(file.content)) as source:
            genes, observed = _column(source["var"], _index(source["var"])), _frame(source["obs"])
            matrix = _matrix(file, source["X"])
        if matrix.shape != (len(next(iter(observed.values()))), len(genes)):
            raise ValueError("X does not fit obs and var")
    except (OSError, KeyError, ValueError, TypeError, IndexError, RuntimeError) as error:
        problem = f"this is not a readable h5ad file ({error})"
        raise file.error(problem, "Write it again with anndata 0.8 or later.", 1) from error
    return _pooled(file, genes, observed, matrix, options)


def h5ad_bytes(file: InputFile, annotated: Any) -> bytes:
    """The parts of an AnnData object that `read_h5ad` reads, in its format."""
    from scipy import sparse

    buffer = BytesIO()
    with _h5py(file).File(buffer, "w") as target:
        matrix = sparse.csr_array(annotated.X)
        target.create_group("X").attrs.update(
            {"encoding-type": "csr_matrix", "shape": matrix.shape}
        )
        for part in ("data", "indices", "indptr"):
            target["X"].create_dataset(part, data=getattr(matrix, part), track_times=False)
        for name, frame in (("obs", annotated.obs), ("var", annotated.var[[]])):
            columns = {"_index": frame.index} | {
                str(key).replace("/", "_"): frame[key] for key in frame
            }
            target.create_group(name).attrs["_index"] = "_index"
            for key, values in columns.items():
                target[name].create_dataset(
                    key, data=[_text(v).encode() for v in values], track_times=False
                )
    return buffer.getvalue()


def _h5py(file: InputFile) -> Any:
    try:
        import h5py
    except ImportError:
        raise file.error(
            "reading AnnData needs h5py",
            "Install modstore with its h5ad extra, or run `pip install h5py`.",
        ) from None
    return h5py


def _index(group: Any) -> str:
    return str(group.attrs["_index"])


def _frame(group: Any) -> dict[str, list[str]]:
    names = [name for name in group if name not in (_index(group), "__categories")]
    return {name: _column(group, name) for name in (_index(group), *names)}


def _column(group: Any, name: str) -> list[str]:
    item = group[name]
    if not hasattr(item, "keys"):
        is_coded = "categories" in item.attrs  # As anndata 0.7 wrote them.
        return (
            _decoded(item[()], group.file[item.attrs["categories"]][()])
            if is_coded
            else list(map(_text, item[()]))
        )
    if "codes" in item:
        return _decoded(item["codes"][()], _column(item, "categories"))
    return [
        "" if masked else _text(value)
        for value, masked in zip(item["values"][()], item["mask"][()], strict=True)
    ]


def _decoded(codes: Any, categories: Any) -> list[str]:
    labels = [*map(_text, categories), ""]  # The code -1 is missing.
    return [labels[code] for code in codes]


def _text(value: object) -> str:
    text = value.decode() if isinstance(value, bytes) else str(value)
    return text.removesuffix(".0") if isinstance(value, float | np.floating) else text


def _matrix(file: InputFile, item: Any) -> sparse.csr_array:
    from scipy import sparse

    if (item["data"] if hasattr(item, "keys") else item).size > MAX_CELLS:
        raise file.too_large(f"{MAX_CELLS:,} values")
    if not hasattr(item, "keys"):
        return sparse.csr_array(item[()])
    build = sparse.csc_array if item.attrs["encoding-type"] == "csc_matrix" else sparse.csr_array
    matrix = build(
        tuple(item[part][()] for part in ("data", "indices", "indptr")), tuple(item.attrs["shape"])
    )
    matrix.check_format()
    return sparse.csr_array(matrix)


def _pooled(
    file: InputFile,
    genes: list[str],
    observed: dict[str, list[str]],
    matrix: sparse.csr_array,
    options: DesignOptions,
) -> Measurements:
    """Counts are added up, and anything else is averaged."""
    from scipy import sparse

    n_cells = matrix.shape[0]
    sheet = Sheet(list(observed), list(observed.values()), file, None, None, is_exhaustive=True)
    cells = place_rows(sheet, options)
    conditions = [own[0] for own in cells.conditions]
    if any(len(own) > 1 for own in cells.conditions):
        raise file.error("some cells are in several conditions", "Give each cell one condition.")
    pools = list(zip(conditions, cells.times, cells.subjects, cells.batches, strict=True))
    number_of = {pool: number for number, pool in enumerate(dict.fromkeys(pools))}
    if len(number_of) > MAX_SAMPLES:
        raise file.too_large(f"{MAX_SAMPLES:,} samples")
    require_size(file, 0, 0, len(number_of) * len(genes))
    pool_of = np.array([number_of[pool] for pool in pools])
    is_counts = bool((matrix.data >= 0).all() and (matrix.data == np.round(matrix.data)).all())
    weights = np.ones(n_cells) if is_counts else 1 / np.bincount(pool_of)[pool_of]
    values = (sparse.csr_array((weights, (pool_of, np.arange(n_cells)))) @ matrix).toarray().T
    pooling = "added up" if is_counts else "averaged"
    layout = f"AnnData, with {n_cells:,} cells {pooling} into {count(len(number_of), 'sample')}"
    names = numbered(
        ["_".join(filter(None, (name, f"{time:g}", *labels))) for name, time, *labels in number_of]
    )
    samples = tuple(
        Sample(condition, time, name, subject, batch)
        for name, (condition, time, subject, batch) in zip(names, number_of, strict=True)
    )
    design = Design(samples, cells.unit, cells.reading, _of_pools(observed, pool_of, names))
    return Measurements(layout, genes, names, values, design, "counts" if is_counts else None)


def _of_pools(
    observed: dict[str, list[str]], pool_of: Indices, names: list[str]
) -> dict[str, dict[str, str]]:
    """The columns in which the cells of each pool agree."""
    firsts = np.unique(pool_of, return_index=True)[1]
    leaders = firsts[pool_of].tolist()
    return {
        heading: {name: cells[first] for name, first in zip(names, firsts, strict=True)}
        for heading, cells in observed.items()
        if all(cell == cells[leader] for cell, leader in zip(cells, leaders, strict=True))
    }
