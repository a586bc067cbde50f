"""A large wide table as a program writes it, read straight into numbers on all cores.

The layout is worked out from the table's opening, as for any other. If a later line is at all
unusual, this gives up, and the table is read cell by cell.
"""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from modstore.formats.expression.header import Columns
from modstore.formats.files import MAX_ROWS, InputFile
from modstore.formats.tables.cells import Table, require_size
from modstore.formats.tables.numbers import are_plain, without_infinities
from modstore.model import Floats

LARGE_BYTES = 4 << 20
_OPENING_BYTES = 1 << 20


@dataclass(frozen=True)
class Bulk:
    genes: Table  # One column, whose `starts` are the rows of `numbers`.
    numbers: dict[int, pa.ChunkedArray]

    def matrix(self, genes: Table, columns: list[int]) -> Floats:
        batches = pa.table(
            [self.numbers[index] for index in columns], list(map(str, columns))
        ).to_batches()
        values, start = np.empty((len(self.genes), len(columns))), 0
        for batch in batches:
            values[start : start + len(batch)] = batch.to_tensor(null_to_nan=True, row_major=False)
            start += len(batch)
        return without_infinities(
            genes, values if len(genes) == len(values) else values[genes.starts]
        )


def opening(file: InputFile) -> InputFile:
    return replace(file, data=file.content[: file.content.rfind(b"\n", 0, _OPENING_BYTES) + 1])


def read_bulk(file: InputFile, columns: Columns, gene_column: int) -> Bulk | None:
    body, content = columns.body, file.content
    numeric = [
        index for index in np.flatnonzero(columns.is_numeric).tolist() if index != gene_column
    ]
    if body.delimiter == " " or len(body) < 10 or not numeric or not are_plain(body[:50], numeric):
        return None
    if len(content) > 2 * MAX_ROWS:  # Otherwise it cannot be over the limits.
        n_lines = content.count(b"\n")
        require_size(file, n_lines, 0, n_lines * len(columns.headings))
    names = [f"f{offset}" for offset in body.offsets]
    types = {names[index]: pa.float64() for index in numeric} | {
        names[gene_column]: pa.large_string()
    }
    end = len(content) - 100 + len(content[-100:].rstrip(b"\r\n"))
    try:
        table = csv.read_csv(
            pa.BufferReader(pa.py_buffer(content)[:end]),
            csv.ReadOptions(
                skip_rows=int(body.lines[0]) - 1, autogenerate_column_names=True, block_size=4 << 20
            ),
            csv.ParseOptions(delimiter=body.delimiter, ignore_empty_lines=False),
            csv.ConvertOptions(
                column_types=types, include_columns=list(types), null_values=["", "NA"]
            ),
        )
    except pa.ArrowException:
        return None
    genes = pc.utf8_trim_whitespace(table[names[gene_column]].combine_chunks())
    has_gaps_in_columns = body.offsets[-1] + 1 != len(body.offsets)
    if has_gaps_in_columns or pc.any(pc.match_substring_regex(genes, '^[#"]')).as_py():
        return None
    places, cells = np.arange(len(genes)), pa.concat_arrays([genes, pa.array([""], genes.type)])
    rows = Table(file, cells, places, np.ones_like(places), body.lines[0] + places, "", places[:1])
    return Bulk(rows, {index: table[names[index]] for index in numeric})
