"""Pathway maps in KGML or GPML: a file, or a folder of them."""

import hashlib
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from modstore.formats.annotations.pathway import MapError, Pathway
from modstore.formats.files import InputFile

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

MAX_MAP_BYTES = 20 << 20
MAX_MAP_PARTS = 200_000  # Its shapes, lines, and the genes of each box.
_EXTENSIONS = (".xml", ".kgml", ".gpml")
_REMEDY = "Give a KGML file from KEGG or a GPML file from WikiPathways, as it was published."


@dataclass(frozen=True)
class MapFolder(InputFile):
    """The maps directly in a folder, as one input."""

    @property
    def default_name(self) -> str:
        return self.path.resolve().name

    @cached_property
    def files(self) -> list[InputFile]:
        if not (paths := map_paths(self.path)):
            raise self.error("the folder has no file that ends in .xml, .kgml or .gpml", _REMEDY)
        return [InputFile(path) for path in paths]

    @cached_property
    def sha256(self) -> str:
        named = [(file.path.name, file.sha256) for file in self.files]
        return hashlib.sha256(repr(named).encode()).hexdigest()


def map_paths(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.glob("[!.]*"))
        if path.is_file() and InputFile(path).extension in _EXTENSIONS
    ]


def read_map(file: InputFile) -> Pathway:
    from modstore.formats.annotations.gpml import read_gpml
    from modstore.formats.annotations.kgml import read_kgml

    root = _parse(file)
    reader = {"pathway": read_kgml, "Pathway": read_gpml}.get(root.tag.rpartition("}")[2])
    if reader is None:
        raise file.error("this XML is neither KGML nor GPML", _REMEDY, root.sourceline)
    try:
        pathway = reader(root, file.default_name)
    except MapError as error:
        raise file.error(str(error), _REMEDY, error.line) from None
    if len(pathway.lines) + sum(1 + len(shape.genes) for shape in pathway.shapes) > MAX_MAP_PARTS:
        raise file.error(
            f"the map has more than {MAX_MAP_PARTS:,} shapes, lines and genes", _REMEDY
        )
    return pathway


def _parse(file: InputFile) -> "Element":
    """A DOCTYPE's address is never opened. libxml2 bounds the depth, and how far entities grow."""
    from lxml import etree

    if len(file.content) > MAX_MAP_BYTES:
        problem = f"the map is larger than the limit of {MAX_MAP_BYTES >> 20} MiB"
        raise file.error(problem, "Give each map as a file of its own.")
    if not file.is_text:
        raise file.error("this is not XML", f"If it is an archive, unpack it. {_REMEDY}")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, load_dtd=False, no_network=True
    )
    try:
        root = etree.fromstring(file.text.strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise file.error(f"this is not valid XML ({error.msg})", _REMEDY, error.lineno) from None
    declared = root.getroottree().docinfo.internalDTD
    if declared is not None and declared.entities():
        raise file.error("the XML declares entities, which no map needs", _REMEDY, 1)
    # A copy has no DOCTYPE, whose default values would be repeated in every element.
    return copy(root)
