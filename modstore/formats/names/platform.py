"""GEO platform tables, which send probes to genes: GPL .annot, SOFT, or the table alone."""

import re

import pyarrow as pa

from modstore.formats.files import InputFile
from modstore.formats.names.maps import mapped_records
from modstore.formats.names.table import LOCUS_HEADINGS, SYMBOL_HEADINGS
from modstore.formats.tables.reference_headers import cells_of, opening_text, split_header
from modstore.formats.tables.reference_rows import TRUNCATED, Remarks, Rule, is_filled, screen
from modstore.formats.tables.table import Table, find_column, read_table
from modstore.notices import examples

# With none of the better columns, these still link a probe to a table of names.
_OTHER_IDS = ("entrezgeneid", "geneid", "gene", "ensemblid", "genename")
_REMEDY = "Give the platform's .annot file, or a two-column table of probes and gene symbols."


def is_platform(file: InputFile) -> bool:
    return bool(
        re.match(r"(?i)\^(annotation|platform|database)|!platform_|#ID =", opening_text(file))
    )


def read_platform(file: InputFile, remarks: Remarks) -> pa.Table:
    header, rows = split_header(_platform_table(file))
    has_probe = Rule(is_filled(rows.column(0)), "the row has no probe id", "Delete the row.")
    rows = screen(rows, 1, [has_probe], remarks)
    loci, symbols = (cells_of(header, rows, names) for names in (LOCUS_HEADINGS, SYMBOL_HEADINGS))
    if not is_filled(symbols).any():
        symbols = _assigned_symbols(cells_of(header, rows, ("geneassignment",)))
    if not (is_filled(loci) | is_filled(symbols)).any():
        loci = cells_of(header, rows, _OTHER_IDS)
        if not is_filled(loci).any():
            problem = f"the platform has no genes or ORFs among its columns ({examples(header, 8)})"
            raise rows.error(0, problem, _REMEDY)
    probes = rows.column(find_column(header, ("id",)) or 0)
    return mapped_records(probes, loci, symbols, cells_of(header, rows, ()))


def _platform_table(file: InputFile) -> Table:
    """The rows between the table's markers. A family file has its samples' tables after them."""
    begins, ends = (_lines_of(file, f"!platform_table_{word}") for word in ("begin", "end"))
    if len(begins) > 1:
        raise file.error("the file has several platforms", "Give the file of one.", begins[1])
    if begins and not ends:
        raise file.error("the platform table has no end", TRUNCATED, file.text.count("\n") + 1)
    if not begins and not opening_text(file).startswith("#"):
        raise file.error("the file has no platform table", _REMEDY, 1)
    table = read_table(file, delimiter="\t", quoted=False, tidy=False)
    if begins and not len(table := table[(table.lines > begins[0]) & (table.lines < ends[0])]):
        raise file.error("the platform table is empty", _REMEDY, begins[0])
    return table


def _lines_of(file: InputFile, marker: str) -> list[int]:
    found = re.finditer(rf"(?im)^{marker}\s*$", file.text)
    return [file.text.count("\n", 0, match.start()) + 1 for match in found]


def _assigned_symbols(cells: pa.Array) -> pa.Array:
    """Affymetrix writes `accession // symbol // title`, with `///` between transcripts."""
    symbols = [
        "///".join(fields[1] for part in cell.split("///") if len(fields := part.split("//")) > 1)
        for cell in cells.to_pylist()
    ]
    return pa.array(symbols, cells.type)
