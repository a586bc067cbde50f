"""GMT: on each line a set's name, a description, and its genes."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.table import read_table
from modstore.model import Indices


@dataclass(frozen=True)
class GeneSets:
    """Gene `genes[i]` is in set `set_of[i]`."""

    names: pa.Array
    descriptions: pa.Array
    genes: pa.Array
    set_of: Indices


def is_gmt(file: InputFile) -> bool:
    return file.extension == ".gmt"


def read_gmt(file: InputFile) -> GeneSets:
    table = read_table(file, delimiter="\t")
    remedy = "Give a name, a description and the genes on each line, with tabs between them."
    table[:-1].require(table.widths[:-1] >= 2, "this is not a gene set", remedy)
    table[-1:].require_width(2)
    table.require(pc.not_equal(table.column(0), ""), "the set has no name", remedy)
    sizes = table.widths - 2
    set_of = np.repeat(np.arange(len(table)), sizes)
    places = np.arange(sizes.sum()) + np.repeat(
        table.starts + 2 - (np.cumsum(sizes) - sizes), sizes
    )
    # Enrichr writes a weight after each gene.
    genes = pc.replace_substring_regex(table.cells.take(places), r",-?\d+\.\d+$", "")
    is_named = np.asarray(pc.not_equal(genes, ""))
    if not is_named.any():
        raise table.error(0, "no set has any genes", remedy)
    return GeneSets(table.column(0), table.column(1), genes.filter(is_named), set_of[is_named])
