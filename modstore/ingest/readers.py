"""Which function reads which kind of input."""

import os
from pathlib import Path

from modstore.errors import UsageError, unknown
from modstore.formats.files import InputFile
from modstore.ingest.expression import expression_content
from modstore.ingest.inputs import Content, Input
from modstore.ingest.references import (
    annotations_content,
    names_content,
    network_content,
    ontology_content,
)

_REFERENCE_READERS = {
    "names": names_content,
    "network": network_content,
    "ontology": ontology_content,
    "annotations": annotations_content,
}


def describe_input(kind: str, source: str | os.PathLike[str], name: str | None = None) -> Input:
    if kind != "expression" and kind not in _REFERENCE_READERS:
        raise unknown("kind of input", kind, ["expression", *_REFERENCE_READERS])
    file = InputFile(Path(source))
    name = file.default_name if name is None else name.strip()
    if not name:
        raise UsageError(f"{source} needs a name that is not empty. Give one with --name.")
    return Input(kind, name, file)


def read_input(item: Input) -> Content:
    if item.kind == "expression":
        return expression_content(item.file, item.name)
    return _REFERENCE_READERS[item.kind](item.file)
