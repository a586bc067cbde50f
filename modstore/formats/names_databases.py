"""Gene names at fixed positions: SGD_features.tab and NCBI's gene_info."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.names_records import LOCUS, Authority, joined, name_records
from modstore.formats.reference_headers import opening_text
from modstore.formats.reference_rows import Remarks, Rule, is_filled, matches, of_one_taxon, screen
from modstore.formats.table import Table, read_table

# Of 16 columns each; the last ones may be empty, and an editor may have trimmed them.
_SGD_COLUMNS, _GENE_INFO_COLUMNS = 6, 10
_SGD_ID, _FEATURE, _STANDARD_NAME, _ALIASES = 0, 3, 4, 5
_TAXON, _ENTREZ, _SYMBOL, _LOCUS_TAG, _SYNONYMS, _REFERENCES = range(6)
_OFFICIAL_SYMBOL = 10
# Not MIM and its like, whose bare numbers would be taken for Entrez ids.
_OTHER_ID = re.compile(
    r"(?:Ensembl|HGNC|MGI|SGD|TAIR|Araport|FLYBASE|WormBase|ZFIN):([^|\d][^|]*)|\b((?:RGD|HGNC|MGI):\d+)"
)


def is_sgd(file: InputFile) -> bool:
    return bool(re.search(r'^[ "]*S\d{9}[ "]*(\t[^\t\n]*){5}', opening_text(file), re.M))


def read_sgd(file: InputFile, remarks: Remarks) -> pa.Table:
    """A gene's id is its systematic name."""
    table = read_table(file, delimiter="\t", quoted=False, tidy=False)
    has_id = matches(table.column(_SGD_ID), r'^"?S\d{9}"?$')
    rule = Rule(has_id, "column 1 is no SGD id", "Give SGD_features.tab as it was published.")
    rows = screen(table, _SGD_COLUMNS, [rule], remarks)
    columns = (_FEATURE, _STANDARD_NAME, _SGD_ID, _ALIASES)
    ids, *others = (pc.utf8_trim(rows.column(index), '"') for index in columns)
    # Parts of genes, such as exons, have no name of their own.
    return name_records(Authority.NOMENCLATURE, ids, *others).filter(is_filled(ids))


def is_gene_info(file: InputFile) -> bool:
    opening = opening_text(file)
    has_header = re.match(r"(#Format: |#)?tax_id\sGeneID\sSymbol\sLocusTag\s", opening)
    return bool(has_header or re.match(r"\d+\t\d+\t(?!GO:)([^\t\n]*\t){7}[a-z][\w-]+\t", opening))


def read_gene_info(file: InputFile, remarks: Remarks) -> pa.Table:
    table = read_table(file, delimiter="\t", quoted=False, tidy=False)
    has_header = len(table) > 1 and table.row(0)[0] == "tax_id"
    return gene_info_records(table[1:] if has_header else table, remarks)


def gene_info_records(table: Table, remarks: Remarks) -> pa.Table:
    """A gene's id is its systematic name, or else its symbol if no other gene has that."""
    has_id = matches(table.column(_ENTREZ), r"^\d+$")
    rule = Rule(has_id, "column 2 is no gene id", "Give gene_info as it was published.")
    rows = screen(table, _GENE_INFO_COLUMNS, [rule], remarks)
    rows = of_one_taxon(rows, rows.column(_TAXON), remarks)
    entrez, symbols, tags, synonyms, official = (
        pc.replace_substring_regex(rows.column(index), "^-$", "")
        for index in (_ENTREZ, _SYMBOL, _LOCUS_TAG, _SYNONYMS, _OFFICIAL_SYMBOL)
    )
    codes = np.asarray(symbols.dictionary_encode().indices)
    is_unique = (np.bincount(codes)[codes] == 1) & is_filled(symbols)
    ids = pc.if_else(matches(tags, f"^({LOCUS})$"), tags, pc.if_else(is_unique, symbols, entrez))
    other_ids = joined("|", entrez, tags, _other_ids(rows.column(_REFERENCES)))
    aliases = joined("|", synonyms, official)
    records = name_records(Authority.GENE_INFO, ids, symbols, other_ids, aliases)
    return records.filter(pc.not_equal(symbols, "NEWENTRY"))  # NCBI's placeholder in each taxon.


def _other_ids(references: pa.Array) -> pa.Array:
    cells = ["|".join(map("".join, _OTHER_ID.findall(cell))) for cell in references.to_pylist()]
    return pa.array(cells, references.type)
