"""Keeps gene names resolved."""

from modstore.db.catalog import Catalog
from modstore.derive.lexicon import build_lexicon


def resolve_names(catalog: Catalog) -> None:
    """Bring the resolved names up to date. They depend on the inputs, not on their order."""
    spelled, kept_case = _prepared(catalog, "spellings"), _keeping_case(catalog)
    with_names = catalog.column(
        "SELECT input_id FROM _base.inputs WHERE kind = 'expression' OR is_current"
    )
    if not spelled <= set(with_names):  # An input has gone, and its spellings go with it.
        catalog.execute("DELETE FROM _base.spellings")
        spelled = set()
    elif set(with_names) == spelled:
        return
    for input_id in set(with_names) - spelled:
        catalog.run("names/add_spellings", input_id=input_id)
    _record(catalog, "spellings", with_names)
    # Names that keep their case decide which name records may join.
    is_rebuilt = _update_lexicon(catalog, is_stale=_keeping_case(catalog) != kept_case)
    first_id = 0 if is_rebuilt or not spelled else min(set(with_names) - spelled)
    catalog.run("names/resolve_spellings", first_id=first_id, last_id=max(with_names, default=0))


def _keeping_case(catalog: Catalog) -> set[str]:
    return set(catalog.column("SELECT name FROM _base.spellings WHERE keeps_case"))


def _update_lexicon(catalog: Catalog, is_stale: bool) -> bool:
    """Build it again if its sources have changed, and say whether they had."""
    sources = catalog.rows("names/sources")
    input_ids = {source["input_id"] for source in sources}
    if not is_stale and input_ids == _prepared(catalog, "lexicon"):
        return False
    build_lexicon(catalog, sources)
    _record(catalog, "lexicon", sorted(input_ids))
    return True


def _prepared(catalog: Catalog, step: str) -> set[int]:
    return set(catalog.column("SELECT input_id FROM _base.prepared WHERE step = ?", step))


def _record(catalog: Catalog, step: str, input_ids: list[int]) -> None:
    catalog.execute("DELETE FROM _base.prepared WHERE step = ?", step)
    catalog.execute("INSERT INTO _base.prepared SELECT unnest(?), ?, ''", input_ids, step)
