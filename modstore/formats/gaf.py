"""Gene annotations in GAF 2.0 to 2.2."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.annotation_rows import Annotations, affirmed
from modstore.formats.files import InputFile
from modstore.formats.names import Authority, name_records
from modstore.formats.table import Table, read_table

# Columns of the GAF specification, counted from 0. The last two of its 17 are optional.
_DATABASE, _OBJECT, _SYMBOL, _QUALIFIER, _TERM, _EVIDENCE, _NAME, _SYNONYMS = (
    0,
    1,
    2,
    3,
    4,
    6,
    9,
    10,
)
_REQUIRED_COLUMNS = 15
# Systematic names of budding yeast and Arabidopsis: expression tables use these, but a GAF has
# no column for them.
_LOCUS = r"(?:^|\|)(?P<locus>Y[A-P][LR]\d{3}[WC](?:-[A-Z])?|Q0\d{3}|AT[1-5CM]G\d{5})(?:\||$)"
_RELEASE = re.compile(
    r"^! ?(?:date-generated|generated|submission date|date): *([^$\n]+)", re.I | re.M
)


def is_gaf(file: InputFile) -> bool:
    opening = file.text[:2000].lstrip()
    first_cells = opening.partition("\n")[0].split("\t")
    has_term = len(first_cells) > _NAME and ":" in first_cells[_TERM]
    return file.extension == ".gaf" or opening.startswith("!") or has_term


def read_gaf(file: InputFile) -> Annotations:
    table = read_table(file, comment="!", delimiter="\t", quoted=False)
    remedy = "Give a GAF file, with GO ids in column 5."
    if table.widths[0] < _REQUIRED_COLUMNS:
        raise table.error(0, f"this is not a GAF: it has {table.widths[0]} of 17 columns", remedy)
    table.require_width(_REQUIRED_COLUMNS)
    terms, evidence = table.column(_TERM), table.column(_EVIDENCE)
    table.require(pc.match_substring_regex(terms, r"^\w+:\w+$"), "column 5 is no term id", remedy)
    table.require(pc.not_equal(table.column(_OBJECT), ""), "column 2 has no gene id", remedy)
    genes, names = _identify_genes(table)
    release = _RELEASE.search(file.text[:20_000])
    found = affirmed(genes, terms, evidence, table.column(_QUALIFIER))
    return replace(found, names=names, release=release[1].strip() if release else None)


def _identify_genes(table: Table) -> tuple[pa.Array, pa.Table]:
    """Return each row's gene, and one name record for each object."""
    objects = table.column(_OBJECT).dictionary_encode()
    first = table[np.unique(objects.indices, return_index=True)[1]]
    symbols, synonyms = first.column(_SYMBOL), first.column(_SYNONYMS)
    bar = pa.scalar("|", symbols.type)
    everything = pc.binary_join_element_wise(symbols, first.column(_NAME), synonyms, bar)
    # UniProt's objects are proteins, and a gene may have several: there the symbol is the gene.
    is_protein = pc.and_(pc.equal(first.column(_DATABASE), "UniProtKB"), pc.not_equal(symbols, ""))
    ids = pc.coalesce(
        pc.struct_field(pc.extract_regex(everything, _LOCUS), "locus"),
        pc.if_else(is_protein, symbols, objects.dictionary),
    )
    records = name_records(Authority.ANNOTATION_FILE, ids, symbols, objects.dictionary, synonyms)
    return ids.take(objects.indices), records
