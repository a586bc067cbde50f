"""Promoters cut from a genome, upstream of the genes of a GFF3 or GTF file."""

import re
from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import unquote

from modstore.dna import reverse_complement
from modstore.formats.sequences.fasta import MAX_BASES, Record, fasta_records
from modstore.formats.sequences.streams import LargeFile
from modstore.formats.tables.reference_rows import Remarks
from modstore.notices import count, examples

_SHAPE = "Give GFF3 or GTF: nine columns, with tabs between them."
_GTF_ID = re.compile(r'gene_id "([^"]+)"')
_CHROMOSOME = re.compile(r"\[chromosome=(\w+)\]")  # How SGD names them.


@dataclass
class _Gene:
    """`start` and `end` count from 1, and both are within the gene."""

    start: int
    end: int
    is_forward: bool


Genes = dict[str, dict[tuple[str, str], _Gene]]  # By chromosome, and then by name and strand.


def cut_promoters(
    genome: LargeFile, gff: LargeFile, upstream: int, remarks: Remarks
) -> list[tuple[str, str]]:
    genes, cut, chromosomes = _read_genes(gff), [], []
    if sum(map(len, genes.values())) * upstream > MAX_BASES:
        raise gff.error(f"its promoters would exceed {MAX_BASES:,} bases", "Lower --upstream.")
    for record in fasta_records(genome, genome.lines()):
        chromosomes.append(record.title.split()[0])
        names = [_plain(name) for name in chromosomes[-1:] + _CHROMOSOME.findall(record.title)]
        for (name, _), gene in next((genes.pop(x) for x in names if x in genes), {}).items():
            if (gene.start if gene.is_forward else gene.end) > len(record.text):
                problem = f"{name} lies beyond the end of {chromosomes[-1]}"
                raise gff.error(
                    problem, f"Check that {genome.label} is whole, and the same assembly."
                )
            cut.append((name, _upstream(genome, record, gene, upstream)))
    if not (promoters := [(name, bases) for name, bases in cut if bases]):
        raise gff.error(
            f"its chromosomes (such as {examples(genes)}) are not those of {genome.label} "
            f"(such as {examples(chromosomes)})",
            "Rename them in one of the files.",
        )
    if n_absent := sum(map(len, genes.values())):
        remarks.left_out.append(
            f"{count(n_absent, 'gene')} on {examples(genes)}, which the genome lacks"
        )
    if len(cut) > len(promoters):
        remarks.left_out.append(f"{count(len(cut) - len(promoters), 'gene')} with nothing upstream")
    return promoters


def _upstream(genome: LargeFile, record: Record, gene: _Gene, length: int) -> str:
    if gene.is_forward:
        return record.bases(genome, max(gene.start - 1 - length, 0), gene.start - 1)
    return reverse_complement(record.bases(genome, gene.end, gene.end + length))


def _plain(chromosome: str) -> str:
    name = chromosome.lower().removeprefix("chr")
    return "m" if name in ("mt", "mito") else name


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
            gene = genes[_plain(cells[0])].setdefault((name, cells[6]), span)
            gene.start, gene.end = min(gene.start, span.start), max(gene.end, span.end)
    if not genes:
        raise gff.error("there is no gene with a strand and an id", _SHAPE)
    return genes


def _gene_name(feature: str, attributes: str) -> str | None:
    if found := _GTF_ID.search(attributes):
        return found[1]
    if not feature.endswith("gene"):
        return None
    given = {
        key.strip(): unquote(value.strip())
        for key, value in re.findall("([^;=]+)=([^;]*)", attributes)
    }
    own, name = re.sub("(?i)^gene[:-]", "", given.get("ID", "")), given.get("Name")
    # NCBI once numbered its ids, and Phytozome adds the release to them.
    is_private = name and (re.fullmatch(r"gene\d+", own) or own.startswith(f"{name}."))
    return given.get("gene_id") or given.get("locus_tag") or (name if is_private else own or name)
