"""A row for each gene and a column for each sample, perhaps among columns of annotation."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from modstore.formats.cells import Table
from modstore.formats.expression.bulk import Bulk
from modstore.formats.expression.header import GENE_HEADINGS, SHAPE, Columns
from modstore.formats.expression.measurements import Measurements, find_design, placed
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.times import parse_sample_name
from modstore.formats.numbers import read_numbers
from modstore.formats.table import header_key
from modstore.notices import count, examples, notify

# Headings of numbers that describe a gene, and are no sample.
_ANNOTATION = re.compile(
    r"|chr(om(osome)?)?|start|end|stop|strand|(gene|effective|transcript)?length|width|gc(content)?"
    r"|entrez.*|geneid|id|index|gweight|gorder|(base|row)?mean|average|total|sum|sd|variance"
    r"|p(val(ue)?|adj)|adjpval|fdr|qvalue|log2?(fc|foldchange)|cluster|unnamed\d+|notes?|comments?"
)
_NOT_NAMES = re.compile(
    r"description|chr(om(osome)?)?|strand|biotype|type|notes?|comments?|function"
)
# What HTSeq and STAR add to their counts, and people to their spreadsheets.
_SUMMARY_ROW = (
    r"^(__(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
    r"|N_(unmapped|multimapping|noFeature|ambiguous)|EWEIGHT"
    r"|(?i:(grand )?totals?|average):?|Sum|Mean)$"
)
_NAMELESS = r"^(|---|#N/A|#NAME\?|#REF!|#VALUE!)$"
_ALIGNMENT = re.compile(
    r"(?:.*[/\\])?(.+?)(?:[._]?Aligned\..*|[._]sorted)?\.(?:bam|sam|cram)", re.I
)


def read_wide(columns: Columns, options: DesignOptions, bulk: Bulk | None = None) -> Measurements:
    """With `bulk`, `columns` holds only the table's opening."""
    gene_column = find_gene_column(columns)
    others = [index for index in range(len(columns.headings)) if index != gene_column]
    # With a sheet, it alone says which columns are samples.
    samples = others if options.sheet else _sample_columns(columns, others)
    names = _without_paths([columns.headings[index] for index in samples], options)
    design = find_design(columns.header, names, options)
    chosen = placed(names, design)
    wanted = [samples[place] for place in chosen.values()]
    if bulk is not None and set(wanted) <= bulk.numbers.keys():
        body = gene_rows(bulk.genes, 0)
        genes, values = body.column(0), bulk.matrix(body, wanted)
    else:  # With `bulk`, one of these columns is text, and reading the opening refuses it.
        body = gene_rows(columns.body, gene_column)
        genes, values = body.column(gene_column), read_numbers(body, wanted)
    heading = columns.headings[gene_column]
    layout = (
        f"samples as columns, and genes in column {repr(heading) if heading else gene_column + 1}"
    )
    return Measurements(layout, genes.to_pylist(), list(chosen), values, design)


def find_gene_column(columns: Columns) -> int:
    """The first column that can hold names. Numbers can, unless they just count the rows."""
    keys, first = columns.keys, columns.body[:100].column(0).to_pylist()
    texts = [
        i for i in np.flatnonzero(~columns.is_numeric).tolist() if not _NOT_NAMES.fullmatch(keys[i])
    ]
    named = [i for i, key in enumerate(keys) if key in GENE_HEADINGS]
    is_counter = first in [[str(start + row) for row in range(len(first))] for start in (0, 1)]
    is_sample = parse_sample_name(columns.headings[0]) is not None
    if 0 in texts or 0 in named or not (texts or named):
        if is_sample and columns.is_numeric[0]:
            raise columns.header.error(0, "no column holds gene names", SHAPE)
        return 0
    is_id = columns.is_numeric[0] and re.fullmatch(r"|id|entrez.*", keys[0]) and not is_counter
    return 0 if is_id and not is_sample else min(texts + named)


def _sample_columns(columns: Columns, candidates: list[int]) -> list[int]:
    keys = columns.keys
    samples = [
        index
        for index in candidates
        if (columns.is_numeric[index] and not _ANNOTATION.fullmatch(keys[index]))
        or _names_a_time(columns.headings[index])
    ]
    if not samples:
        raise columns.header.error(0, "no column holds the values of a sample", SHAPE)
    if notes := [
        columns.headings[index] or f"column {index + 1}"
        for index in sorted({*candidates} - {*samples})
    ]:
        notify(f"Left out {count(len(notes), 'column')} of annotation: {examples(notes, 6)}.")
    return samples


def _names_a_time(heading: str) -> bool:
    found = parse_sample_name(heading)
    return (found is not None and not found.is_bare) or header_key(heading).isdecimal()


def _without_paths(names: Sequence[str], options: DesignOptions) -> list[str]:
    """featureCounts heads each column with the path of its alignments."""
    short = [match[1] if (match := _ALIGNMENT.fullmatch(name)) else name for name in names]
    is_listed = (
        options.sheet
        and options.sheet.is_text
        and any(a != b and a in options.sheet.text for a, b in zip(names, short, strict=True))
    )
    return list(names) if is_listed or len(set(short)) < len(set(names)) else short


def gene_rows(body: Table, column: int) -> Table:
    """Leave out, with a notice, the rows that are no gene."""
    names = body.column(column)
    is_kept = np.ones(len(body), bool)
    for pattern, what in ((_SUMMARY_ROW, "of totals"), (_NAMELESS, "with no gene name")):
        if (is_other := np.asarray(pc.match_substring_regex(names, pattern))).any():
            is_kept &= ~is_other
            lines = ", ".join(map(str, body.lines[is_other][:5])) + (
                " and more" if is_other.sum() > 5 else ""
            )
            notify(f"Left out {count(int(is_other.sum()), 'row')} {what}, on line {lines}.")
    if not is_kept.any():
        raise body.error(0, "no row has a gene name", SHAPE)
    return body[is_kept]
