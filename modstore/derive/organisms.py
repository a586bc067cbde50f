"""Sorts tables of names by organism. Few tables say whose they are, so their names must tell."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from modstore.db.catalog import Row

# With fewer names of a kind, two tables of one organism may well share none.
_ENOUGH = 100
# Of the smaller table's names. Human and yeast share less, and human and mouse more if case is
# ignored. A higher value would part an old array from its organism's current symbols.
_KINDRED = 0.2
_ENSEMBL_PREFIXES = {"ENSMUSG": "mouse", "ENSRNOG": "rat", "ENSDARG": "zebrafish"}


@dataclass
class Organism:
    """Sources of names (rows of `names/sources`), and what they call the genes."""

    sources: list[Row]
    symbols: set[str] = field(default_factory=set)
    entrez: set[str] = field(default_factory=set)
    ensembl: set[str] = field(default_factory=set)
    has_loci: bool = False
    is_human: bool = False

    @classmethod
    def of(cls, source: Row, vocabulary: Row) -> "Organism":
        names = (set(vocabulary[kind]) for kind in ("symbols", "entrez", "ensembl"))
        symbols, entrez, ensembl = names
        is_human = source["side"] == "human" or vocabulary["is_human"]
        return cls([source], symbols, entrez, ensembl, vocabulary["has_loci"], is_human)

    def __or__(self, other: "Organism") -> "Organism":
        return Organism(
            self.sources + other.sources,
            self.symbols | other.symbols,
            self.entrez | other.entrez,
            self.ensembl | other.ensembl,
            self.has_loci or other.has_loci,
            self.is_human or other.is_human,
        )

    @property
    def sides(self) -> list[str]:
        return [source["side"] for source in self.sources if source["side"]]

    @property
    def name(self) -> str:
        """What it is commonly called, if the tables tell, or else the name of the first."""
        if self.is_human:
            return "human"
        first = self.sources[0]
        named = (side for side in self.sides if not side.startswith("column "))
        by_ids = _ENSEMBL_PREFIXES.get(min(self.ensembl, default="").rstrip("0123456789"))
        return next(named, by_ids or f"{first['name']} {first['side']}".strip())

    @cached_property
    def folded(self) -> set[str]:
        return set(map(str.upper, self.symbols))

    @cached_property
    def is_upper_case(self) -> bool:
        return len(self.symbols & self.folded) > len(self.symbols) / 2

    def is_namesake_of(self, other: "Organism") -> bool:
        """Whether equal symbols mean the same gene in both, as they do among vertebrates."""
        has_loci = self.has_loci or other.has_loci
        return not has_loci and _share(self.folded, other.folded) >= _KINDRED


def sort_by_organism(tables: list[Organism]) -> list[Organism]:
    """Join the tables of each organism. Those whose ids the others take come first: human's."""
    found: list[Organism] = []
    for _, sides in groupby(tables, lambda table: table.sources[0]["input_id"]):
        free = set(range(len(found)))  # The sides of one table are different organisms.
        for table in sorted(sides, key=lambda side: -_best_match(side, found, free)[0]):
            _, place = _best_match(table, found, free)
            if place is None:
                found.append(table)
            else:
                found[place] |= table
                free.remove(place)
    return sorted(found, key=_precedence)


def _precedence(organism: Organism) -> tuple[bool, bool]:
    looks_human = organism.is_upper_case and bool(organism.sides) and not organism.has_loci
    return not organism.is_human, not looks_human


def _best_match(table: Organism, found: list[Organism], free: set[int]) -> tuple[int, int | None]:
    """How many names it shares with the organism that it belongs to, and that one's place."""
    shared = {
        place: _n_shared(table, found[place])
        for place in sorted(free)
        if not _differ(table, found[place])
    }
    if table.sides:
        shared = {place: n for place, n in shared.items() if n}
    best = max(shared, key=shared.__getitem__, default=None)
    return (0, None) if best is None else (shared[best], best)


def _n_shared(one: Organism, other: Organism) -> int:
    kinds = _comparable(one, other), (one.entrez, other.entrez), (one.ensembl, other.ensembl)
    return sum(len(own & others) for own, others in kinds)


def _comparable(one: Organism, other: Organism) -> tuple[set[str], set[str]]:
    """In yeast and Arabidopsis, case tells a gene from its protein or mutant, and no more."""
    if one.has_loci or other.has_loci:
        return one.folded, other.folded
    return one.symbols, other.symbols


def _differ(one: Organism, other: Organism) -> bool:
    for own, others in ((one.ensembl, other.ensembl), (one.entrez, other.entrez)):
        if min(len(own), len(others)) >= _ENOUGH:
            return _share(own, others) < _KINDRED
    own, others = _comparable(one, other)
    if not own or not others:
        return False
    if len(one.folded & other.folded) > 2 * len(own & others):
        return True
    differs_in_case = one.is_upper_case != other.is_upper_case
    is_telling = differs_in_case and not (one.has_loci or other.has_loci)
    is_telling |= min(len(own), len(others)) >= _ENOUGH
    return is_telling and _share(own, others) < _KINDRED


def _share(own: set[str], others: set[str]) -> float:
    return len(own & others) / max(min(len(own), len(others)), 1)
