"""Tables of gene names."""

from enum import IntEnum

import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.table import read_table, split_cells

_SGD_COLUMNS = 16


class Authority(IntEnum):
    """Where two files name one gene differently, the one listed first here gives its id."""

    NOMENCLATURE = 1
    ANNOTATION_FILE = 3


def name_records(
    authority: Authority, ids: pa.Array, symbols: pa.Array, other_ids: pa.Array, aliases: pa.Array
) -> pa.Table:
    """Make name records from columns of cells. Several names in one cell are split at `|`."""
    return pa.table(
        {
            "authority": pa.repeat(int(authority), len(ids)),
            "id": ids,
            "symbol": pc.if_else(pc.equal(symbols, ""), None, symbols),
            "other_ids": split_cells(other_ids),
            "aliases": split_cells(aliases),
        }
    )


def read_names(file: InputFile) -> pa.Table:
    """Read SGD_features.tab. A gene's id is its systematic name."""
    table = read_table(file, delimiter="\t", quoted=False)
    table[:1].require(
        pc.match_substring_regex(table[:1].column(0), r"^S\d{9}$"),
        "this is not a table of gene names",
        "Give SGD_features.tab.",
    )
    table.require_width(_SGD_COLUMNS)
    # Parts of genes, such as exons, have no name of their own.
    named = table[pc.not_equal(table.column(3), "").to_numpy(zero_copy_only=False)]
    return name_records(Authority.NOMENCLATURE, *map(named.column, (3, 4, 0, 5)))
