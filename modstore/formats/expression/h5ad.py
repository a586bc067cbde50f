"""Opening an h5ad file, and choosing among the matrices of AnnData."""

import re
import warnings
from io import BytesIO
from typing import Any

import numpy as np

from modstore.errors import ModstoreError
from modstore.formats.files import InputFile
from modstore.formats.objects import HeldObject, anndata_matrices
from modstore.formats.tables.cells import MAX_CELLS
from modstore.notices import notify

_MAX_UNPACKED_GIB = 4  # anndata loads every layer, so all of them together have a limit.
# Whole numbers, but only some of a gene's reads.
_PARTIAL = re.compile(r"spliced|ambiguous|spanning|nascent|mature|intron|ambient|background", re.I)
# Where counts are kept, from the surest place on.
_PLACES = (r"X", r"layer '(raw.?)?(umi.?)?counts?'", r".*(count|umi|'raw).*", r"\.raw", r".*")


def open_anndata(file: InputFile) -> Any:
    if isinstance(file, HeldObject):
        return file.held
    try:
        import anndata
    except ImportError:
        remedy = "Install modstore with its h5ad extra, or run `pip install anndata`."
        raise file.error("reading h5ad needs anndata", remedy) from None
    try:
        _check_size(file)
        with warnings.catch_warnings():  # They are of old formats and repeated names.
            warnings.simplefilter("ignore")
            annotated = anndata.read_h5ad(BytesIO(file.content))
        for matrix, _ in anndata_matrices(annotated).values():
            if hasattr(matrix, "check_format"):  # SciPy trusts the indices of a sparse matrix.
                matrix.check_format()
    except (ModstoreError, MemoryError):
        raise
    except Exception as error:  # anndata's own errors have no public base class.
        problem = f"this is not a readable h5ad file ({error})"
        remedy = "Copy it again if it is damaged, or save it with AnnData's write_h5ad."
        raise file.error(problem, remedy, 1) from error
    return annotated


def _check_size(file: InputFile) -> None:
    """A small compressed file can hold more than fits in memory."""
    import h5py

    with h5py.File(BytesIO(file.content)) as source:
        items: list[Any] = []
        source.visititems(lambda _, item: items.append(item))
        arrays = [item for item in items if isinstance(item, h5py.Dataset) and item.size]
        if any(array.size > MAX_CELLS for array in arrays):
            raise file.too_large(f"{MAX_CELLS:,} values")
        if sum(array.nbytes for array in arrays) > _MAX_UNPACKED_GIB << 30:
            raise file.too_large(f"{_MAX_UNPACKED_GIB} GiB, unpacked")


def choose_matrix(file: InputFile, matrices: dict[str, Any], scale: str | None) -> str:
    """The place of the counts. A stated scale other than counts describes X."""
    if scale not in (None, "counts"):
        return "X" if "X" in matrices else _only(file, list(matrices))
    whole = [place for place in matrices if not _PARTIAL.search(place)]
    for pattern in _PLACES:
        named = [place for place in whole if re.fullmatch(pattern, place, re.IGNORECASE)]
        if counts := [place for place in named if are_counts(matrices[place])]:
            return _announced(file, _only(file, counts), matrices, "the counts in")
    if "X" not in matrices:
        return _announced(file, _only(file, list(matrices)), matrices, "the values in")
    # scanpy sets the logarithms aside in .raw before it scales each gene.
    if ".raw" in matrices and _has_signs(matrices["X"]) and not _has_signs(matrices[".raw"]):
        return _announced(file, ".raw", matrices, "the unscaled values in")
    return "X"


def _announced(file: InputFile, place: str, matrices: dict[str, Any], what: str) -> str:
    if "X" not in matrices:
        notify(f"{file.label} has no X, so {what} {place} are used.")
    elif place != "X":
        notify(
            f"X of {file.label} does not hold counts, so {what} {place} are used. "
            "To use X, give its scale with --scale."
        )
    return place


def _only(file: InputFile, places: list[str]) -> str:
    if not places:
        raise file.error("there are no values in X, a layer or .raw", "Save it with its counts.")
    if len(places) > 1:
        problem = f"the values could be in {' or '.join(places[:6])}"
        raise file.error(problem, "Copy the right one to X, as in `data.X = data.layers[name]`.")
    return places[0]


def are_counts(matrix: Any) -> bool:
    values = _stored(matrix)
    if values.dtype == bool:
        return False
    return bool(values.any() and (values >= 0).all() and (values == np.round(values)).all())


def _has_signs(matrix: Any) -> bool:
    return bool((_stored(matrix) < 0).any())


def _stored(matrix: Any) -> Any:
    """The values, less the zeros that a sparse matrix leaves out."""
    return matrix.data if hasattr(matrix, "nnz") else np.asarray(matrix)
