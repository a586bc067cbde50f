"""Ontologies in OBO 1.2 and 1.4: only the tags that enrichment needs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import pyarrow as pa

from modstore.errors import InputError
from modstore.formats.files import InputFile

_TAGS = "id|name|namespace|is_a|relationship|alt_id|replaced_by|is_obsolete"
# Starting at a literal newline lets the search skip definitions and synonyms quickly.
_LINE = re.compile(rf"\n[ \t]*(?:\[(\w+)\]|({_TAGS}):[ \t]*([^\n]*))")
_COMMENT = re.compile(r"\s+!.*|\s+\{[^{}]*=[^{}]*\}\s*$")
_PART_OF = ("part_of", "BFO:0000050")
_AGAIN = "The file looks truncated: copy or download it again."

TERM_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("term", "name", "namespace")]
    + [("is_obsolete", pa.bool_())]
    + [(name, pa.list_(pa.string())) for name in ("parents", "alt_ids", "replaced_by")]
)


@dataclass(frozen=True)
class Ontology:
    terms: pa.Table
    release: str | None


@dataclass(slots=True)
class _Term:
    offset: int
    namespace: str
    term: str = ""
    name: str = ""
    is_obsolete: bool = False
    parents: list[str] = field(default_factory=list)
    alt_ids: list[str] = field(default_factory=list)
    replaced_by: list[str] = field(default_factory=list)

    def set(self, tag: str, value: str) -> None:
        if tag == "name":
            self.name = _unescape(_COMMENT.sub("", value).strip())
            return
        first, second, *_ = [*value.split(None, 2), "", ""]
        if tag == "is_a":
            self.parents.append(first)
        elif tag == "relationship" and first in _PART_OF:
            self.parents.append(second)
        elif tag == "id":
            self.term = first
        elif tag == "namespace":
            self.namespace = first
        elif tag == "alt_id":
            self.alt_ids.append(first)
        elif tag == "replaced_by":
            self.replaced_by.append(first)
        elif tag == "is_obsolete":
            self.is_obsolete = first.lower() == "true"


def read_obo(file: InputFile) -> Ontology:
    text = "\n" + file.text
    header = text.partition("\n[")[0]
    terms = _read_terms(text, _header_value(header, "default-namespace") or "ontology")
    if not terms:
        problem = "this is not an OBO ontology: it has no [Term]"
        raise file.error(problem, "Give a file such as go-basic.obo.", 1)
    _check_whole(file, text, terms)
    release = _header_value(header, "data-version") or _header_value(header, "date")
    return Ontology(_as_table(terms), release)


def _read_terms(text: str, namespace: str) -> list[_Term]:
    terms, current = [], None
    for match in _LINE.finditer(text):
        stanza, tag, value = match.groups()
        if stanza == "Term":
            current = _Term(match.start(), namespace)
            terms.append(current)
        elif stanza:
            current = None
        elif current:
            current.set(tag, value)
    return terms


def _check_whole(file: InputFile, text: str, terms: list[_Term]) -> None:
    """A file that was cut off refers to terms that it never reaches."""

    def refuse(term: _Term, problem: str, remedy: str) -> InputError:
        return file.error(problem, remedy, text.count("\n", 0, term.offset + 1))

    defined: set[str] = set()
    for term in terms:
        if not term.term or not (term.name or term.is_obsolete or term is not terms[-1]):
            raise refuse(term, "the term lacks its id or name", _AGAIN)
        if term.term in defined:
            raise refuse(term, f"{term.term} is defined twice", "Merge the two stanzas.")
        defined.add(term.term)
        term.name = term.name or term.term
    defined.update(alt_id for term in terms for alt_id in term.alt_ids)
    for term in terms:
        for parent in term.parents:
            if parent not in defined and parent.partition(":")[0] == term.term.partition(":")[0]:
                raise refuse(term, f"{term.term} has a parent {parent} that is not defined", _AGAIN)


def _header_value(header: str, tag: str) -> str | None:
    match = re.search(rf"\n{tag}:([^\n]*)", header)
    return match[1].strip() if match else None


def _unescape(value: str) -> str:
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "ntW" else match[1], value)


def plain_terms(titles: Mapping[str, str]) -> pa.Table:
    """Terms that belong to no ontology, from their ids and names."""
    terms = [_Term(0, "gene_set", term, title) for term, title in titles.items()]
    return _as_table(terms)


def _as_table(terms: list[_Term]) -> pa.Table:
    columns = {name: [getattr(term, name) for term in terms] for name in TERM_SCHEMA.names}
    return pa.table(columns, TERM_SCHEMA)
