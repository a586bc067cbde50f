"""Gene names in a table: HGNC's, any other with named columns, or a map of two columns."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.names.databases import gene_info_records, heads_gene_info
from modstore.formats.names.maps import mapped_records
from modstore.formats.names.records import Authority, joined, name_records
from modstore.formats.network.edge_list import has_named_ends
from modstore.formats.tables.reference_headers import (
    cells_of,
    heads,
    read_reference_table,
    split_header,
)
from modstore.formats.tables.reference_rows import (
    Remarks,
    Rule,
    is_filled,
    matches,
    mostly,
    no_wider_than,
    of_one_taxon,
    screen,
    whole_ids,
)
from modstore.formats.tables.table import Table, find_column, header_key
from modstore.loci import LOCUS

SHAPE = (
    "Give SGD_features.tab, HGNC's table, gene_info, a GEO platform, "
    "or two columns: an id and its gene symbol."
)
SYMBOL_HEADINGS = (
    *("symbol", "approvedsymbol", "genesymbol", "hgncsymbol", "mgisymbol", "externalgenename"),
    "standardname",
)
LOCUS_HEADINGS = ("orf", "platformorf", "systematicname", "agi")
_PROBES = ("id", "idref", "probe", "probeid", "probeset", "probesetid")
_OTHER_IDS = (
    *("hgncid", "entrez", "entrezid", "entrezgeneid", "ncbigeneid", "geneid", "ensembl"),
    *("ensemblid", "ensemblgeneid", "genestableid", "uniprot", "uniprotid", "uniprotids"),
    *("refseq", "refseqids", "refseqaccession", "transcriptid", "transcriptstableid"),
    *("ncbigeneidsuppliedbyncbi", "ensemblidsuppliedbyensembl", "uniprotidsuppliedbyuniprot"),
    *("ncbigeneformerlyentrezgeneid", "entrezgene", "genestableidversion", "ensembltranscriptid"),
)
_ALIASES = (
    *("alias", "aliases", "aliassymbol", "aliassymbols", "synonym", "synonyms", "prevsymbol"),
    *("previoussymbol", "previoussymbols", "genesynonym", "externalsynonym"),
)
ACCESSION = rf"(?i)^(ENS[A-Z]*\d{{11}}(\.\d+)?|\d+|.*_at|ILMN_\d+|A_\d+_P\d+|[NX][MR]_.*|{LOCUS})$"


def read_name_table(file: InputFile, remarks: Remarks) -> pa.Table:
    table = read_reference_table(file, "a table of gene names", SHAPE)
    first = table.row(0)
    if has_named_ends(first):
        raise table.error(0, "this is a network, not a table of gene names", SHAPE)
    has_genes = find_column(first, (*SYMBOL_HEADINGS, *LOCUS_HEADINGS, "genename")) is not None
    known = (*SYMBOL_HEADINGS, *LOCUS_HEADINGS, *_PROBES, *_OTHER_IDS, *_ALIASES, "genename")
    if not has_genes or sum(header_key(cell) in known for cell in first) < 2:
        return _read_pairs(table, remarks)
    header, rows = split_header(table)
    if heads_gene_info(header):
        return gene_info_records(header, rows, remarks)  # As a spreadsheet saved it again.
    keys = [header_key(cell) for cell in header]
    is_hgnc = "hgncid" in keys and not {"symbol", "approvedsymbol"}.isdisjoint(keys)
    is_hgnc &= set(_PROBES).isdisjoint(keys)
    return (_read_hgnc if is_hgnc else _read_named)(header, rows, remarks)


def _all_of(header: list[str], rows: Table, names: Sequence[str]) -> pa.Array:
    """The names in every such column, with `|` between them."""
    columns = [rows.column(i) for i, heading in enumerate(header) if header_key(heading) in names]
    cells = joined("|", cells_of(header, rows, ()), *map(whole_ids, columns))
    # R writes NA for an empty cell, and HGNC's custom downloads put commas between names.
    return pc.replace_substring_regex(cells, r", |\|(NA(\||$))+", "|")


def _read_hgnc(header: list[str], rows: Table, remarks: Remarks) -> pa.Table:
    """A gene's id is its approved symbol."""
    has_id = matches(cells_of(header, rows, ("hgncid",)), r"^(HGNC:)?\d+$")
    rules = [
        Rule(has_id, "the row has no HGNC id", "Correct it, or delete the row."),
        Rule(is_filled(cells_of(header, rows, SYMBOL_HEADINGS)), "the row has no symbol", SHAPE),
        no_wider_than(rows, len(header)),
    ]
    rows = screen(rows, 2, rules, remarks)
    symbols = cells_of(header, rows, SYMBOL_HEADINGS)
    # Old downloads give bare numbers, which would be taken for Entrez ids.
    own_ids = pc.replace_substring_regex(cells_of(header, rows, ("hgncid",)), r"^(\d)", r"HGNC:\1")
    other_ids = joined("|", own_ids, _all_of(header, rows, _OTHER_IDS[1:]))
    aliases = _all_of(header, rows, _ALIASES)
    records = name_records(Authority.NOMENCLATURE, symbols, symbols, other_ids, aliases)
    status = joined("|", symbols, cells_of(header, rows, ("status",)))
    if (is_withdrawn := matches(status, "(?i)withdrawn")).any():
        remarks.left_out.append(f"{is_withdrawn.sum():,} withdrawn")
    return records.filter(~is_withdrawn)


def _read_named(header: list[str], rows: Table, remarks: Remarks) -> pa.Table:
    rows = screen(rows, 1, [no_wider_than(rows, len(header))], remarks)
    rows = of_one_taxon(rows, cells_of(header, rows, ("taxid", "taxonid")), remarks)
    # Beside a probe, the other ids are those of all the genes that it may measure.
    has_probes = find_column(header, _PROBES) is not None
    return mapped_records(
        _all_of(header, rows, _PROBES if has_probes else _OTHER_IDS),
        cells_of(header, rows, LOCUS_HEADINGS),
        cells_of(header, rows, (*SYMBOL_HEADINGS, "genename")),
        _all_of(header, rows, _ALIASES),
    )


def _read_pairs(table: Table, remarks: Remarks) -> pa.Table:
    """An id and its gene, in that order unless the header or the names show the reverse."""
    first = table.row(0)
    has_header = any(heads(cell, table[1:].column(index)) for index, cell in enumerate(first))
    has_header &= not matches(table[:1].column(0), r"\d\d|_at$")[0]
    header, rows = split_header(table) if has_header else ([], table)
    if rows.usual_width > 2 or rows.widths.max() < 2 or len(header) > 2:
        problem = "this is not a table of gene names: no columns are named as ids and symbols"
        raise table.error(0, problem, SHAPE)
    rows = screen(rows, 1, [no_wider_than(rows, 2)], remarks)
    keys, genes = whole_ids(rows.column(0)), whole_ids(rows.column(1))
    nothing = cells_of(header, rows, ())
    if mostly(matches(joined("|", keys, genes), r"(^|\|)(GO:\d+|-?\d*[.,]\d+$)")):
        raise table.error(0, "this is not a table of gene names: it holds terms or values", SHAPE)
    is_reversed = mostly(matches(genes, ACCESSION)) and not mostly(matches(keys, ACCESSION))
    if is_reversed or find_column(header, SYMBOL_HEADINGS) == 0:
        keys, genes = genes, keys
    _require_map(rows, keys, genes)
    if mostly(matches(keys, f"(?i)^({LOCUS})$")):
        return mapped_records(nothing, keys, genes, nothing)
    return mapped_records(keys, nothing, genes, nothing)


def _require_map(rows: Table, keys: pa.Array, genes: pa.Array) -> None:
    """Read as names, a network would make one gene of a regulator and its targets."""
    pairs = pa.table({"key": keys, "gene": genes}).filter(is_filled(keys) & is_filled(genes))
    n_pairs = len(pairs.group_by(["key", "gene"]).aggregate([]))
    n_keys = min(len(pairs["key"].unique()), len(rows.column(0).unique()) * 5)
    if n_pairs > 2 * n_keys:
        problem = "most names have several partners, as if this were a network"
        raise rows.error(0, problem, "If it is a table of names, add the header: id, symbol.")
