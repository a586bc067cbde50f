"""From a request to add a file to an `Input`, which knows how to read it."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from modstore.errors import UsageError, unknown
from modstore.formats.expression import DesignOptions
from modstore.formats.files import InputFile
from modstore.ingest.expression import ExpressionOptions, expression_content
from modstore.ingest.inputs import Input
from modstore.ingest.references import (
    annotations_content,
    names_content,
    network_content,
    ontology_content,
)

Source = str | os.PathLike[str]

_REFERENCE_READERS = {
    "names": names_content,
    "network": network_content,
    "ontology": ontology_content,
    "annotations": annotations_content,
}


def reference_input(kind: str, source: Source, name: str | None = None) -> Input:
    if kind not in _REFERENCE_READERS:
        raise unknown("kind of input", kind, ["expression", *_REFERENCE_READERS])
    file = InputFile(Path(source))
    return Input(kind, _name(file, name), file, partial(_REFERENCE_READERS[kind], file))


def expression_input(
    source: Source,
    name: str | None = None,
    *,
    samples: Source | None = None,
    time: str | None = None,
    condition: str | Sequence[str] = (),
    scale: str | None = None,
    reference: str | None = None,
) -> Input:
    file = InputFile(Path(source))
    name = _name(file, name)
    given = [condition] if isinstance(condition, str) else condition
    conditions = tuple(part.strip() for text in given for part in text.split(","))
    if samples is None and (time or conditions):
        raise UsageError("--time and --condition name columns of a sample sheet: give --samples.")
    sheet = None if samples is None else InputFile(Path(samples))
    options = ExpressionOptions(DesignOptions(sheet, time, conditions), scale, reference)
    read = partial(expression_content, file, name, options)
    return Input("expression", name, file, read, options.record())


def _name(file: InputFile, given: str | None) -> str:
    name = file.default_name if given is None else given.strip()
    if not name:
        raise UsageError(f"{file.label} needs a name that is not empty. Give one with --name.")
    return name
