"""An expression table: one row for each gene, one column for each sample."""

from dataclasses import dataclass

import pyarrow.compute as pc

from modstore.formats.design import design_from_names
from modstore.formats.files import InputFile
from modstore.formats.numbers import read_numbers
from modstore.formats.table import read_table
from modstore.model import Design, Floats

_SHAPE = "Give a table with a header, gene names in its first column and a column for each sample."


@dataclass(frozen=True)
class Measurements:
    """Values as the file has them, with a column for each of `design.samples`."""

    genes: list[str]
    design: Design
    values: Floats


def read_expression(file: InputFile) -> Measurements:
    table = read_table(file)
    header, body = table.row(0), table[1:]
    if len(header) < 2:
        raise table.error(0, "this is not an expression table: it has one column", _SHAPE)
    try:
        design = design_from_names(header[1:])
    except ValueError as error:
        remedy = f"{_SHAPE} Name samples by their time, such as 05min or cold_3h_rep2."
        raise table.error(0, str(error), remedy) from None
    if not len(body):
        raise table.error(0, "there is a header but no genes", "Export the table again.")
    body.require_width(len(header))
    body.require(body.widths == len(header), "the row has more columns than the header", _SHAPE)
    genes = body.column(0)
    body.require(pc.not_equal(genes, ""), "the gene has no name", "Name it, or delete the row.")
    return Measurements(genes.to_pylist(), design, read_numbers(body, range(1, len(header))))
