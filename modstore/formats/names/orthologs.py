"""Orthologues: MGI's HOM reports, BioMart exports, HCOP, NCBI's gene_orthologs, or two columns."""

from collections import defaultdict
from dataclasses import dataclass

import pyarrow as pa

from modstore.formats.files import InputFile
from modstore.formats.names.ortholog_layouts import SHAPE, Gene, Pair, read_pairs
from modstore.formats.names.records import Authority, name_records
from modstore.formats.tables.reference_headers import read_reference_table
from modstore.formats.tables.reference_rows import Remarks


@dataclass(frozen=True)
class Orthologs:
    """The pairs, and a name record for each gene, whether it has a partner or not."""

    pairs: pa.Table
    names: pa.Table


def read_orthologs(file: InputFile, remarks: Remarks) -> Orthologs:
    rows = read_pairs(read_reference_table(file, "a table of orthologues", SHAPE), remarks)
    support: dict[tuple[str, str, str, str], int] = {}
    for one, other, n_sources in rows:
        if one.id and other.id:
            key = one.side, one.id, other.side, other.id
            support[key] = max(support.get(key, 0), n_sources)
    if not support:
        raise file.error("no row pairs the genes of two organisms", SHAPE, 1)
    columns = ("side", "gene", "other_side", "other_gene")
    pairs = dict(zip(columns, zip(*support, strict=True), strict=True))
    return Orthologs(pa.table(pairs | {"support": list(support.values())}), _records(rows))


def _records(rows: list[Pair]) -> pa.Table:
    accessions: dict[Gene, set[str]] = defaultdict(set)
    for gene in dict.fromkeys(gene for row in rows for gene in row[:2] if gene.id):
        key = Gene(gene.side, gene.symbol, () if gene.symbol else (gene.id,))
        accessions[key].update(set(gene.accessions) - {gene.id})
    columns = (
        [gene.id for gene in accessions],
        [gene.symbol for gene in accessions],
        ["|".join(sorted(names)) for names in accessions.values()],
        ["" for _ in accessions],
    )
    cells = (pa.array(column, pa.large_string()) for column in columns)
    records = name_records(Authority.ORTHOLOGS, *cells)
    return records.append_column("side", pa.array([gene.side for gene in accessions]))
