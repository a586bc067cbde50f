"""A user's choice of genes: a bare list, or a table of results such as DESeq2's or limma's."""

import re
from dataclasses import dataclass, field

import numpy as np

from modstore.formats.files import InputFile
from modstore.formats.tables.gene_groups import GENE_HEADINGS
from modstore.formats.tables.loose_list import is_number, is_printed_list, loose_names, words_of
from modstore.formats.tables.numbers import holds_numbers, read_numbers
from modstore.formats.tables.reference_headers import (
    heads,
    read_reference_table,
    refuse_other_kinds,
    split_header,
)
from modstore.formats.tables.reference_rows import whole_ids
from modstore.formats.tables.table import Table, header_key, read_table
from modstore.model import SIGNIFICANT

_SHAPE = "Give one gene on each line, or a table of results with a column of genes."
_ADJUSTED = re.compile(r"padj|pvalsadj|pvaladj|pvalueadj|adj(usted)?p|fdr|qval|^q$|^bh$")
_UNADJUSTED = re.compile(r"pval|^p$")
# No one chooses genes by a limit this lax, and a whole table nearly always runs beyond it.
_UNFILTERED = 0.5
_LIST_ITEM = re.compile(r"\s*(\d+[.)]\s|\S+:\s|[(\[{'])")
_SAMPLE = 50  # Lines that are enough to tell a table from a list.


@dataclass(frozen=True)
class GeneList:
    """`columns` has each column that may name the genes. Only a data set can tell which does."""

    columns: list[list[str]]
    remark: str = ""  # How the rows were chosen, unless all were.
    skipped: list[str] = field(default_factory=list)  # Headings and numbers among the names.


def read_gene_list(file: InputFile) -> GeneList:
    if not file.is_text or _is_table(file.text):
        return _from_table(file)
    refuse_other_kinds(file, "a list of genes", _SHAPE)
    names, skipped = loose_names(file.text)
    if not names:
        raise file.error("it has only headings or punctuation", _SHAPE)
    lines = [line.strip() for line in file.text.splitlines() if line.strip()]
    columns = [names]
    # A data set's own ids may hold spaces, and then each line is one name.
    if len(lines) > 1 and all(" " in line and "," not in line for line in lines[1:]):
        columns.append(lines)
    if any("," in name for name in names):  # IL2,1 is spelled like ADE5,7, but holds a score.
        columns.append([name.partition(",")[0] for name in names])
    return GeneList(columns, skipped=skipped)


def _is_table(text: str) -> bool:
    """Whether the lines have columns that differ in kind, and are not just names side by side."""
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    if len(lines) < 2 or is_printed_list(text):
        return False
    first, *rows = map(words_of, lines[:_SAMPLE])
    is_headed = any(header_key(word) in (*GENE_HEADINGS, "x") for word in first)
    if is_headed and _is_split_alike(lines[0], lines[1]):
        return True
    wide = [row for row in rows if len(row) > 1]
    if len(wide) < len(rows) * 2 / 3 or _LIST_ITEM.match(lines[-1]):
        return False
    if all(word.isdecimal() for row in wide for word in row):
        return all(len(row) == 2 for row in wide)
    has_values = sum(any(map(is_number, row[1:])) for row in wide) > len(wide) / 2
    has_prose = any("\t" in line and re.search(r"\w \w", line) for line in lines[:_SAMPLE])
    return has_values or has_prose


def _is_split_alike(first: str, row: str) -> bool:
    """A header is split as the row below it is, and a title such as "Gene list" is not."""
    if marks := set(row) & set("\t,;"):
        return bool(marks & set(first))
    headings, cells = first.split(), row.split()
    return len(headings) > 1 and len(cells) - len(headings) in (0, 1) and is_number(cells[-1])


def _from_table(file: InputFile) -> GeneList:
    # A lone heading beside the names of the rows would be tidied away as a title.
    table = read_table(file, tidy=False)
    if table.usual_width != 2 or not _ADJUSTED.search(header_key(table.row(0)[-1])):
        table = read_reference_table(file, "a list of genes", _SHAPE)
    if len(table) == 1:
        return GeneList([table.row(0)])
    header, rows = split_header(table) if _has_header(table) else ([], table)
    keys = [header_key(cell) for cell in header]
    is_text = ~holds_numbers(rows, range(int(rows.widths.max())))
    # Numbers in the first column are Entrez ids only if nothing else names the genes.
    columns = [
        index
        for index in range(len(is_text))
        if is_text[index] or (index < len(keys) and keys[index] in GENE_HEADINGS)
    ] or [int(len(is_text) > 1 and _numbers_rows(keys, rows))]
    rows, remark = _significant(header, rows)
    return GeneList([whole_ids(rows.column(index)).to_pylist() for index in columns], remark)


def _numbers_rows(keys: list[str], rows: Table) -> bool:
    """Whether the first column holds the numbers of rows, which would pass for Entrez ids."""
    cells = rows.column(0).to_pylist()
    counts = (list(map(str, range(start, start + len(cells)))) for start in (0, 1))
    return keys == ["", "x"] or cells in counts


def _has_header(table: Table) -> bool:
    first, rows = table.row(0), table[1:]
    columns = range(len(first))
    is_above_numbers = holds_numbers(rows, columns) & ~holds_numbers(table[:1], columns)
    return bool(is_above_numbers[1:].any()) or any(
        header_key(cell) in (*GENE_HEADINGS, "x") or heads(cell, rows.column(index))
        for index, cell in enumerate(first)
    )


def _significant(header: list[str], rows: Table) -> tuple[Table, str]:
    """All the rows of a table that was filtered; of any other, those that are significant."""
    adjusted = _p_columns(header, rows, _ADJUSTED)
    if not (columns := adjusted or _p_columns(header, rows, _UNADJUSTED)):
        return rows, ""
    best = np.fmin.reduce(read_numbers(rows, columns), axis=1)
    if not (largest := np.fmax.reduce(best)) > _UNFILTERED:
        return rows, ""
    heading = " or ".join(header[index] for index in columns)
    problem = f"the table is not filtered, since {heading} runs up to {largest:.2g}"
    if not adjusted or not (is_hit := best <= SIGNIFICANT).any():
        lack = f"none is at most {SIGNIFICANT}" if adjusted else "it has no adjusted p-values"
        raise rows.file.error(f"{problem}, and {lack}", "List only the genes that you want mined.")
    return rows[is_hit], (
        f"{problem}, so only the {is_hit.sum():,} of its {len(rows):,} rows "
        f"with at most {SIGNIFICANT} are taken. To choose otherwise, give a bare list of genes."
    )


def _p_columns(header: list[str], rows: Table, pattern: re.Pattern[str]) -> list[int]:
    """The columns with such a heading that hold probabilities, and so not their logarithms."""
    named = [index for index, cell in enumerate(header) if pattern.search(header_key(cell))]
    return [
        index
        for index in named
        if holds_numbers(rows, [index])[0]
        and not (np.abs(read_numbers(rows, [index]) - 0.5) > 0.5).any()
    ]
