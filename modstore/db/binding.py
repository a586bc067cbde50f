"""Keeping a store's public macros to that store.

A view reads its own database, but a macro reads the caller's: `other.enrich()` would answer from
the current store. So each public macro first reads an empty view that only this version of this
store has. Anywhere else DuckDB fails to find that view, and prints its name, which is the remedy.
"""

import re
import secrets
from collections.abc import Sequence

from modstore.db.catalog import Catalog, step
from modstore.db.comments import comment_definitions

_REMEDY = "USE the store that this macro belongs to, and then call it"
_PUBLIC_MACRO = re.compile(r"(.*^CREATE OR REPLACE MACRO \w+\(.*?\) AS TABLE)(.*);\s*", re.M | re.S)
_MARK = """
CREATE VIEW {mark} AS SELECT NULL AS store_mark WHERE false;
COMMENT ON VIEW {mark} IS 'No rows. Its name tells this store from any other that is attached.';
COMMENT ON COLUMN {mark}.store_mark IS 'Never filled.';
"""
# A union keeps the macro's order and lets filters through, and its left side is looked up first.
_GUARDED = "{head} SELECT * EXCLUDE (store_mark) FROM (FROM {mark} UNION ALL BY NAME ({body}\n));"


def bind_macros(catalog: Catalog, definitions: Sequence[str]) -> None:
    """Give the store a new mark. Every write does, so that a changed copy differs too."""
    mark = f'_base."{_REMEDY} ({secrets.token_hex(8)})"'
    macros = [match for text in definitions if (match := _PUBLIC_MACRO.fullmatch(text))]
    earlier = catalog.rows("store_marks", prefix=_REMEDY)
    statements = [
        _MARK.format(mark=mark),
        *(_GUARDED.format(head=macro[1], mark=mark, body=macro[2]) for macro in macros),
        *(f"DROP VIEW _base.{row['identifier']};" for row in earlier),
    ]
    with step("Marking the store"):
        catalog.connection.execute("\n".join(statements))
    comment_definitions(catalog, [macro.string for macro in macros])
