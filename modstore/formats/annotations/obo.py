"""Ontologies in OBO 1.2 and 1.4: only the tags that enrichment needs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.tables.reference_rows import TRUNCATED, is_filled
from modstore.model import Indices, Mask

_COMMENT = r"\s+!.*|\s+\{[^{}]*=[^{}]*\}\s*$"
_PART_OF = r"\s*(?:part_of|BFO:0000050)\s"
_LISTS = ("parents", "alt_ids", "replaced_by")

TERM_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("term", "name", "namespace")]
    + [("is_obsolete", pa.bool_())]
    + [(name, pa.list_(pa.string())) for name in _LISTS]
)

Values = tuple[Indices, pa.Array]  # The term that each belongs to, and the values.


@dataclass(frozen=True)
class Ontology:
    terms: pa.Table
    release: str | None


class _Stanzas:
    """The lines of all [Term] stanzas, to be read one tag at a time."""

    def __init__(self, text: str) -> None:
        lines = pc.ascii_ltrim_whitespace(pc.split_pattern(pa.array([text]), "\n").flatten())
        opens, is_term = (np.asarray(pc.starts_with(lines, start)) for start in ("[", "[Term]"))
        is_inside = np.append(False, is_term[opens])[np.cumsum(opens)]
        self.first_lines = np.flatnonzero(is_term) + 1
        self._lines, self._is_inside, self._owners = lines, is_inside, np.cumsum(is_term) - 1

    def __len__(self) -> int:
        return len(self.first_lines)

    def rest(self, tag: str) -> Values:
        places = np.flatnonzero(
            np.asarray(pc.starts_with(self._lines, f"{tag}:")) & self._is_inside
        )
        return self._owners[places], pc.utf8_replace_slice(
            self._lines.take(places), 0, len(tag) + 1, ""
        )

    def words(self, tag: str, after: str = "") -> Values:
        """The first word of each line with this tag, after some pattern that it must have."""
        owners, texts = self.rest(tag)
        found = pc.extract_regex(texts, rf"^{after}\s*(?P<word>\S+)")
        return owners[np.asarray(found.is_valid())], found.drop_null().field("word")

    def single(self, values: Values, default: str = "") -> pa.Array:
        """For each term, its last value."""
        owners, texts = values
        places = np.full(len(self), len(texts))
        places[owners] = np.arange(len(texts))
        return pa.concat_arrays([texts, pa.array([default])]).take(places)

    def lists(self, *parts: Values) -> pa.Array:
        owners = np.concatenate([owners for owners, _ in parts])
        order = np.argsort(owners, kind="stable")
        offsets = owners[order].searchsorted(np.arange(len(self) + 1))
        return pa.ListArray.from_arrays(
            offsets, pa.concat_arrays([x for _, x in parts]).take(order)
        )


def read_obo(file: InputFile) -> Ontology:
    header, stanzas = "\n" + file.text[:100_000].partition("\n[")[0], _Stanzas(file.text)
    if not len(stanzas):
        problem = "this is not an OBO ontology: it has no [Term]"
        raise file.error(problem, "Give a file such as go-basic.obo.", 1)
    namespace = _header_value(header, "default-namespace") or "ontology"
    columns = {
        "term": stanzas.single(stanzas.words("id")),
        "name": _names(stanzas.single(stanzas.rest("name"))),
        "namespace": stanzas.single(stanzas.words("namespace"), namespace),
        "is_obsolete": pc.equal(
            pc.utf8_lower(stanzas.single(stanzas.words("is_obsolete"))), "true"
        ),
        "parents": stanzas.lists(stanzas.words("is_a"), stanzas.words("relationship", _PART_OF)),
        "alt_ids": stanzas.lists(stanzas.words("alt_id")),
        "replaced_by": stanzas.lists(stanzas.words("replaced_by")),
    }
    _check_whole(file, columns, stanzas.first_lines)
    columns["name"] = pc.if_else(is_filled(columns["name"]), columns["name"], columns["term"])
    release = _header_value(header, "data-version") or _header_value(header, "date")
    return Ontology(pa.table(columns, TERM_SCHEMA), release)


def _names(texts: pa.Array) -> pa.Array:
    names = pc.utf8_trim_whitespace(pc.replace_substring_regex(texts, _COMMENT, ""))
    is_escaped = pc.match_substring(names, "\\")
    plain = [
        re.sub(r"\\(.)", lambda match: " " if match[1] in "ntW" else match[1], name)
        for name in names.filter(is_escaped).to_pylist()
    ]
    return pc.replace_with_mask(names, is_escaped, pa.array(plain, pa.string()))


def _check_whole(file: InputFile, columns: Mapping[str, pa.Array], lines: Indices) -> None:
    """A file that was cut off refers to terms that it never reaches."""
    terms, parents = columns["term"], columns["parents"].flatten()

    def refuse(is_bad: Mask, problem: str, remedy: str = TRUNCATED) -> None:
        for row in np.flatnonzero(is_bad)[:1]:
            raise file.error(problem.format(terms[row]), remedy, int(lines[row]))

    is_incomplete = ~is_filled(terms)
    is_incomplete[-1] |= not (columns["name"][-1].as_py() or columns["is_obsolete"][-1].as_py())
    refuse(is_incomplete, "the term lacks its id or name")
    is_repeat = np.asarray(pc.index_in(terms, terms)) != np.arange(len(terms))
    refuse(is_repeat, "{} is defined twice", "Merge the two stanzas.")
    defined, owners = (
        pa.concat_arrays([terms, columns["alt_ids"].flatten()]),
        columns["parents"].value_parent_indices(),
    )
    for place in np.flatnonzero(~np.asarray(pc.is_in(parents, defined))):
        row, parent = owners[place].as_py(), parents[place].as_py()
        if parent.partition(":")[0] == terms[row].as_py().partition(":")[0]:
            problem = f"{terms[row]} has a parent {parent} that is not defined"
            raise file.error(problem, TRUNCATED, int(lines[row]))


def _header_value(header: str, tag: str) -> str | None:
    match = re.search(rf"\n{tag}:([^\n]*)", header)
    return match[1].strip() if match else None


def plain_terms(titles: Mapping[str, str], namespace: str = "gene_set") -> pa.Table:
    """Terms that belong to no ontology, from their ids and names."""
    same: dict[str, object] = {"namespace": namespace, "is_obsolete": False} | dict.fromkeys(
        _LISTS, ()
    )
    columns = {name: [value] * len(titles) for name, value in same.items()}
    return pa.table({"term": list(titles), "name": list(titles.values())} | columns, TERM_SCHEMA)
