"""AnnData, in memory or as h5ad. Cells with the same place in the design are pooled."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import numpy as np

from modstore.formats.expression.h5ad import are_counts, choose_matrix, open_anndata
from modstore.formats.expression.measurements import MAX_SAMPLES, Measurements, numbered
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sample_names.words import SURE_MARKS
from modstore.formats.expression.sheet import Sheet, place_rows
from modstore.formats.files import InputFile
from modstore.formats.objects import anndata_matrices
from modstore.formats.tables.cells import require_size
from modstore.model import Design, Indices, Sample
from modstore.notices import count

if TYPE_CHECKING:
    from scipy import sparse

_REPLICATE = re.compile(rf"(?<![a-z]){SURE_MARKS['replicate']}[ _.-]?\d+", re.IGNORECASE)


def read_anndata(file: InputFile, options: DesignOptions, scale: str | None) -> Measurements:
    from scipy import sparse

    if options.sheet is not None:
        raise file.error(
            "an h5ad file has its design in obs", "Use --time and --condition, not --samples."
        )
    annotated = open_anndata(file)
    if not annotated.n_obs or not annotated.n_vars:
        raise file.error("there are no cells or no genes", "Save it again before it is filtered.")
    found = anndata_matrices(annotated)
    place = choose_matrix(file, {place: each[0] for place, each in found.items()}, scale)
    matrix, genes = found[place]
    require_size(file, 0, 0, matrix.size)
    rows = sparse.csr_array(matrix, dtype=np.result_type(matrix.dtype, np.float32))
    observed = {str(annotated.obs.index.name or "_index"): _texts(annotated.obs.index)}
    observed |= {str(heading): _texts(column) for heading, column in annotated.obs.items()}
    return _pooled(file, _texts(genes), observed, rows, options)


def _texts(column: Any) -> list[str]:
    codes, values = column.factorize()
    labels = [*map(_text, np.asarray(values)), ""]  # The code -1 is missing.
    return [labels[code] for code in codes]


def _text(value: object) -> str:
    text = value.decode() if isinstance(value, bytes) else str(value)
    return text.removesuffix(".0") if isinstance(value, float | np.floating) else text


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
    replicates = cells.replicates if any(cells.replicates) else _named_replicates(observed)
    labels = cells.subjects, cells.batches, replicates
    pools = list(zip(conditions, cells.times, *labels, strict=True))
    number_of = {pool: number for number, pool in enumerate(dict.fromkeys(pools))}
    if len(number_of) > MAX_SAMPLES:
        raise file.too_large(f"{MAX_SAMPLES:,} samples")
    require_size(file, 0, 0, len(number_of) * len(genes))
    pool_of = np.array([number_of[pool] for pool in pools])
    is_counts = are_counts(matrix)
    weights = np.ones(n_cells) if is_counts else 1 / np.bincount(pool_of)[pool_of]
    values = (sparse.csr_array((weights, (pool_of, np.arange(n_cells)))) @ matrix).toarray().T
    pooling = "added up" if is_counts else "averaged"
    layout = f"AnnData, with {n_cells:,} cells {pooling} into {count(len(number_of), 'sample')}"
    names = numbered(
        ["_".join(filter(None, (name, f"{time:g}", *labels))) for name, time, *labels in number_of]
    )
    samples = tuple(
        Sample(condition, time, name, subject, batch, replicate)
        for name, (condition, time, subject, batch, replicate) in zip(names, number_of, strict=True)
    )
    design = Design(samples, cells.unit, cells.reading, _of_pools(observed, pool_of, names))
    return Measurements(layout, genes, names, values, design, "counts" if is_counts else None)


def _named_replicates(observed: dict[str, list[str]]) -> list[str]:
    """The `rep2` in each row's name, if every name has one, as those of bulk samples do."""
    found = [_REPLICATE.search(name) for name in next(iter(observed.values()))]
    return [each[0] for each in found if each] if all(found) else [""] * len(found)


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
