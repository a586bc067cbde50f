"""GMT: on each line a set's name, a description, and its genes."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.tables.reference_headers import opening_text
from modstore.formats.tables.reference_rows import Remarks, Rule, is_filled, matches, mostly, screen
from modstore.formats.tables.table import read_table
from modstore.model import Indices

_REMEDY = "Give a name, a description and the genes on each line, with tabs between them."
_PLAIN_DESCRIPTION = re.compile(r"|na|https?://.*", re.I)


@dataclass(frozen=True)
class GeneSets:
    """Gene `genes[i]` is in set `set_of[i]`."""

    names: pa.Array
    descriptions: pa.Array
    genes: pa.Array
    set_of: Indices


def is_gmt(file: InputFile) -> bool:
    """By extension, or by ragged rows with no description or a link: Enrichr's end in .txt."""
    rows = [line.rstrip().split("\t") for line in opening_text(file).split("\n") if line.strip()]
    return file.extension == ".gmt" or (
        len({len(row) for row in rows}) > 1
        and all(len(row) > 2 and _PLAIN_DESCRIPTION.fullmatch(row[1]) for row in rows[:-1])
    )


def read_gmt(file: InputFile, remarks: Remarks) -> GeneSets:
    table = read_table(file, delimiter="\t", tidy=False)
    if table.widths.max() < 3:
        raise table.error(0, "this is not a GMT: no line has a name, description and gene", _REMEDY)
    named = Rule(is_filled(table.column(0)), "the set has no name", _REMEDY)
    table = screen(table, 2, [named], remarks, is_ragged=True)
    sizes = table.widths - 2
    set_of = np.repeat(np.arange(len(table)), sizes)
    shifts = table.starts + 2 - (np.cumsum(sizes) - sizes)
    cells = table.cells.take(np.arange(sizes.sum()) + shifts[set_of])
    # Enrichr writes a weight after each gene.
    genes = pc.replace_substring_regex(cells, r",-?\d+\.\d+$", "")
    is_named = is_filled(genes)
    if not is_named.any() or mostly(matches(genes, r"^-?\d*[.,]\d+$")):
        raise table.error(0, "the sets hold no gene names", _REMEDY)
    return GeneSets(table.column(0), table.column(1), genes.filter(is_named), set_of[is_named])
