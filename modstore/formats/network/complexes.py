"""OmniPath's dimers of AP-1 and NF-kB, as the two regulators that decoupleR makes of them."""

import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.tables.reference_rows import matches
from modstore.notices import count, inform

_MEMBERS = {"AP1": "JUN[BD]?|FOS(B|L[12])?", "NFKB": "REL[AB]?|NFKB[12]"}


def collapsed(symbols: pa.Array, ids: pa.Array) -> pa.Array:
    """Dimers of one family share their targets, and would fill a ranking with one finding."""
    is_complex = matches(ids, "^COMPLEX") | matches(symbols, "_")
    for family, members in _MEMBERS.items():
        is_dimer = is_complex & matches(symbols, rf"(?i)(^|_)({members})(_|$)")
        if is_dimer.any():
            n_dimers = len(symbols.filter(is_dimer).unique())
            inform(f"Read {count(n_dimers, 'dimer')} as the regulator {family}.")
            symbols = pc.if_else(is_dimer, pa.scalar(family, symbols.type), symbols)
    return symbols
