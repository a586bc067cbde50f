"""Folding the terms that say the same of a module into the best of them."""

from collections import Counter
from collections.abc import Sequence

from modstore.db.catalog import Row

_MIN_JACCARD = 0.5
# A process says more about a response than an activity or a location does.
_LATER = ("molecular_function", "cellular_component")


def folded_terms(terms: Sequence[Row]) -> list[Row]:
    """Terms come best first. The groups take turns, so that a cap leaves the best of each."""
    kept: list[tuple[Row, set[str]]] = []
    turns = Counter[tuple[str, str]]()
    for term in terms:
        group, genes = (term["source"], term["namespace"]), set(term["genes"])
        for better, others in kept:
            if better["group"] == group and _are_alike(genes, others):
                better["folded"].append(term["name"])
                break
        else:
            turns[group] += 1
            turn = turns[group] * (2 if term["namespace"] in _LATER else 1)
            kept.append((term | {"group": group, "folded": [], "turn": turn}, genes))
    return sorted((term for term, _ in kept), key=lambda term: (term["turn"], term["log10_p"]))


def _are_alike(genes: set[str], others: set[str]) -> bool:
    shared = len(genes & others)
    return shared >= _MIN_JACCARD * (len(genes) + len(others) - shared)


def in_groups(terms: Sequence[Row]) -> list[Row]:
    return sorted(terms, key=lambda t: (t["namespace"] in _LATER, t["group"], t["log10_p"]))
