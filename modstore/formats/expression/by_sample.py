"""A row for each sample and a column for each gene, perhaps beside columns of the design."""

import re

import numpy as np

from modstore.formats.expression.geo_samples import sheet_cells
from modstore.formats.expression.header import Columns
from modstore.formats.expression.measurements import Measurements, find_design, numbered, placed
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sample_names.mentions import likely_time
from modstore.formats.expression.sheet import Sheet, describes_samples, has_time, with_attributes
from modstore.formats.tables.numbers import read_numbers
from modstore.formats.tables.table import header_key

_SAMPLE_ID = re.compile(r"|sample(id|name)?|id|index|run|accession|unnamed0")


def has_samples_as_rows(columns: Columns, options: DesignOptions) -> bool:
    first = columns.body[:2000].column(0).to_pylist()
    if options.sheet is not None:
        listed = set(sheet_cells(options.sheet)) - {""}
        return len(listed & set(first)) > len(listed & set(columns.headings[1:]))

    def share_of_times(names: list[str]) -> float:
        return float(np.mean([likely_time(name) is not None for name in names]))

    if share_of_times(columns.headings[1:2000]) > 0.5:
        return False
    if options.time:
        return header_key(options.time) in columns.keys
    is_named_by_time = share_of_times(first) == 1 and not columns.is_numeric[0]
    return is_named_by_time or has_time(_own_sheet(columns, _design_columns(columns, options)))


def read_by_sample(columns: Columns, options: DesignOptions) -> Measurements:
    described = _design_columns(columns, options)
    genes = sorted(set(range(len(columns.headings))) - set(described))
    if len(genes) < 2 or not all(columns.headings[index] for index in genes):
        remedy = "Head each column of values with its gene."
        raise columns.header.error(0, "samples are rows, but the columns name no genes", remedy)
    sheet = _own_sheet(columns, described)
    names = sheet.cells[0]
    if len(set(names)) < len(names) and len(described) > 1:
        names = ["_".join(cells) for cells in zip(*sheet.cells, strict=True)]
    design = with_attributes(
        find_design(columns.header, names, options, sheet), sheet, numbered(names)
    )
    chosen = placed(names, design)
    values = read_numbers(columns.body[np.array(list(chosen.values()))], genes).T
    gene_names = [columns.headings[index] for index in genes]
    return Measurements("samples as rows", gene_names, list(chosen), values, design)


def _design_columns(columns: Columns, options: DesignOptions) -> list[int]:
    """Columns of text, and numbers such as `time` at either end. In between, `HR` is a gene."""
    asked = {header_key(name) for name in options.columns}
    keys = columns.keys
    described = {0, *np.flatnonzero(~columns.is_numeric).tolist()}
    described |= {index for index, key in enumerate(keys) if key in asked}
    for order in (range(len(keys)), reversed(range(len(keys)))):
        for index in order:
            heading = columns.headings[index]
            if not (
                index in described
                or describes_samples(heading)
                or _SAMPLE_ID.fullmatch(keys[index])
            ):
                break
            described.add(index)
    described |= _group_flags(columns, described)
    is_gene = columns.is_numeric[0] and len(described) > 1 and not _is_label(columns, 0, asked)
    return sorted(described - {0} if is_gene else described)


def _group_flags(columns: Columns, described: set[int]) -> set[int]:
    """Columns of 0 and 1 before the genes that put every sample in a group, as maSigPro's do."""
    flags = {}
    for index in range(len(columns.headings)):
        if index not in described:
            cells = columns.body.column(index).to_pylist()
            if set(cells) != {"0", "1"}:
                break
            flags[index] = cells
    return set(flags) if all("1" in row for row in zip(*flags.values(), strict=True)) else set()


def _is_label(columns: Columns, index: int, asked: set[str]) -> bool:
    key = columns.keys[index]
    return (
        key in asked
        or describes_samples(columns.headings[index])
        or bool(_SAMPLE_ID.fullmatch(key))
    )


def _own_sheet(columns: Columns, described: list[int]) -> Sheet:
    cells = [columns.body.column(index).to_pylist() for index in described]
    headings = [columns.headings[index] for index in described]
    return Sheet(
        headings, cells, columns.body.file, columns.body.lines, int(columns.header.lines[0])
    )
