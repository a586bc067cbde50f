"""The layouts in which orthologues are published, each read as pairs of genes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.names.ortholog_headings import Side, organism_in, sides_of
from modstore.formats.names.table import ACCESSION
from modstore.formats.tables.reference_headers import cells_of, heads, split_header
from modstore.formats.tables.reference_rows import (
    Remarks,
    Rule,
    matches,
    mostly,
    no_wider_than,
    screen,
    whole_ids,
)
from modstore.formats.tables.table import Table, find_column, header_key

SHAPE = (
    "Give MGI's HOM report, a BioMart export, HCOP, NCBI's gene_orthologs, "
    "or two columns: a gene and its orthologue."
)
# A table of hundreds of species is cut down to these.
_TAXA = {
    **{"9606": "human", "10090": "mouse", "10116": "rat", "7955": "zebrafish", "7227": "fly"},
    **{"9031": "chicken", "9615": "dog", "9823": "pig", "9913": "cow", "9544": "macaque"},
    **{"9598": "chimpanzee", "8364": "xenopus", "6239": "worm", "4932": "yeast"},
}
_GAP = r"^(-+|NA|N/A|#N/A|NaN|NULL|None)$"
_CLASSES = ("dbclasskey", "homologeneid")


class Gene(NamedTuple):
    side: str
    symbol: str
    accessions: tuple[str, ...]

    @property
    def id(self) -> str:
        return self.symbol or next(iter(self.accessions), "")


# Two genes, either of which may be nameless, and how well their orthology is supported.
Pair = tuple[Gene, Gene, int]


def read_pairs(table: Table, remarks: Remarks) -> list[Pair]:
    first = table.row(0)
    if find_column(first, _CLASSES) is not None:
        return _read_classes(*_body(table, remarks))
    if len(first) == 5 and (first[2] == "Ortholog" or header_key(first[4]) == "othergeneid"):
        return _read_ncbi(table, remarks)
    if len(sides := sides_of(first)) > 1:
        return _read_sides(*_body(table, remarks), remarks)
    if any(side.accessions and side.symbol is not None for side in sides):
        raise table.error(0, "this table names the genes of one organism only", SHAPE)
    return _read_two_columns(table, remarks)


def _body(table: Table, remarks: Remarks) -> tuple[list[str], Table]:
    header, rows = split_header(table)
    return header, screen(rows, 1, [no_wider_than(rows, len(header))], remarks)


def _names(cells: pa.Array) -> list[str]:
    return list(pc.replace_substring_regex(whole_ids(cells), _GAP, "").to_pylist())


def _genes(sides: Sequence[str], columns: Sequence[pa.Array]) -> list[Gene]:
    """The first column has the symbols, and the others accessions."""
    return [
        Gene(side, symbol, tuple(filter(None, accessions)))
        for side, symbol, *accessions in zip(sides, *map(_names, columns), strict=True)
    ]


def _organisms(taxa: pa.Array) -> list[str]:
    return [_TAXA.get(taxon, f"taxon {taxon}") for taxon in taxa.to_pylist()]


def _read_classes(header: list[str], rows: Table) -> list[Pair]:
    """MGI has a row for each gene, and the orthologues share a class."""
    headings = ("symbol", "entrezgeneid", "mousemgiid", "hgncid")
    columns = [cells_of(header, rows, (heading,)) for heading in headings]
    sides = _organisms(cells_of(header, rows, ("ncbitaxonid",)))
    classes: dict[str, list[Gene]] = defaultdict(list)
    keys = cells_of(header, rows, _CLASSES).to_pylist()
    for key, gene in zip(keys, _genes(sides, columns), strict=True):
        classes[key].append(gene)
    alone = [(gene, Gene("", "", ()), 0) for genes in classes.values() for gene in genes]
    return alone + [
        (one, other, 1)
        for key, genes in classes.items()
        for one, other in combinations(sorted(genes), 2)
        if key and one.side != other.side
    ]


def _read_ncbi(table: Table, remarks: Remarks) -> list[Pair]:
    """Its columns are tax_id, GeneID, relationship, Other_tax_id and Other_GeneID."""
    rows = table if table.row(0)[1].isdecimal() else split_header(table)[1]
    has_ids = matches(rows.column(1), r"^\d+$") & matches(rows.column(4), r"^\d+$")
    rows = screen(rows, 5, [Rule(has_ids, "a GeneID is not a number", SHAPE)], remarks)
    rows = _of_usual_taxa(rows[matches(rows.column(2), "^Ortholog$")], (0, 3), remarks)
    nothing = cells_of([], rows, ()) if len(rows) else rows.column(0)
    ones, others = (
        _genes(_organisms(rows.column(taxon)), [nothing, rows.column(taxon + 1)])
        for taxon in (0, 3)
    )
    return [(one, other, 1) for one, other in zip(ones, others, strict=True)]


def _of_usual_taxa(rows: Table, columns: Sequence[int], remarks: Remarks) -> Table:
    taxa = [rows.column(index) for index in columns]
    if len(pa.chunked_array(taxa).unique()) <= len(_TAXA):
        return rows
    usual = pa.array(list(_TAXA), taxa[0].type)
    is_usual = np.logical_and.reduce([np.asarray(pc.is_in(cells, usual)) for cells in taxa])
    remarks.left_out.append(f"{(~is_usual).sum():,} rows of less studied species")
    return rows[is_usual]


def _read_sides(header: list[str], rows: Table, remarks: Remarks) -> list[Pair]:
    """BioMart and HCOP have a row for each pair, with some columns for each organism."""
    if (species := find_column(header, ("orthologspecies",))) is not None:
        rows = _of_usual_taxa(rows, [species], remarks)

    def genes(side: Side) -> list[Gene]:
        sides = [side.name for _ in range(len(rows))]
        if species is not None and side.name != "human":
            sides = _organisms(rows.column(species))
        symbols = cells_of([], rows, ()) if side.symbol is None else rows.column(side.symbol)
        return _genes(sides, [symbols, *map(rows.column, side.accessions)])

    first, *others = sides_of(header)
    ones = genes(first)
    return [
        pair
        for side in others
        for pair in zip(ones, genes(side), _support(header, rows, side), strict=True)
    ]


def _support(header: list[str], rows: Table, side: Side) -> list[int]:
    """HCOP lists the databases that agree, and Ensembl marks the pairs that it is sure of."""
    if side.confidence is not None:
        return [2 if cell == "1" else 1 for cell in _names(rows.column(side.confidence))]
    return [len(set(cell.split(","))) for cell in _names(cells_of(header, rows, ("support",)))]


def _read_two_columns(table: Table, remarks: Remarks) -> list[Pair]:
    first = table.row(0)
    has_header = bool(_organism_columns(first)) or any(
        heads(cell, table[1:].column(index)) for index, cell in enumerate(first)
    )
    header, rows = split_header(table) if has_header else ([], table)
    width = max(len(header), 2)
    if not (sides := _organism_columns(header)):
        if rows.usual_width > width or rows.widths.max() < 2 or any(header[:-2]):
            problem = "this is not a table of orthologues: no columns are named for two organisms"
            raise table.error(0, problem, SHAPE)
        sides = {"column 1": width - 2, "column 2": width - 1}  # After any row numbers.
    rows = screen(rows, 1, [no_wider_than(rows, width)], remarks)
    columns = [rows.column(index) for index in sides.values()]
    if any(mostly(matches(cells, r"^(GO:\d+|-?\d*[.,]\d*[1-9]\d*)$")) for cells in columns):
        raise table.error(0, "this is not a table of orthologues: it holds terms or values", SHAPE)
    side, other_side = sides
    return [
        (_named(side, one), _named(other_side, other), 1)
        for ones, others in zip(*map(_names, columns), strict=True)
        for one in _several(ones)
        for other in _several(others)
    ]


def _organism_columns(header: list[str]) -> dict[str, int]:
    """The columns of two organisms, if the header names just two, each once."""
    named = [(name, index) for index, name in enumerate(map(organism_in, header)) if name]
    return dict(named) if len(named) == len(dict(named)) == 2 else {}


def _several(cell: str) -> list[str]:
    return re.split(r"\s*(?:///|[|;]|,(?!\d+$))\s*", cell)


def _named(side: str, name: str) -> Gene:
    return Gene(side, "", (name,)) if re.match(ACCESSION, name) else Gene(side, name, ())
