"""Gene annotations in GAF 2.0 to 2.2."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.annotations.rows import Annotations, affirmed
from modstore.formats.files import InputFile
from modstore.formats.names.records import Authority, joined, name_records
from modstore.formats.tables.reference_headers import opening_text
from modstore.formats.tables.reference_rows import (
    Remarks,
    Rule,
    is_filled,
    matches,
    of_one_taxon,
    screen,
)
from modstore.formats.tables.table import Table, read_table
from modstore.loci import LOCUS

# Columns of the GAF specification, counted from 0. The last two of its 17 are optional.
_DATABASE, _OBJECT, _SYMBOL, _QUALIFIER, _TERM = range(5)
_EVIDENCE, _NAME, _SYNONYMS, _TAXON = 6, 9, 10, 12
_REQUIRED_COLUMNS = 15
_RELEASE = re.compile(
    r"^! ?(?:date-generated|generated|submission date|date): *([^$\n]+)", re.I | re.M
)
_REMEDY = "Give a GAF file, with GO ids in column 5."


def is_gaf(file: InputFile) -> bool:
    opening = opening_text(file)
    has_row = re.search(
        r"^([^\t\n]*\t){4}\w+:\d+(\t[^\t\n]*){7}\t(taxon|NCBITaxon):", opening, re.M
    )
    return file.extension == ".gaf" or opening.startswith("!") or bool(has_row)


def read_gaf(file: InputFile, remarks: Remarks) -> Annotations:
    table = read_table(file, comment="!", delimiter="\t", quoted=False, tidy=False)
    if (widest := table.widths.max()) < _REQUIRED_COLUMNS:
        raise table.error(0, f"this is not a GAF: it has {widest} of 17 columns", _REMEDY)
    rows = screen(table, _REQUIRED_COLUMNS, _rules(table), remarks)
    # A second taxon is the other party to an interaction.
    taxa = pc.replace_substring_regex(rows.column(_TAXON), r"^\D+|\|.*", "")
    rows = of_one_taxon(rows, taxa, remarks)
    genes, names = _identify_genes(rows)
    terms, evidence, qualifiers = map(rows.column, (_TERM, _EVIDENCE, _QUALIFIER))
    release = _RELEASE.search(opening_text(file))
    found = affirmed(genes, terms, evidence, qualifiers, remarks)
    return replace(found, names=names, release=release[1].strip() if release else None)


def _rules(table: Table) -> list[Rule]:
    return [
        Rule(matches(table.column(_TERM), r"^\w+:\w+$"), "column 5 is no term id", _REMEDY),
        Rule(is_filled(table.column(_OBJECT)), "column 2 has no gene id", _REMEDY),
    ]


def _identify_genes(table: Table) -> tuple[pa.Array, pa.Table]:
    """Return each row's gene, and one name record for each object."""
    encoded = table.column(_OBJECT).dictionary_encode()
    first = table[np.unique(encoded.indices, return_index=True)[1]]
    databases, objects, symbols, titles, synonyms = (
        pc.utf8_trim(first.column(index), '"')  # A spreadsheet quotes cells that have a comma.
        for index in (_DATABASE, _OBJECT, _SYMBOL, _NAME, _SYNONYMS)
    )
    # RGD's bare numbers would be taken for Entrez ids.
    objects = pc.if_else(pc.utf8_is_digit(objects), joined(":", databases, objects), objects)
    # Expression tables use systematic names, but a GAF has no column for them.
    everything = joined("|", objects, symbols, titles, synonyms)
    loci = pc.struct_field(pc.extract_regex(everything, rf"(?:^|\|)(?P<id>{LOCUS})(?:\||$)"), "id")
    # UniProt's objects are proteins, and a gene may have several: there the symbol is the gene.
    is_protein = pc.and_(pc.equal(databases, "UniProtKB"), pc.not_equal(symbols, ""))
    ids = pc.coalesce(loci, pc.if_else(is_protein, symbols, objects))
    ids = pc.coalesce(loci, _genes_of_proteins(ids, symbols, is_protein), ids)
    # An object with no symbol repeats its id in that column.
    symbols = pc.if_else(pc.equal(symbols, pc.coalesce(loci, objects)), "", symbols)
    records = name_records(Authority.ANNOTATION_FILE, ids, symbols, objects, synonyms)
    return ids.take(encoded.indices), records


def _genes_of_proteins(ids: pa.Array, symbols: pa.Array, is_protein: pa.Array) -> pa.Array:
    """An organism's database may list the gene too, under its own id. Null where it does not."""
    genes = pa.table({"id": ids, "symbol": symbols}).filter(pc.invert(is_protein))
    named = genes.group_by("symbol").aggregate([("id", "min"), ("id", "max")])
    sole = named.filter(pc.equal(named["id_min"], named["id_max"]))
    found = sole["id_min"].take(pc.index_in(symbols, sole["symbol"])).combine_chunks()
    return pc.if_else(is_protein, found, None)
