"""From a request to add a file to an `Input`, which knows how to read it."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from modstore.errors import UsageError, unknown
from modstore.formats.annotations.maps import MapFolder
from modstore.formats.expression.options import DesignOptions
from modstore.formats.files import InputFile
from modstore.formats.sequences.fasta import MAX_PROMOTER
from modstore.formats.sequences.streams import LargeFile
from modstore.ingest.expression import ExpressionOptions, expression_content
from modstore.ingest.inputs import Input
from modstore.ingest.maps import maps_content
from modstore.ingest.references import (
    annotations_content,
    names_content,
    network_content,
    ontology_content,
    orthologs_content,
)
from modstore.ingest.screening import Screening
from modstore.ingest.sequences import genome_content, motifs_content, promoters_content
from modstore.ingest.sources import as_file

_REFERENCE_READERS = {
    "names": names_content,
    "orthologs": orthologs_content,
    "network": network_content,
    "ontology": ontology_content,
    "annotations": annotations_content,
    "maps": maps_content,
    "promoters": promoters_content,
    "motifs": motifs_content,
}
_UPSTREAM = 1000


def reference_input(
    kind: str,
    source: object,
    name: str | None = None,
    *,
    worksheet: str | None = None,
    decimal: str | None = None,
    gff: str | os.PathLike[str] | None = None,
    upstream: int | None = None,
) -> Input:
    if gff is not None or upstream is not None:
        return _genome_input(kind, as_file(source), name, gff, upstream)
    if kind not in _REFERENCE_READERS:
        raise unknown("kind of input", kind, ["expression", *_REFERENCE_READERS])
    file = as_file(source, worksheet, decimal)
    if kind == "maps" and file.path.is_dir():
        file = MapFolder(file.path)
    read = partial(_REFERENCE_READERS[kind], file)
    return Input(kind, input_name(file, name, kind), file, read, file_options(file))


def _genome_input(
    kind: str,
    file: InputFile,
    name: str | None,
    gff: str | os.PathLike[str] | None,
    upstream: int | None,
) -> Input:
    if kind != "promoters" or gff is None:
        raise UsageError("--gff and --upstream go with a genome that is given as promoters.")
    upstream = _UPSTREAM if upstream is None else upstream
    if not 0 < upstream <= MAX_PROMOTER:
        raise UsageError(f"--upstream must be from 1 to {MAX_PROMOTER:,}.")
    genome, genes = LargeFile(file.path), LargeFile(Path(gff))
    read = partial(genome_content, genome, genes, upstream)
    options = {"gff_sha256": genes.sha256, "upstream": upstream}
    return Input(kind, input_name(genome, name, kind), genome, read, options)


def expression_input(
    source: object,
    name: str | None = None,
    *,
    samples: object = None,
    time: str | None = None,
    condition: str | Sequence[str] = (),
    subject: str | None = None,
    batch: str | None = None,
    drop: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    scale: str | None = None,
    reference: str | None = None,
    worksheet: str | None = None,
    decimal: str | None = None,
) -> Input:
    file = as_file(source, worksheet, decimal)
    name = input_name(file, name, "expression")
    given = [condition] if isinstance(condition, str) else condition
    conditions = tuple(part.strip() for text in given for part in text.split(","))
    sheet = None if samples is None else as_file(samples)
    design = DesignOptions(sheet, time, conditions, subject, batch)
    screening = Screening(_sample_names(drop), _sample_names(keep))
    options = ExpressionOptions(design, scale, reference, screening)
    read = partial(expression_content, file, name, options)
    return Input("expression", name, file, read, options.record() | file_options(file))


def _sample_names(given: str | Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(sorted(set(map(str, given))))


def file_options(file: InputFile) -> dict[str, object]:
    given = {"worksheet": file.worksheet, "decimal": file.decimal}
    return {key: value for key, value in given.items() if value}


def input_name(file: InputFile, given: str | None, kind: str) -> str:
    """A Python object has no name of its own, so it takes its kind's."""
    default = file.default_name if file.is_on_disk else kind
    name = default if given is None else given.strip()
    if not name:
        raise UsageError(f"{file.label} needs a name that is not empty. Give one with --name.")
    return name
