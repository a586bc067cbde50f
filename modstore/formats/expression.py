"""An expression table: one row for each gene, one column for each sample."""

from collections import Counter
from dataclasses import dataclass

import pyarrow.compute as pc

from modstore.formats.design import design_from_names
from modstore.formats.files import InputFile
from modstore.formats.numbers import read_numbers
from modstore.formats.sample_matching import match_samples
from modstore.formats.sheet import design_from_sheet, sheet_of
from modstore.formats.table import Table, read_table
from modstore.model import Design, Floats
from modstore.notices import examples

_SHAPE = "Give a table with a header, gene names in its first column and a column for each sample."


@dataclass(frozen=True)
class DesignOptions:
    """Where the design is: a sample sheet, and the columns of its times and conditions."""

    sheet: InputFile | None = None
    time: str | None = None
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Measurements:
    """Values as the file has them, with a row for each gene and a column for each sample."""

    genes: list[str]
    samples: list[str]
    values: Floats
    design: Design


def read_expression(file: InputFile, options: DesignOptions) -> Measurements:
    table = read_table(file)
    header, body = table.row(0), table[1:]
    if len(header) < 2:
        raise table.error(0, "this is not an expression table: it has one column", _SHAPE)
    names = _numbered(header[1:])
    design = _design(table, header[1:], names, options)
    if not len(body):
        raise table.error(0, "there is a header but no genes", "Export the table again.")
    body.require_width(len(header))
    body.require(body.widths == len(header), "the row has more columns than the header", _SHAPE)
    genes = body.column(0)
    body.require(pc.not_equal(genes, ""), "the gene has no name", "Name it, or delete the row.")
    placed = {sample.name for sample in design.samples}
    columns = {name: index for index, name in enumerate(names, start=1) if name in placed}
    values = read_numbers(body, list(columns.values()))
    return Measurements(genes.to_pylist(), list(columns), values, design)


def _numbered(headings: list[str]) -> list[str]:
    """Tell apart columns that share a heading, as replicates often do."""
    seen: Counter[str] = Counter()
    names = []
    for heading in headings:
        seen[heading] += 1
        names.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
    return names


def _design(table: Table, headings: list[str], names: list[str], options: DesignOptions) -> Design:
    if options.sheet is None:
        try:
            return design_from_names(headings, names)
        except ValueError as error:
            remedy = "Give a sample sheet with --samples, or name columns as in cold_3h_rep2."
            raise table.error(0, str(error), remedy) from None
    sheet = sheet_of(read_table(options.sheet))
    matched = match_samples(sheet, names)
    if repeated := [name for name in matched if headings.count(name) > 1]:
        problem = f"several columns are named {examples(repeated[:1])}, so the sheet is ambiguous"
        raise table.error(0, problem, "Give each sample a name of its own.")
    return design_from_sheet(sheet, matched, options.time, options.conditions)
