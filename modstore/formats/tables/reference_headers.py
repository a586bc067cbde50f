"""Telling a reference table's header from its rows."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.tables.reference_rows import mostly
from modstore.formats.tables.table import Table, find_column, read_table

_WORDS = re.compile(
    r"(genes?|tfs?|source|targets?|regulat[a-z]+|factors?|nodes?|names?|ids?|symbols?|proteins?"
    r"|probes?|probeset|from|to|orf|locus|alias|accession|identifier|upstream|downstream|parent"
    r"|child|interactor|ensembl|entrez|column|unnamed)"
)
_DEFAULT_HEADINGS = re.compile(r"0|(V|X|Var|[Cc]ol)[12]|(gene|tf|target|node|protein)+(id)?")
_OTHER_KINDS = {
    r"(?i)<(!|\?xml|html|head|body|rdf)": "a web page or XML",
    r"format-version:|\[Term\]": "an ontology",
    r"!gaf-version": "a GAF",
    r">\S": "a file of sequences or motifs",
}


def read_reference_table(file: InputFile, wanted: str, remedy: str) -> Table:
    """Read a table, unless the file plainly is something other than what is `wanted`."""
    refuse_other_kinds(file, wanted, remedy)
    return read_table(file)


def refuse_other_kinds(file: InputFile, wanted: str, remedy: str) -> None:
    for opening, kind in _OTHER_KINDS.items():
        if re.match(opening, opening_text(file)):
            raise file.error(f"this is {kind}, not {wanted}", remedy, 1)


def opening_text(file: InputFile) -> str:
    return file.text[:20_000].lstrip() if file.is_text else ""


def _is_heading(cell: str) -> bool:
    """Whether a cell is worded as a column's name. Digits mark a gene: ID2, TF1."""
    words = re.split(r"[\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell).casefold())
    if len(words) > 1 and re.search(r"\d\d", cell):  # gene-0042, locus:2150931
        return False
    return bool(any(map(_WORDS.fullmatch, words)) or _DEFAULT_HEADINGS.fullmatch(cell))


def heads(cell: str, column: pa.Array) -> bool:
    """Whether a cell is worded as a heading, and the names below it are not."""
    is_usual = mostly(np.array([_is_heading(name) for name in column[:50].to_pylist()]))
    return _is_heading(cell) and not is_usual and not pc.any(pc.equal(column, cell)).as_py()


def cells_of(header: list[str], rows: Table, names: Sequence[str]) -> pa.Array:
    """The column with the first of `names`, or empty cells."""
    index = find_column(header, names)
    return rows.column(int(rows.widths.max()) if index is None else index)


def split_header(table: Table) -> tuple[list[str], Table]:
    """The header and the rows below, less the copies of it that joining files leaves."""
    header, rows = table.row(0), table[1:]
    is_copy = np.logical_and.reduce(
        [np.asarray(pc.equal(rows.column(index), cell)) for index, cell in enumerate(header[:3])]
    )
    rows = rows[~is_copy]
    if not len(rows):
        raise table.error(0, "there is a header but no rows", "Export the table again.")
    return (["", *header] if _has_row_names(rows, len(header)) else header), rows


def _has_row_names(rows: Table, n_headings: int) -> bool:
    """R writes no heading above the names of its rows, which never repeat."""
    return bool(
        (rows.widths == n_headings + 1).all()
        and pc.any(pc.not_equal(rows.column(n_headings), "")).as_py()
        and len(rows.column(0).unique()) == len(rows)
    )
