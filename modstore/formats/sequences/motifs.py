"""Known motifs: JASPAR, MEME, HOMER or TRANSFAC matrices, or a table of IUPAC consensus strings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from modstore.dna import IUPAC
from modstore.formats.files import InputFile
from modstore.formats.sequences.factor_names import regulators_of, short_name
from modstore.formats.tables.reference_headers import opening_text
from modstore.formats.tables.reference_rows import TRUNCATED
from modstore.formats.tables.table import Table, find_column, read_table
from modstore.model import Floats

MAX_MOTIFS, MAX_WIDTH = 10_000, 200
_SHAPE = "Give JASPAR, MEME, HOMER, TRANSFAC, or a table with the columns `name` and `consensus`."
_ALLOWS = {letter: bits for bits, letter in enumerate(IUPAC) if bits} | {"U": 8, "X": 15}
_CONSENSUS = re.compile(f"[{''.join(_ALLOWS)}]{{3,}}", re.IGNORECASE)
_NAME_HEADINGS = (
    *("tf", "factor", "regulator", "name", "motifname", "sitename", "gene", "id", "motifid"),
)
_CONSENSUS_HEADINGS = (
    *("consensus", "iupac", "sequence", "seq", "signalsequence", "pattern", "motif"),
)
_PROGRAM = re.compile(r"(MEME|STREME|DREME)(-\d+)?")
_TRANSFAC_BASES = r"P[0O](\s+[ACGT]){4}\b"
_USUAL_SITES = 20  # What MEME assumes where a matrix does not say.

Lines = list[tuple[int, str]]


@dataclass(frozen=True)
class Motif:
    """`counts` is places x ACGT."""

    title: str
    counts: Floats
    is_consensus: bool = False

    @property
    def name(self) -> str:
        return short_name(self.title)

    @property
    def regulators(self) -> list[str]:
        return regulators_of(self.title)


def read_motifs(file: InputFile) -> list[Motif]:
    if re.search(r"^\s*MEME version|^MOTIF\s+\S+.*\n(?s:.*)letter-prob", opening_text(file), re.M):
        motifs = [_meme(file, *block) for block in _blocks(file, r"MOTIF\s")]
    elif re.search(rf"(?im)^{_TRANSFAC_BASES}", opening_text(file)):
        motifs = [_transfac(file, record) for record in _records(file)]
    elif re.sub(r"(?m)^#.*", "", opening_text(file)).lstrip().startswith(">"):
        motifs = [_jaspar(file, *block) for block in _blocks(file, ">")]
    else:
        motifs = _consensus_table(read_table(file))
    if not motifs:
        raise file.error("there is no motif", _SHAPE, 1)
    if len(motifs) > MAX_MOTIFS or max(len(motif.counts) for motif in motifs) > MAX_WIDTH:
        raise file.too_large(f"{MAX_MOTIFS:,} motifs of {MAX_WIDTH} bases")
    return motifs


def _lines(file: InputFile) -> Lines:
    lines = enumerate(map(str.strip, file.text.split("\n")), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]


def _records(file: InputFile) -> Iterator[Lines]:
    """TRANSFAC ends each record with `//`. The first may only state the release."""
    lines = _lines(file)
    if lines[-1][1] not in ("//", "XX"):
        raise file.error("the last motif does not end with //", TRUNCATED, lines[-1][0])
    for is_end, group in groupby(lines, lambda line: line[1] == "//"):
        record = list(group)
        if not is_end and any(line[:2] not in ("VV", "XX", "CC") for _, line in record):
            yield record


def _transfac(file: InputFile, record: Lines) -> Motif:
    number, texts = record[0][0], [line for _, line in record]
    fields = {line[:2]: line[2:].strip() for line in reversed(texts)}
    name = next((fields[key].split()[0] for key in ("NA", "ID", "AC", "DE") if fields.get(key)), "")
    bases = next((line for line in texts if re.match(_TRANSFAC_BASES, line, re.I)), None)
    if not name or bases is None:
        raise file.error("this motif has no name or no matrix", _SHAPE, number)
    rows = [line.split()[1:5] for line in texts if line[0].isdecimal()]
    counts = _numbers(file, number, name, rows)
    if counts.shape[1] == 4:
        counts = counts[:, np.argsort(bases.upper().split()[1:5])]
    return _checked(file, number, Motif(name, _as_counts(counts)))


def _as_counts(matrix: Floats) -> Floats:
    is_shares = bool((matrix.sum(axis=1) < 1.05).all() and (matrix % 1).any())
    return matrix * (_USUAL_SITES if is_shares else 1)


def _blocks(file: InputFile, opening: str) -> Iterator[tuple[int, str, Lines]]:
    """Each motif's first line, its name and the lines after. The name follows the id, if any."""
    lines = _lines(file)
    starts = [index for index, (_, line) in enumerate(lines) if re.match(opening, line)]
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        number, title = lines[start]
        words = re.split(r"\s+width\s*=", re.sub(opening, "", title, count=1))[0].split()
        if not words:
            raise file.error("this motif has no name", _SHAPE, number)
        is_consensus = stop == start + 2 and _CONSENSUS.fullmatch(lines[start + 1][1])
        has_id = len(words) > 1 and not is_consensus and not _PROGRAM.fullmatch(words[1])
        name = words[1] if has_id else words[0]
        yield number, name.removeprefix(f"{words[0]}."), lines[start + 1 : stop]


def _jaspar(file: InputFile, number: int, name: str, lines: Lines) -> Motif:
    if len(lines) == 1 and _CONSENSUS.fullmatch(lines[0][1]):
        return _from_consensus(name, lines[0][1])
    rows = [re.sub(r"[][|:]", " ", line).split() for _, line in lines]
    rows = list(filter(None, rows))
    if sorted(row[0].upper() for row in rows) == list("ACGT"):
        rows = [row[1:] for row in sorted(rows, key=lambda row: row[0].upper())]
    counts = _numbers(file, number, name, rows)
    counts = counts.T if len(counts) == 4 else counts  # HOCOMOCO has a row for each place.
    return _checked(file, number, Motif(name, _as_counts(counts)))


def _meme(file: InputFile, number: int, name: str, lines: Lines) -> Motif:
    texts = [line for _, line in lines]
    start = next((i for i, line in enumerate(texts) if line.startswith("letter-probability")), None)
    if start is None:
        raise file.error(f"{name} has no letter-probability matrix", "Export it again.", number)
    given = {key: float(n) for key, n in re.findall(r"(\w+)=\s*(\d+\.?\d*)", texts[start])}
    stop = next((i for i in range(start + 1, len(texts)) if not re.match(r"[\d.]", texts[i])), None)
    rows = [line.split() for line in texts[start + 1 : stop]]
    if len(rows) != given.get("w", len(rows)):
        problem = f"{name} has {len(rows)} of its {given['w']:g} rows"
        raise file.error(problem, "The file looks truncated: download it again.", number)
    counts = _numbers(file, number, name, rows) * (given.get("nsites") or _USUAL_SITES)
    return _checked(file, number, Motif(name, counts))


def _numbers(file: InputFile, number: int, name: str, rows: list[list[str]]) -> Floats:
    try:
        return np.array(rows, float, ndmin=2)
    except ValueError:
        raise file.error(f"{name} is not a matrix of numbers", _SHAPE, number) from None


def _checked(file: InputFile, number: int, motif: Motif) -> Motif:
    counts = motif.counts
    if counts.shape[1] != 4 or not len(counts):
        raise file.error(f"{motif.name} lacks a count for each of A, C, G and T", _SHAPE, number)
    if not (np.isfinite(counts).all() and (counts >= 0).all() and counts.any(axis=1).all()):
        problem = f"{motif.name} has a negative number or an empty place"
        raise file.error(problem, "Give counts or frequencies, not log-odds.", number)
    return motif


def _from_consensus(name: str, consensus: str) -> Motif:
    bits = np.array([_ALLOWS[letter] for letter in consensus.upper()])
    return Motif(name, (bits[:, None] >> np.arange(4) & 1).astype(float), is_consensus=True)


def _consensus_table(table: Table) -> list[Motif]:
    header = table.row(0)
    column, names = find_column(header, _CONSENSUS_HEADINGS), find_column(header, _NAME_HEADINGS)
    if column is None:
        shares = [
            np.mean([bool(_CONSENSUS.fullmatch(cell)) for cell in table.column(index).to_pylist()])
            for index in range(table.usual_width)
        ]
        if max(shares) < 0.5 or shares.count(max(shares)) > 1:
            raise table.error(0, "no single column plainly holds consensus strings", _SHAPE)
        column = int(np.argmax(shares))
    if names is not None or not _CONSENSUS.fullmatch("".join(header[column : column + 1])):
        table = table[1:]
    strings = table.column(column).to_pylist()
    is_valid = np.array([bool(_CONSENSUS.fullmatch(text)) for text in strings], bool)
    table.require(is_valid, "this is not a consensus", "Write IUPAC letters, such as TGACGY.")
    titles = table.column(int(column == 0) if names is None else names).to_pylist()
    return [_from_consensus(name or text, text) for name, text in zip(titles, strings, strict=True)]
