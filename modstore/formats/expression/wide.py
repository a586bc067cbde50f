"""A row for each gene and a column for each sample, perhaps among columns of annotation."""

import re
from collections import Counter

import numpy as np
import pyarrow.compute as pc

from modstore.formats.expression.bulk import Bulk
from modstore.formats.expression.header import GENE_HEADINGS, SHAPE, Columns, require_header
from modstore.formats.expression.measurements import Measurements, find_design, placed
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sample_columns import choose_samples, scale_in_headings
from modstore.formats.expression.sample_names.mentions import likely_time
from modstore.formats.tables.cells import Table
from modstore.formats.tables.dates import DATE_LIKE
from modstore.formats.tables.numbers import read_numbers
from modstore.notices import count, notify

_NOT_NAMES = re.compile(
    r"description|chr(om(osome)?)?|strand|biotype|type|notes?|comments?|function|spot"
)
# What HTSeq and STAR add to their counts, and people to their spreadsheets.
_SUMMARY_ROW = (
    r"^(__(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
    r"|N_(unmapped|multimapping|noFeature|ambiguous)|EWEIGHT"
    r"|(?i:(grand )?totals?|average):?|Sum|Mean)$"
)
_NAMELESS = r"^(|---|#N/A|#NAME\?|#REF!|#VALUE!)$"
# MaxQuant marks decoys, contaminants and doubtful proteins with a + in these, or by their names.
FLAG_HEADINGS = {"reverse", "potentialcontaminant", "contaminant", "onlyidentifiedbysite"}
_DECOY = r"^(REV|CON)__"
_PROTEIN_HEADINGS, SYMBOLS_HEADING = {"proteinids", "majorityproteinids"}, "genenames"


def read_wide(columns: Columns, options: DesignOptions, bulk: Bulk | None = None) -> Measurements:
    """With `bulk`, `columns` holds only the table's opening."""
    if options.sheet is None:
        require_header(columns)
    gene_column = find_gene_column(columns)
    samples = choose_samples(columns, gene_column, options.sheet)
    design = find_design(columns.header, samples.names, options)
    chosen = placed(samples.names, design)
    wanted = [samples.indices[place] for place in chosen.values()]
    if bulk is not None and set(wanted) <= bulk.numbers.keys():
        body = gene_rows(bulk.genes, 0)
        genes, values = body.column(0), bulk.matrix(body, wanted)
    else:  # With `bulk`, one of these columns is text, and reading the opening refuses it.
        body = gene_rows(_unflagged(columns), gene_column)
        genes, values = body.column(gene_column), read_numbers(body, wanted)
    names = genes.to_pylist()
    heading = columns.headings[gene_column]
    layout = (
        f"samples as columns, and genes in column {repr(heading) if heading else gene_column + 1}"
    )
    if columns.keys[gene_column] in _PROTEIN_HEADINGS and SYMBOLS_HEADING in columns.keys:
        symbols = columns.keys.index(SYMBOLS_HEADING)
        names = _by_gene(names, body.column(symbols).to_pylist())
        layout += f", named by {columns.headings[symbols]!r} where that has a gene of their own"
    scale = scale_in_headings([columns.headings[index] for index in wanted])
    return Measurements(layout, names, list(chosen), values, design, scale)


def _by_gene(proteins: list[str], symbols: list[str]) -> list[str]:
    """Each group's leading gene. Groups that share one, or have none, stay apart by their ids."""
    leading = [cell.partition(";")[0].strip() for cell in symbols]
    n_groups = Counter(leading)
    return [
        gene
        if n_groups[gene] == 1 and not re.match(f"{_NAMELESS}|NA$|NaN$|{DATE_LIKE}", gene)
        else protein
        for protein, gene in zip(proteins, leading, strict=True)
    ]


def find_gene_column(columns: Columns) -> int:
    """The first column that can hold names. Numbers can, unless they just count the rows."""
    keys, first = columns.keys, columns.body[:100].column(0).to_pylist()
    texts = [
        i for i in np.flatnonzero(~columns.is_numeric).tolist() if not _NOT_NAMES.fullmatch(keys[i])
    ]
    named = [i for i, key in enumerate(keys) if key in GENE_HEADINGS]
    is_counter = first in [[str(start + row) for row in range(len(first))] for start in (0, 1)]
    is_sample = likely_time(columns.headings[0]) is not None
    if 0 in texts or 0 in named or not (texts or named):
        if is_sample and columns.is_numeric[0]:
            raise columns.header.error(0, "no column holds gene names", SHAPE)
        return 0
    is_id = columns.is_numeric[0] and re.fullmatch(r"|id|entrez.*", keys[0]) and not is_counter
    return 0 if is_id and not is_sample else min(texts + named)


def _unflagged(columns: Columns) -> Table:
    is_flagged = np.zeros(len(columns.body), bool)
    for index, key in enumerate(columns.keys):
        if key in FLAG_HEADINGS:
            is_flagged |= np.asarray(pc.equal(columns.body.column(index), "+"))
    if not is_flagged.any() or is_flagged.all():
        return columns.body
    rows = count(int(is_flagged.sum()), "row")
    notify(f"Left out {rows} marked as reverse, contaminant or only identified by site.")
    return columns.body[~is_flagged]


def gene_rows(body: Table, column: int) -> Table:
    """Leave out, with a notice, the rows that are no gene."""
    names = body.column(column)
    is_kept = np.ones(len(body), bool)
    for pattern, what in (
        (_SUMMARY_ROW, "of totals"),
        (_NAMELESS, "with no gene name"),
        (_DECOY, "of decoys and contaminants"),
    ):
        if (is_other := np.asarray(pc.match_substring_regex(names, pattern))).any():
            is_kept &= ~is_other
            lines = ", ".join(map(str, body.lines[is_other][:5])) + (
                " and more" if is_other.sum() > 5 else ""
            )
            notify(f"Left out {count(int(is_other.sum()), 'row')} {what}, on line {lines}.")
    if not is_kept.any():
        raise body.error(0, "no row has a gene name", SHAPE)
    return body[is_kept]
