"""Keeps gene names resolved, and reports how they matched."""

from modstore.dates import DATE_LIKE
from modstore.db.catalog import Catalog, Row
from modstore.errors import NoSharedGenesError
from modstore.notices import count, examples, notify

_DATES_SHOWN = 40
_ONE_ORGANISM = "Check that all files are for one organism; mouse and human symbols differ only so."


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
    if _keeping_case(catalog) != kept_case:  # They decide which name records may join.
        _record(catalog, "lexicon", [])
    _build_lexicon(catalog)
    catalog.run("names/resolve_spellings")


def _keeping_case(catalog: Catalog) -> set[str]:
    return set(catalog.column("SELECT name FROM _base.spellings WHERE keeps_case"))


def _build_lexicon(catalog: Catalog) -> None:
    sources = [row["input_id"] for row in catalog.rows("names/sources")]
    if sources and set(sources) == _prepared(catalog, "lexicon"):
        return
    catalog.execute("DELETE FROM _base.lexicon")
    catalog.execute("DELETE FROM _base.symbols")
    for input_id in sources:
        catalog.run("names/extend_lexicon", input_id=input_id)
    _record(catalog, "lexicon", sources)


def _prepared(catalog: Catalog, step: str) -> set[int]:
    return set(catalog.column("SELECT input_id FROM _base.prepared WHERE step = ?", step))


def _record(catalog: Catalog, step: str, input_ids: list[int]) -> None:
    catalog.execute("DELETE FROM _base.prepared WHERE step = ?", step)
    catalog.execute("INSERT INTO _base.prepared SELECT unnest(?), ?, ''", input_ids, step)


def describe_matches(catalog: Catalog, item: Row) -> str:
    """Say how the gene names of an input (a row of `_base.inputs`) matched."""
    counts = catalog.row("names/match_counts", input_id=item["input_id"])
    _notify_of_dates(catalog, item)
    _notify_of_case(item, counts)
    _notify_of_case_in_others(catalog, item)
    if not counts["n_names"]:
        return ""
    parts = [f"{counts[f'by_{way}']:,} by {way}" for way in ("id", "symbol", "alias")]
    parts = [part for part in parts if not part.startswith("0 ")]
    if not parts:
        parts = ["no table of names knows them, so they join as spelled"]
    else:
        parts += [
            f"{counts[problem]:,} {problem} ({examples(counts[f'{problem}_examples'])})"
            for problem in ("ambiguous", "unknown")
            if counts[problem]
        ]
    if item["kind"] != "expression" and catalog.column("SELECT 1 FROM _base.datasets LIMIT 1"):
        parts.append(f"{counts['measured']:,} are in a data set")
    return f"{count(counts['n_names'], 'gene name')}: {', '.join(parts)}"


def _notify_of_dates(catalog: Catalog, item: Row) -> None:
    found = catalog.rows("names/dates", input_id=item["input_id"], pattern=DATE_LIKE)
    if dates := [row["name"] for row in found]:
        notify(
            f"A spreadsheet seems to have turned {count(len(dates), 'gene name')} in "
            f"{item['name']} into dates: {examples(dates, _DATES_SHOWN)}. They are kept as "
            "spelled, since 1-Mar could be MARCH1 or MARC1. Restore them from the original."
        )


def _notify_of_case(item: Row, counts: Row) -> None:
    known = counts["by_id"] + counts["by_symbol"] + counts["by_alias"]
    if counts["folded"] > (known or counts["measured"]) / 2:
        notify(
            f"Most names in {item['name']} match only when case is ignored ({counts['folded']:,}, "
            f"such as {examples(counts['folded_examples'])}). {_ONE_ORGANISM}"
        )


def _notify_of_case_in_others(catalog: Catalog, item: Row) -> None:
    """A new input changes how earlier ones match, and the order must not decide what is said."""
    for other in catalog.rows("names/affected_inputs", input_id=item["input_id"]):
        _notify_of_case(other, catalog.row("names/match_counts", input_id=other["input_id"]))
    for other in catalog.rows("names/folded_symbols", input_id=item["input_id"]):
        notify(
            f"Most symbols that {item['name']} shares with {other['name']} match only when case "
            f"is ignored (such as {examples(other['examples'])}). {_ONE_ORGANISM}"
        )


def require_shared_genes(catalog: Catalog, dataset: Row) -> None:
    """Refuse to annotate a data set with a reference that joins none of its genes."""
    for reference in catalog.rows("prepare/wanted"):
        found = catalog.row(
            "names/shared_genes", dataset_id=dataset["input_id"], reference_id=reference["input_id"]
        )
        if found["shared"]:
            continue
        label = f"{reference['kind']} {reference['name']}"
        if not found["reference_examples"]:
            raise NoSharedGenesError(
                reference["kind"],
                reference["name"],
                f"None of the terms in {label} can be used: they are in no ontology in the store, "
                "or their evidence is excluded. Add the ontology, such as go-basic.obo.",
            )
        raise NoSharedGenesError(
            reference["kind"],
            reference["name"],
            f"Data set {dataset['name']} (genes such as {examples(found['dataset_examples'])}) "
            f"shares no gene with {label} (such as {examples(found['reference_examples'])}). "
            "Add a table of names that links them, or use a reference for this organism; "
            f"`modstore remove {label}` takes one out of the store.",
        )
