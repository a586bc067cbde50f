"""Gene names as databases publish them: SGD_features.tab and NCBI's gene_info."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.names.records import Authority, joined, name_records
from modstore.formats.tables.reference_headers import cells_of, opening_text, split_header
from modstore.formats.tables.reference_rows import (
    Remarks,
    Rule,
    is_filled,
    matches,
    of_one_taxon,
    screen,
)
from modstore.formats.tables.table import Table, header_key, read_table
from modstore.loci import LOCUS

# Of 16 columns each; the last ones may be empty, and an editor may have trimmed them.
_SGD_COLUMNS, _GENE_INFO_COLUMNS = 6, 10
_SGD_ID, _FEATURE, _STANDARD_NAME, _ALIASES = 0, 3, 4, 5
_GENE_INFO_HEADER = [
    *("tax_id", "GeneID", "Symbol", "LocusTag", "Synonyms", "dbXrefs", "chromosome"),
    *("map_location", "description", "type_of_gene", "Symbol_from_nomenclature_authority"),
]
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
    """Whether it is as NCBI writes it, with tabs and no quoting, though columns may have moved."""
    opening = opening_text(file)
    return _opens_with_header(file) or bool(
        re.match(r"#(Format: )?tax_id GeneID Symbol LocusTag ", opening)
        or re.match(r"\d+\t\d+\t(?!GO:)([^\t\n]*\t){7}[a-z][\w-]+\t", opening)
    )


def _opens_with_header(file: InputFile) -> bool:
    line = opening_text(file).partition("\n")[0]
    return '"' not in line and heads_gene_info(line.split("\t"))


def heads_gene_info(header: list[str]) -> bool:
    keys = set(map(header_key, header))
    if any(key.startswith(("probe", "idref")) for key in keys):
        return False  # An array's table that has gene_info joined to it.
    return keys >= {"geneid", "symbol"} and ("dbxrefs" in keys or keys >= {"taxid", "locustag"})


def read_gene_info(file: InputFile, remarks: Remarks) -> pa.Table:
    has_header = _opens_with_header(file)
    comment = "##" if has_header else "#"  # NCBI's header itself starts with one `#`.
    table = read_table(file, comment=comment, delimiter="\t", quoted=False, tidy=False)
    header, rows = split_header(table) if has_header else (_GENE_INFO_HEADER, table)
    return gene_info_records(header, rows, remarks)


def gene_info_records(header: list[str], table: Table, remarks: Remarks) -> pa.Table:
    """A gene's id is its systematic name, or else its symbol if no other has as good a claim."""
    has_id = matches(cells_of(header, table, ("geneid",)), r"^\d+$")
    rule = Rule(has_id, "the GeneID is not a number", "Give gene_info as it was published.")
    rows = screen(table, min(len(header), _GENE_INFO_COLUMNS), [rule], remarks)
    # R reads `#tax_id` as `X.tax_id`.
    rows = of_one_taxon(rows, cells_of(header, rows, ("taxid", "xtaxid")), remarks)
    entrez, symbols, tags, synonyms, official = (
        pc.replace_substring_regex(cells_of(header, rows, (key,)), "^-$", "")
        for key in ("geneid", "symbol", "locustag", "synonyms", "symbolfromnomenclatureauthority")
    )
    codes = np.asarray(symbols.dictionary_encode().indices)
    is_official = np.asarray(pc.equal(symbols, official))
    yields = ~is_official & (np.bincount(codes, is_official)[codes] > 0)
    synonyms = pc.if_else(yields, joined("|", synonyms, symbols), synonyms)
    symbols = pc.if_else(yields, "", symbols)
    is_unique = (np.bincount(codes, ~yields)[codes] == 1) & is_filled(symbols)
    ids = pc.if_else(matches(tags, f"^({LOCUS})$"), tags, pc.if_else(is_unique, symbols, entrez))
    other_ids = joined("|", entrez, tags, _other_ids(cells_of(header, rows, ("dbxrefs",))))
    aliases = joined("|", synonyms, official)
    records = name_records(Authority.GENE_INFO, ids, symbols, other_ids, aliases)
    return records.filter(pc.not_equal(symbols, "NEWENTRY"))  # NCBI's placeholder in each taxon.


def _other_ids(references: pa.Array) -> pa.Array:
    cells = ["|".join(map("".join, _OTHER_ID.findall(cell))) for cell in references.to_pylist()]
    return pa.array(cells, references.type)
