"""Cells that list several genes or terms, told from names that have a comma of their own."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.tables.reference_rows import matches
from modstore.formats.tables.table import split_cells

# A short number after the mark, or a mark in brackets, is part of a name: ADE5,7 and PIP1;2.
_BETWEEN_GENES = re.compile(r"[,;](?!\d\d?(?!\d))(?![^()]{0,30}\))")
_NUMBERS = re.compile(r"\d+(\s*[,;]\s*\d+)+")
# Such as ko00010, IPR000719, HALLMARK_HYPOXIA or the enzyme 1.1.1.1.
_ACCESSION = r"([A-Za-z][\w:.-]*\d{3}[\w.]*|[A-Za-z]+_\w+|((?i:ec):)?\d+(\.[\dn-]+){3})"
_ACCESSIONS = rf"^{_ACCESSION}([,;|\s]+{_ACCESSION})*[,;|\s]*$"


def genes_in(cell: str) -> list[str]:
    parts = re.split("[,;]", cell) if _NUMBERS.fullmatch(cell) else _BETWEEN_GENES.split(cell)
    names = [name for part in parts if (name := part.strip())]
    is_prose = any(" " in name for name in names)
    return [cell] if is_prose or not names else list(dict.fromkeys(names))


def split_genes(cells: pa.Array) -> pa.Array:
    """Each cell as a list of its genes."""
    encoded = cells.dictionary_encode()
    lists = [genes_in(cell) for cell in encoded.dictionary.to_pylist()]
    return pa.array(lists, pa.large_list(pa.large_string())).take(encoded.indices)


def split_terms(cells: pa.Array, are_ids: bool) -> pa.Array:
    """Each cell as a list of terms. Only ids come several to a cell: a title may have commas."""
    parted = pc.replace_substring_regex(cells, r"[;,|/\s]+", "\0")
    chosen = parted if are_ids else pc.if_else(matches(cells, _ACCESSIONS), parted, cells)
    return split_cells(chosen, "\0")
