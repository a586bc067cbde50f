"""Tables of genes and terms: gene2go, goatools association files, and plain ones."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.annotations.obo import plain_terms
from modstore.formats.annotations.rows import Annotations, affirmed
from modstore.formats.files import InputFile
from modstore.formats.tables.reference_headers import cells_of, read_reference_table, split_header
from modstore.formats.tables.reference_rows import (
    Remarks,
    Rule,
    is_filled,
    matches,
    no_wider_than,
    of_one_taxon,
    screen,
    whole_ids,
)
from modstore.formats.tables.several import split_genes, split_terms
from modstore.formats.tables.table import Table, find_column

_GENE = (
    *("symbol", "genesymbol", "hgncsymbol", "gene", "geneid", "genestableid", "ensemblgeneid"),
    *("genename", "orf", "locus", "entrezid", "entrezgene", "ensembl", "genes"),
)
_TERM = (
    *("goid", "goids", "gotermaccession", "gotermid", "termid", "pathwayid", "go", "term"),
    *("goterm", "goterms", "pathway", "geneset", "gsname", "terms", "pathways", "keggpathway"),
)
_TITLE = ("termname", "pathwayname", "term", "pathway")
_EVIDENCE = ("evidence", "evidencecode", "gotermevidencecode", "golinkagetype")
_TAXON = ("taxid", "taxon", "taxonid")
_GENE2GO = ["tax_id", "GeneID", "GO_ID", "Evidence", "Qualifier"]
_ONTOLOGY_ID = r"GO:\d+|[A-Z]{2,}:\d{7}"
_TERM_ID = rf"^({_ONTOLOGY_ID}|R-[A-Z]{{3}}-\d+|(path:|KEGG:)[a-z]*\d{{5}}|WP\d+)\b"
_NOTHING = r"^(|-+|#?N/?A|NaN|nan)$"
_SHAPE = "Give a GAF, a GMT, or a table with the columns `gene` and `term`."


def read_gene_terms(file: InputFile, remarks: Remarks) -> Annotations:
    header, rows = _header_and_rows(read_reference_table(file, "annotations", _SHAPE))
    term = _term_column(header, rows)
    has_ids = _holds(rows, term, _TERM_ID)
    rules = [Rule(is_filled(_genes(header, rows)), "the row has no gene", _SHAPE)]
    if has_ids:
        rules.append(_id_rule(rows.column(term)))
    rules.append(no_wider_than(rows, max(len(header), rows.usual_width)))
    # A gene with no term may have lost its empty cell, but then it is not the only one.
    is_trimmed = (rows.widths[:-1] == term).sum() > len(rows) / 100
    rows = screen(rows, term if is_trimmed else term + 1, rules, remarks)
    if find_column(header, _TAXON) is not None:
        rows = of_one_taxon(rows, cells_of(header, rows, _TAXON), remarks)
    return _annotations(header, rows, term, has_ids, remarks)


def _annotations(
    header: list[str], rows: Table, term: int, has_ids: bool, remarks: Remarks
) -> Annotations:
    cells = pc.replace_substring_regex(rows.column(term), _NOTHING, "")
    lists = split_terms(cells, has_ids)
    of_term = lists.value_parent_indices()
    genes = split_genes(_genes(header, rows)).take(of_term)
    of_gene = genes.value_parent_indices()
    owners, terms = of_term.take(of_gene), lists.flatten().take(of_gene)
    evidence, qualifiers, titles = (
        cells_of(header, rows, names).take(owners) for names in (_EVIDENCE, ("qualifier",), _TITLE)
    )
    found = affirmed(genes.flatten(), terms, evidence, qualifiers, remarks)
    if _holds(rows, term, f"^({_ONTOLOGY_ID})"):
        return found
    # One title cannot be that of each term in a list.
    is_titled = np.asarray(lists.value_lengths().take(owners)) == 1
    titles = pc.if_else(is_titled & (find_column(header, _TITLE) != term), titles, terms)
    named = zip(terms.to_pylist(), titles.to_pylist(), strict=True)
    return replace(found, terms=plain_terms({name: title or name for name, title in named}))


def _header_and_rows(table: Table) -> tuple[list[str], Table]:
    """A table with no header, or with headings of its own, gets one from what it holds."""
    first = table.row(0)
    if None not in (find_column(first, _GENE), find_column(first, _TERM)):
        return split_header(table)
    if re.match(r"\d+\t\d+\tGO:\d+\t[A-Z]+\t", "\t".join(first)):
        return _GENE2GO, table
    with_ids = [index for index in range(table.usual_width) if _holds(table, index, _TERM_ID)]
    if with_ids not in ([0], [1]) or table.usual_width not in (2, 3):
        raise table.error(0, "no columns are named as genes and terms, or plainly are", _SHAPE)
    header = ["gene", "term"] if with_ids == [1] else ["term", "gene"]
    if table.usual_width == 3:
        if not _holds(table, 2, r"^[A-Z]{2,3}$") or matches(table.column(2), "NOT").any():
            remedy = "Add a header that names them, such as: gene, term, qualifier."
            raise table.error(0, "it is not clear what the three columns are", remedy)
        header.append("evidence")
    is_row = matches(table[:1].column(with_ids[0]), rf"\d{{3}}|{_NOTHING}")[0]
    return header, table if is_row else split_header(table)[1]


def _term_column(header: list[str], rows: Table) -> int:
    """Of the columns that are named as terms, one that holds ids comes first."""
    named = [index for name in _TERM if (index := find_column(header, [name])) is not None]
    return next((index for index in named if _holds(rows, index, _TERM_ID)), named[0])


def _holds(rows: Table, index: int, pattern: str) -> bool:
    """Whether most cells of a column that are not empty match, judging by an even sample."""
    cells = rows[:: len(rows) // 1000 + 1].column(index)
    n_matching = matches(cells, pattern).sum()
    return bool(n_matching and n_matching >= (~matches(cells, _NOTHING)).sum() / 2)


def _id_rule(cells: pa.Array) -> Rule:
    # A GO id has seven digits, so one that was cut short shows.
    one = r"GO:\d{7}" if matches(cells[:1000], r"^GO:\d{7}").any() else _TERM_ID[1:]
    is_list = matches(cells, rf"^(({one}|[A-FH-Z][A-Z]+:\d{{7}})[;,|/\s]*)+$")
    holds = np.logical_or(is_list, matches(cells, _NOTHING))
    return Rule(holds, "the term is not an id or a list of ids", "Write ids such as GO:0006412.")


def _genes(header: list[str], rows: Table) -> pa.Array:
    """The best column that names genes, with its gaps filled from the next."""
    named = [index for name in _GENE if (index := find_column(header, [name])) is not None]
    genes = rows.column(named[0])
    for other in map(rows.column, named[1:]):
        genes = pc.if_else(matches(genes, r"^(|-|NA)$") & is_filled(other), other, genes)
    return whole_ids(genes)
