"""The keys of modstore.toml, and checking a file against them.

The schemas are for pydantic's core, since its model classes would slow every idle `sync`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import CoreSchema, ErrorDetails, SchemaValidator, ValidationError
from pydantic_core import core_schema as schemas

from modstore.errors import ModstoreError, UsageError, unknown
from modstore.formats.files import InputFile


@dataclass(frozen=True)
class Shape:
    """What a value must be, in words for a message and as a schema."""

    words: str
    schema: CoreSchema


def _section(shapes: Mapping[str, Shape], required: str | None = None) -> CoreSchema:
    fields = {
        key: schemas.typed_dict_field(shape.schema, required=key == required)
        for key, shape in shapes.items()
    }
    return schemas.typed_dict_schema(fields, extra_behavior="forbid")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


_TEXT = Shape("text in quotes", schemas.str_schema(pattern=r"^[^\x00]+$"))
_TEXTS = Shape(
    "a list of texts in quotes",
    schemas.no_info_before_validator_function(_listed, schemas.list_schema(_TEXT.schema)),
)
_FLAG = Shape("true or false", schemas.bool_schema())
_WHOLE = Shape("a whole number, 0 or more", schemas.int_schema(ge=0, le=2**63 - 1))
_NUMBER = Shape("a number, 0 or more", schemas.float_schema(ge=0, lt=2.0**63, allow_inf_nan=False))

REFERENCE_KINDS = {
    **{"names": "names", "orthologs": "orthologs", "networks": "network"},
    **{"ontology": "ontology", "annotations": "annotations", "maps": "maps"},
    **{"promoters": "promoters", "motifs": "motifs"},
}
READING = {
    **{"time": _TEXT, "condition": _TEXTS, "scale": _TEXT, "reference": _TEXT},
    **{"subject": _TEXT, "batch": _TEXT, "drop": _TEXTS, "keep": _TEXTS},
    **{"worksheet": _TEXT, "decimal": _TEXT},
}
MINING = {
    **{"miners": _TEXTS, "published": _FLAG, "all": _FLAG, "decoys": _FLAG},
    **{"seed": _WHOLE, "bootstrap": _WHOLE, "params": Shape("a table", schemas.dict_schema())},
}
_REFERENCES = dict.fromkeys(REFERENCE_KINDS, _TEXTS)
_DATASET = {"path": _TEXT, "name": _TEXT, "samples": _TEXT, "genes": _TEXT} | READING | MINING
_TOP = {
    **{"store": _TEXT, "reports": _TEXT, "formats": _TEXTS, "max_modules": _WHOLE},
    **{"full": _FLAG, "even_spacing": _FLAG, "templates": _TEXT},
    **{"schedule": _TEXT, "settle": _NUMBER},
    "references": Shape("a table", _section(_REFERENCES)),
    "datasets": Shape(
        "sections headed [[datasets]]", schemas.list_schema(_section(_DATASET, required="path"))
    ),
}


def checked(file: InputFile, given: dict[str, Any]) -> dict[str, Any]:
    """The same values, with a list for a lone text where a list is wanted."""
    try:
        return SchemaValidator(_section(_TOP)).validate_python(given, strict=True)
    except ValidationError as error:
        # A misspelled key explains a missing one.
        first = min(error.errors(), key=lambda each: each["type"] == "missing")
        raise _explained(file, given, first) from None


def _explained(file: InputFile, given: dict[str, Any], error: ErrorDetails) -> ModstoreError:
    if error["type"] == "missing":
        return file.error("a [[datasets]] section has no path", 'Add path = "inbox/*.tsv".')
    match error["loc"]:
        case ("references", str(key), *_):
            section, shapes, place = given["references"], _REFERENCES, " under [references]"
        case ("datasets", int(index), str(key), *_):
            section, shapes, place = given["datasets"][index], _DATASET, " under [[datasets]]"
        case _:
            key, section, shapes, place = str(error["loc"][0]), given, _TOP, ""
    if key in shapes:
        problem = f"{key}{place} cannot be {section[key]!r}"
        return file.error(problem, f"It must be {shapes[key].words}.")
    if key in _TOP:
        return file.error(f"{key} stands{place}", "Move it above the first section.")
    return UsageError(f"{file.label}{place}: {unknown('key', key, shapes)}")
