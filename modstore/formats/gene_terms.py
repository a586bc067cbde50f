"""Tables of genes and terms: gene2go, goatools association files, and plain ones."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.annotation_rows import Annotations, affirmed
from modstore.formats.files import InputFile
from modstore.formats.obo import plain_terms
from modstore.formats.table import Table, find_column, read_table, split_cells

_GENE = (
    "symbol",
    "genesymbol",
    "gene",
    "geneid",
    "genestableid",
    "genename",
    "orf",
    "locus",
    "entrezid",
)
_TERM = (
    "goid",
    "gotermaccession",
    "termid",
    "term",
    "go",
    "goterm",
    "pathwayid",
    "pathway",
    "geneset",
)
_TITLE = ("termname", "pathwayname", "name", "description")
_EVIDENCE = ("evidence", "evidencecode", "gotermevidencecode")
_ONTOLOGY_ID = r"^[A-Z]{2,}:\d{5,}$"
_SHAPE = "Give a GAF, a GMT, or a table of genes and term ids such as GO:0006412."


def read_gene_terms(file: InputFile) -> Annotations:
    table = read_table(file, delimiter="\t" if "\t" in file.text[:2000] else None)
    header = table.row(0)
    gene, term = find_column(header, _GENE), find_column(header, _TERM)
    if gene is None or term is None:
        header, (gene, term) = [], _unnamed_columns(table)
    rows = table[1:] if header else table
    if not len(rows):
        raise table.error(0, "there is a header but no annotations", "Export the table again.")
    rows[-1:].require_width(max(gene, term) + 1)
    rows.require(pc.not_equal(rows.column(gene), ""), "the row has no gene", _SHAPE)

    def optional(names: tuple[str, ...]) -> pa.Array:
        index = find_column(header, names)
        return rows.column(int(rows.widths.max()) if index is None else index)

    cells = rows.column(term)
    has_ids = np.mean(np.asarray(pc.match_substring_regex(cells, r"[A-Z]{2,}:\d{5,}"))) > 0.1
    # Only ids come several to a cell; the name of a pathway may itself have a comma.
    lists = split_cells(
        pc.replace_substring_regex(cells, "[,| ]", ";") if has_ids else cells,
        ";" if has_ids else "\0",
    )
    owners, terms = lists.value_parent_indices(), lists.flatten()
    columns = (rows.column(gene), optional(_EVIDENCE), optional(("qualifier",)), optional(_TITLE))
    genes, evidence, qualifiers, titles = (column.take(owners) for column in columns)
    found = affirmed(genes, terms, evidence, qualifiers)
    if has_ids and pc.any(pc.starts_with(terms, "GO:")).as_py():
        return found
    named = zip(terms.to_pylist(), titles.to_pylist(), strict=True)
    return replace(found, terms=plain_terms({term: title or term for term, title in named}))


def _unnamed_columns(table: Table) -> tuple[int, int]:
    """With no header, the terms are the column that holds ids, and the genes the first other."""
    for index, cell in enumerate(table.row(0)[:3]):
        if table.widths[0] > 1 and re.match(_ONTOLOGY_ID, re.split("[;,| ]", cell)[0]):
            return (0 if index else 1), index
    raise table.error(0, "no column is named as genes and terms, or holds term ids", _SHAPE)
