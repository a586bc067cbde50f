"""Promoters cut from a genome, upstream of the genes of a GFF3 or GTF file."""

import re
from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import unquote

from modstore.formats.fasta import MAX_BASES, fasta_records
from modstore.formats.reference_rows import Remarks
from modstore.formats.streams import LargeFile
from modstore.notices import count, examples

_SHAPE = "Give GFF3 or GTF: nine columns, with tabs between them."
_GTF_ID = re.compile(r'gene_id "([^"]+)"')
_GFF_IDS = [
    re.compile(rf"(?:^|;)\s*{key}([^;]+)")
    for key in ("gene_id=", "locus_tag=", "ID=(?:gene[:-])?", "Name=")
]
_COMPLEMENTS = str.maketrans("ACGT", "TGCA")


@dataclass
class _Gene:
    """`start` and `end` count from 1, and both are within the gene."""

    start: int
    end: int
    is_forward: bool


Genes = dict[str, dict[str, _Gene]]  # By chromosome, and then by name.


def cut_promoters(
    genome: LargeFile, gff: LargeFile, upstream: int, remarks: Remarks
) -> list[tuple[str, str]]:
    genes, promoters, chromosomes = _read_genes(gff), [], []
    n_genes = sum(map(len, genes.values()))
    if n_genes * upstream > MAX_BASES:
        raise gff.error(f"its promoters would exceed {MAX_BASES:,} bases", "Lower --upstream.")
    for record in fasta_records(genome, genome.lines()):
        chromosomes.append(record.title.split()[0])
        for name, gene in genes.get(_plain(chromosomes[-1]), {}).items():
            if (gene.start if gene.is_forward else gene.end) > len(record.text):
                problem = f"{name} lies beyond the end of {chromosomes[-1]}"
                raise gff.error(
                    problem, f"Check that {genome.label} is whole, and the same assembly."
                )
            if gene.is_forward:
                bases = record.bases(genome, max(gene.start - 1 - upstream, 0), gene.start - 1)
            else:
                bases = record.bases(genome, gene.end, gene.end + upstream).translate(_COMPLEMENTS)[
                    ::-1
                ]
            promoters += [(name, bases)] * bool(bases)
    if not promoters:
        raise gff.error(
            f"its chromosomes (such as {examples(genes)}) are not those of {genome.label} "
            f"(such as {examples(chromosomes)})",
            "Take both files from one source.",
        )
    if n_lost := n_genes - len(promoters):
        remarks.left_out.append(f"{count(n_lost, 'gene')} with nothing upstream in the genome")
    return promoters


def _plain(chromosome: str) -> str:
    return chromosome.lower().removeprefix("chr")


def _read_genes(gff: LargeFile) -> Genes:
    """In GTF a gene is the span of all its lines, since it may have no line of its own."""
    genes: Genes = defaultdict(dict)
    for number, line in enumerate(gff.lines(), start=1):
        if line.startswith(("##FASTA", ">")):
            break
        if not line.strip() or line.startswith(("#", "track ", "browser ")):
            continue
        cells = line.strip().split("\t")
        if len(cells) < 8 or not (cells[3].isdecimal() and cells[4].isdecimal()):
            raise gff.error("this line has no start and end in columns 4 and 5", _SHAPE, number)
        if cells[6] in ("+", "-") and (name := _gene_name(cells[2], "".join(cells[8:9]))):
            span = _Gene(int(cells[3]), int(cells[4]), cells[6] == "+")
            gene = genes[_plain(cells[0])].setdefault(name, span)
            gene.start, gene.end = min(gene.start, span.start), max(gene.end, span.end)
    if not genes:
        raise gff.error("there is no gene with a strand and an id", _SHAPE)
    return genes


def _gene_name(feature: str, attributes: str) -> str | None:
    if found := _GTF_ID.search(attributes):
        return found[1]
    if not feature.endswith("gene"):
        return None
    return next(
        (unquote(found[1].strip()) for key in _GFF_IDS if (found := key.search(attributes))), None
    )
