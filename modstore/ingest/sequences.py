"""Promoters and motifs as rows to store."""

import pyarrow as pa

from modstore.formats.files import InputFile
from modstore.formats.sequences.fasta import read_promoters
from modstore.formats.sequences.genome import cut_promoters
from modstore.formats.sequences.motifs import read_motifs
from modstore.formats.sequences.streams import LargeFile
from modstore.formats.tables.reference_rows import Remarks
from modstore.ingest.inputs import Content
from modstore.ingest.references import with_omissions
from modstore.notices import count


def promoters_content(file: InputFile) -> Content:
    return _as_content(read_promoters(file, remarks := Remarks()), remarks)


def genome_content(genome: LargeFile, gff: LargeFile, upstream: int) -> Content:
    return _as_content(cut_promoters(genome, gff, upstream, remarks := Remarks()), remarks)


def _as_content(promoters: list[tuple[str, str]], remarks: Remarks) -> Content:
    genes, sequences = zip(*promoters, strict=True)
    shortest, longest = min(map(len, sequences)), max(map(len, sequences))
    lengths = f"{shortest:,} to {longest:,}" if shortest < longest else f"{longest:,}"
    description = f"{count(len(promoters), 'promoter')} of {lengths} bases"
    table = pa.table({"gene": genes, "sequence": sequences})
    return Content({"given_promoters": table}, with_omissions(description, remarks))


def motifs_content(file: InputFile) -> Content:
    motifs = read_motifs(file)
    columns = {
        "place": range(len(motifs)),
        "name": [motif.name for motif in motifs],
        "regulators": [motif.regulators for motif in motifs],
        "counts": [motif.counts.tolist() for motif in motifs],
        "is_consensus": [motif.is_consensus for motif in motifs],
    }
    form = "consensus strings" if all(columns["is_consensus"]) else "matrices"
    return Content({"given_motifs": pa.table(columns)}, f"{count(len(motifs), 'motif')}, as {form}")
