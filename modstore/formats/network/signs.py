"""Whether an edge activates (1), represses (-1), or the file does not say (0)."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from modstore.formats.tables.reference_rows import is_filled, matches, mostly
from modstore.formats.tables.table import Table, find_column, header_key
from modstore.model import Floats, Mask
from modstore.notices import examples, notify

Signs = NDArray[np.int8]

_SIGN = ("sign", "mor", "modeofregulation")
_PERHAPS_SIGN = ("mode", "effect", "regulation", "direction", "interaction", "type")
_ABOUT_EFFECTS = re.compile(
    r"effect|^(mode|direction|type|polarity)$|(action|regulation|relation(ship)?|edge)(type|mode)?$"
)
_NOT_ZERO = r"[0.,]*[1-9][\d.,]*(e[+-]?\d+)?"
_PLUS, _MINUS = rf"(?i)^(\+|\+?{_NOT_ZERO}|-+>)$", rf"(?i)^([-−]({_NOT_ZERO})?|-+\|)$"
_UP = "up|(activat|stimulat|induc|positiv|upregulat|increas|enhanc|transactivat)[a-z]*|promotes?"
_DOWN = "down|(repress|inhibit|negativ|downregulat|decreas|suppress|inactivat|silenc|reduc)[a-z]*"
_PHRASE = rf"(?i)^((transcriptional|direct|indirect)(ly)? )?({_UP}|{_DOWN})\b"
_NEITHER = (
    r"(?i)^(|-?0([.,]0+)?|\?|\+/?-|unknown|dual|both|ambiguous|#?n/?a|nan|none|null"
    r"|pd|regulat(es|ion)|bind(s|ing)|controls.expression.of)$"
)


def read_signs(cells: pa.Array) -> Signs:
    """A phrase that goes both ways, such as `activation/repression`, has no sign."""
    encoded = cells.dictionary_encode()
    spellings = encoded.dictionary
    words = _words(spellings)
    is_phrase = matches(words, _PHRASE)
    is_up = matches(spellings, _PLUS) | (is_phrase & matches(words, rf"(?i)\b({_UP})\b"))
    is_down = matches(spellings, _MINUS) | (is_phrase & matches(words, rf"(?i)\b({_DOWN})\b"))
    signs: Signs = (is_up.astype(np.int8) - is_down)[np.asarray(encoded.indices)]
    return signs


def _words(cells: pa.Array) -> pa.Array:
    """Less the means, which in SIGNOR's `up-regulates quantity by repression` is not the effect."""
    spaced = pc.replace_substring_regex(cells, r"[_-]", " ")
    return pc.replace_substring_regex(spaced, r"(?i) by .*", "")


def is_sign(cells: pa.Array) -> Mask:
    return matches(cells, f"{_NEITHER}|{_PLUS}|{_MINUS}") | matches(_words(cells), _PHRASE)


def is_sign_word(cells: pa.Array) -> Mask:
    return is_sign(cells) & matches(cells, r"^(\D{4,}|[-+?]|-+[>|]|(?i:up|pd))$")


def sign_column(header: list[str], rows: Table, ends: tuple[int, int]) -> int | None:
    """The column of signs, by its heading or by its words."""
    if (named := find_column(header, _SIGN)) is not None:
        return named
    for index, heading in enumerate(header):
        cells = rows[:: len(rows) // 1000 + 1].column(index)
        cells = cells.filter(is_filled(cells))
        is_likely = find_column([heading], _PERHAPS_SIGN) is not None
        if index not in ends and mostly((is_sign if is_likely else is_sign_word)(cells)):
            return index
    return None


def mention_unread_effects(header: list[str], rows: Table, used: set[int | None]) -> None:
    for index, heading in enumerate(header):
        cells = rows.column(index).unique()
        is_likely = _ABOUT_EFFECTS.search(header_key(heading)) and is_filled(cells).any()
        if index not in used and (is_likely or read_signs(cells)[is_sign_word(cells)].any()):
            notify(
                f"No signs are read from column {examples([heading])} of {rows.file.label}, which "
                f"holds {examples(list(filter(None, cells[:5].to_pylist())))}. If these are "
                "effects, write them as 1, -1 or 0, and name the column `sign`."
            )


def signs_of_weights(weights: Floats) -> Signs:
    """Where nothing represses, a positive weight says nothing about direction."""
    return (np.sign(weights) * (weights < 0).any()).astype(np.int8)
