"""What every reader of gene names returns: records of an id, a symbol, other ids and aliases."""

from enum import IntEnum

import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.tables.table import split_cells


class Authority(IntEnum):
    """Where two files name one gene differently, the one listed first here gives its id."""

    NOMENCLATURE = 1
    GENE_INFO = 2
    ANNOTATION_FILE = 3
    MAP = 4  # Late, so that the old symbols of an array can be aliases in any of those above.
    ORTHOLOGS = 5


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


def joined(separator: str, *columns: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*columns, pa.scalar(separator, columns[0].type))
