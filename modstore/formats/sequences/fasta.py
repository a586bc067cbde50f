"""FASTA, and promoters as one record for each gene."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from modstore.formats.files import InputFile
from modstore.formats.tables.reference_rows import Remarks
from modstore.notices import count

MAX_PROMOTER, MAX_BASES = 20_000, 300_000_000
_LONGEST_RECORD = 1_500_000_000
_SHAPE = "Give FASTA: a line with > and a name, and then the bases."
_CLEAN = str.maketrans("acgtuU" + "RYSWKMBDHVXryswkmbdhvxn", "ACGTTT" + "N" * 23, " \t-.")
# What BioMart, bedtools and UCSC put around a gene's name.
_AROUND_NAME = re.compile(
    r"^\|+|^[A-Za-z]+\d+_[A-Za-z0-9]+_(?=\S+ range=)|\s.*|\|.*|::.*|\([+-]\)$|_up_\d+_.*"
)


@dataclass(frozen=True)
class Record:
    title: str
    text: str
    line: int

    def bases(self, file: InputFile, start: int = 0, stop: int | None = None) -> str:
        """In upper case, with N for any base that is not certain."""
        bases = self.text[start:stop].translate(_CLEAN)
        if odd := re.search("[^ACGTN]", bases):
            problem = f"the sequence of {self.title[:40]!r} has {odd[0]!r}, which is no base"
            raise file.error(problem, "Give DNA, not protein or anything else.", self.line)
        return bases


def fasta_records(file: InputFile, lines: Iterable[str]) -> Iterator[Record]:
    title, first, parts, size = None, 0, list[str](), 0
    for number, line in enumerate(map(str.strip, lines), start=1):
        if line.startswith(">"):
            if title is not None:
                yield Record(title, "".join(parts), first)
            title, first, parts, size = line[1:].strip(), number, [], 0
            if not title:
                raise file.error("this record has no name", _SHAPE, number)
        elif line and line[0] not in ";#":
            if title is None:
                raise file.error("this is not FASTA", _SHAPE, number)
            if (size := size + len(line)) > _LONGEST_RECORD:
                raise file.too_large(f"{_LONGEST_RECORD:,} bases in one record")
            parts.append(line)
    if title is None:
        raise file.error("there is no sequence", _SHAPE, 1)
    yield Record(title, "".join(parts), first)


def read_promoters(file: InputFile, remarks: Remarks) -> list[tuple[str, str]]:
    promoters, n_empty, size = [], 0, 0
    for record in fasta_records(file, file.text.split("\n")):
        if len(record.text) > MAX_PROMOTER:
            raise file.error(
                f"{record.title[:40]!r} has {len(record.text):,} bases, and a promoter may have "
                f"{MAX_PROMOTER:,}",
                "If this is a genome, give its genes with --gff.",
                record.line,
            )
        if (size := size + len(record.text)) > MAX_BASES:
            raise file.too_large(f"{MAX_BASES:,} bases")
        if record.text in ("", "Sequence unavailable"):  # BioMart's words for none.
            n_empty += 1
        else:
            promoters.append(
                (_AROUND_NAME.sub("", record.title) or record.title, record.bases(file))
            )
    if not promoters:
        raise file.error("every record is empty", _SHAPE, 1)
    if n_empty:
        remarks.left_out.append(count(n_empty, "empty record"))
    return promoters
