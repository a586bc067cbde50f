"""A row for each value: a gene, a sample or its time and condition, and the value."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.expression.header import GENE_HEADINGS, Columns
from modstore.formats.expression.measurements import Measurements, find_design, numbered, placed
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sample_names.mentions import Strength, likely_time
from modstore.formats.expression.sheet import Sheet, describes_samples, with_attributes
from modstore.formats.expression.times import as_seen
from modstore.formats.expression.wide import gene_rows
from modstore.formats.tables.cells import require_size
from modstore.formats.tables.numbers import read_numbers
from modstore.formats.tables.table import find_column, header_key
from modstore.model import Indices
from modstore.notices import examples

_VALUE = (
    "value",
    "expression",
    "expr",
    "count",
    "counts",
    "tpm",
    "fpkm",
    "cpm",
    "signal",
    "intensity",
)
_SAMPLE = ("sample", "sampleid", "samplename", "variable", "name")
_MAX_COLUMNS = 30


def long_columns(columns: Columns, options: DesignOptions) -> tuple[int, int] | None:
    """The columns of genes and of values, if the table is long."""
    headings = columns.headings
    gene = find_column(headings, (*GENE_HEADINGS, "id"))
    if (
        gene is None
        or len(headings) > _MAX_COLUMNS
        or any(_is_time_heading(name) for name in headings)
    ):
        return None
    asked = {header_key(name) for name in options.columns}
    labels = [
        index
        for index, key in enumerate(columns.keys)
        if index != gene
        and key
        and (describes_samples(headings[index]) or key in (*_SAMPLE, *asked))
    ]
    numbers = [
        i
        for i in np.flatnonzero(columns.is_numeric).tolist()
        if i not in (gene, *labels) and headings[i]
    ]
    # If the values are not numbers, reading them names the first cell that is wrong.
    numbers = numbers or [index for index, key in enumerate(columns.keys) if key in _VALUE]
    genes = columns.body.column(gene)
    if not labels or not numbers or 2 * pc.count_distinct(genes).as_py() > len(genes):
        return None
    named = [index for index in numbers if columns.keys[index] in _VALUE] or numbers
    if len(named) > 1:
        if len(named) == len(numbers) and options.sheet:
            return None
        problem = f"the values could be in column {examples(headings[index] for index in named)}"
        raise columns.header.error(0, problem, "Keep one of them, or head that one `value`.")
    return gene, named[0]


def _is_time_heading(heading: str) -> bool:
    found = likely_time(heading)
    if found is None or found.kind == "word":
        return False
    return found.strength > Strength.NUMBER or not re.search(r"[^\W\d_X]", heading)


def read_long(columns: Columns, gene: int, value: int, options: DesignOptions) -> Measurements:
    body = gene_rows(columns.body, gene)
    genes = body.column(gene).dictionary_encode()
    gene_of = np.asarray(genes.indices, np.intp)
    codes = {
        i: body.column(i).dictionary_encode()
        for i in range(len(columns.headings))
        if i not in (gene, value)
    }
    # A column that is the same in all of a gene's rows describes the gene, and not the sample.
    labels = [i for i, code in codes.items() if _describes_sample(columns, i, code, gene_of)]
    if not labels:
        raise columns.header.error(0, "there is only one time point", "Give a time series.")
    sample_of = _samples([_respelled(codes[index]) for index in labels], gene_of)
    firsts = body[np.unique(sample_of, return_index=True)[1]]
    require_size(body.file, 0, 0, len(firsts) * len(genes.dictionary))
    cells = [firsts.column(index).to_pylist() for index in labels]
    headings = [columns.headings[index] for index in labels]
    sheet = Sheet(headings, cells, body.file, firsts.lines, int(columns.header.lines[0]))
    named = find_column(headings, _SAMPLE)
    names = (
        cells[named] if named is not None else ["_".join(row) for row in zip(*cells, strict=True)]
    )
    design = with_attributes(
        find_design(columns.header, names, options, sheet), sheet, numbered(names)
    )
    values = np.full((len(genes.dictionary), len(firsts)), np.nan)
    values[gene_of, sample_of] = read_numbers(body, [value])[:, 0]
    chosen = placed(names, design)
    layout = f"a row for each value, from column {columns.headings[value]!r}"
    return Measurements(
        layout, genes.dictionary.to_pylist(), list(chosen), values[:, list(chosen.values())], design
    )


def _describes_sample(
    columns: Columns, index: int, code: pa.DictionaryArray, gene_of: Indices
) -> bool:
    n_genes, n_values = int(gene_of.max()) + 1, len(code.dictionary)
    if (
        columns.is_numeric[index]
        and not describes_samples(columns.headings[index])
        and n_values > len(gene_of) / n_genes
    ):
        return False  # Another measurement, or a row number.
    return n_values == 1 or len(np.unique(gene_of * n_values + np.asarray(code.indices))) > n_genes


def _respelled(label: pa.DictionaryArray) -> pa.DictionaryArray:
    """Join labels that read the same, or a few rows would make a sample of their own."""
    spellings = pa.array([as_seen(text) for text in label.dictionary.to_pylist()])
    return spellings.dictionary_encode().take(label.indices)


def _samples(labels: list[pa.DictionaryArray], gene_of: Indices) -> Indices:
    """Number each row's sample. Rows that nothing tells apart are replicates, in their order."""
    sample_of = np.zeros_like(gene_of)
    for label in labels:
        sample_of = _renumbered(sample_of * len(label.dictionary) + np.asarray(label.indices))
    return _renumbered(sample_of * len(gene_of) + _occurrence(sample_of * len(gene_of) + gene_of))


def _renumbered(keys: Indices) -> Indices:
    return np.asarray(pa.array(keys).dictionary_encode().indices, np.intp)


def _occurrence(keys: Indices) -> Indices:
    """How many earlier rows have the same key."""
    order = np.argsort(keys, kind="stable")
    result = np.empty_like(keys)
    result[order] = np.arange(len(keys)) - keys[order].searchsorted(keys[order])
    return result
