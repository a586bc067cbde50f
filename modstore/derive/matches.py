"""Says how the gene names of an input matched."""

from modstore.db.catalog import Catalog, Row
from modstore.errors import NoSharedGenesError
from modstore.formats.tables.dates import DATE_LIKE
from modstore.notices import count, examples, notify

_DATES_SHOWN = 40
# Of the smaller side's genes. Unrelated organisms share fewer by chance, and a small panel of
# genes shares more with its own organism's references.
_FEW_SHARED = 0.05
_ONE_ORGANISM = (
    "Check that all files are for one organism; mouse and human symbols differ only so. "
    "To use two organisms together, add a table of orthologues."
)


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
    matches = f"{count(counts['n_names'], 'gene name')}: {', '.join(parts)}"
    reading = catalog.row("names/reading", input_id=item["input_id"])
    return "; ".join(filter(None, (matches, _organism(reading, counts), _numbers(reading))))


def _organism(reading: Row, counts: Row) -> str:
    name = reading["organism"]
    if reading["is_recased"]:
        return f"unlike {name} names in case, so matched by symbol and never by alias"
    if reading["has_orthologs"]:
        return f"read as {name} names, of which {counts['by_orthologue']:,} have an orthologue"
    if counts["by_namesake"]:
        joined = f"{counts['by_namesake']:,} join another organism's by symbol"
        return f"read as {name} names, of which {joined}"
    return f"read as {name} names" if reading["n_organisms"] > 1 else ""


def _numbers(reading: Row) -> str:
    if reading["platform_name"]:
        return f"its numbers are read as the ids of {reading['platform_name']}"
    if reading["platform"] < 0 and reading["knows_numbers"]:
        return "its numbers are not Entrez ids: if they are probes, add their platform as names"
    return ""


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
    if counts["by_namesake"]:
        notify(
            f"The genes of {item['name']} are another organism's, and {counts['by_namesake']:,} "
            f"join those of other files only when case is ignored. {_ONE_ORGANISM}"
        )
    elif counts["folded"] > (known or counts["measured"]) / 2:
        notify(
            f"Most names in {item['name']} match only when case is ignored ({counts['folded']:,}, "
            f"such as {examples(counts['folded_examples'])}). {_ONE_ORGANISM}"
        )


def _notify_of_case_in_others(catalog: Catalog, item: Row) -> None:
    """A new input changes how earlier ones match, and the order must not decide what is said."""
    for other in catalog.rows("names/affected_inputs", input_id=item["input_id"]):
        _notify_of_case(other, catalog.row("names/match_counts", input_id=other["input_id"]))


def _notify_if_few(dataset: Row, label: str, found: Row) -> None:
    if found["shared"] < _FEW_SHARED * min(found["n_measured"], found["n_covered"]):
        notify(
            f"Only {found['shared']:,} of the {found['n_measured']:,} genes of {dataset['name']} "
            f"(such as {examples(found['dataset_examples'])}) are in {label} (such as "
            f"{examples(found['reference_examples'])}). That is too few for its results to mean "
            "anything. Add a table of names or of orthologues that links them."
        )


def require_shared_genes(catalog: Catalog, dataset: Row) -> None:
    """Refuse to annotate a data set with a reference that joins none of its genes."""
    for reference in catalog.rows("prepare/wanted"):
        found = catalog.row(
            "names/shared_genes", dataset_id=dataset["input_id"], reference_id=reference["input_id"]
        )
        label = f"{reference['kind']} {reference['name']}"
        if found["shared"]:
            _notify_if_few(dataset, label, found)
            continue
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
            "Add a table of names or of orthologues that links them, or use a reference for this "
            f"organism; `modstore remove {label}` takes one out of the store.",
        )
