"""Whether an edge activates (1), represses (-1), or the file does not say (0)."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from modstore.formats.tables.reference_rows import matches
from modstore.model import Floats, Mask

Signs = NDArray[np.int8]

_NOT_ZERO = r"[0.,]*[1-9][\d.,]*(e[+-]?\d+)?"
_ACTIVATES = rf"(?i)^(\+|\+?{_NOT_ZERO}|up|(activat|stimulat|induc|positiv|up.?regulat)[a-z]*)$"
_REPRESSES = rf"(?i)^([-−]({_NOT_ZERO})?|down|(repress|inhibit|negativ|down.?regulat)[a-z]*)$"
_NEITHER = r"(?i)^(|-?0([.,]0+)?|\?|\+/?-|unknown|dual|both|ambiguous|#?n/?a|nan|none|null)$"


def read_signs(cells: pa.Array) -> Signs:
    return matches(cells, _ACTIVATES).astype(np.int8) - matches(cells, _REPRESSES)


def is_sign(cells: pa.Array) -> Mask:
    return matches(cells, _NEITHER) | (read_signs(cells) != 0)


def is_sign_word(cells: pa.Array) -> Mask:
    return is_sign(cells) & matches(cells, r"^(\D{4,}|[-+?]|(?i:up))$")


def signs_of_weights(weights: Floats) -> Signs:
    """Where nothing represses, a positive weight says nothing about direction."""
    return (np.sign(weights) * (weights < 0).any()).astype(np.int8)
