"""Which organism each column of a table of orthologues is about, and what it holds."""

import re
from dataclasses import dataclass, field

from modstore.formats.tables.table import header_key

# As header keys, with the forms that biomaRt and nomenclature committees put in headings.
_ORGANISMS = {
    "human": "human|hsapiens|homosapiens|hgnc",
    "mouse": "mouse|mmusculus|musmusculus|mgi",
    "rat": "rat|norwayrat.*|rnorvegicus|rgd",
    "zebrafish": "zebrafish|drerio|zfin",
    "fly": "fly|fruitfly|dmelanogaster",
    "worm": "worm|celegans",
    "yeast": "yeast|scerevisiae",
}
_ROLES = {
    "symbol": "(associated|external)?genename|(gene)?symbol",
    "accessions": (
        "genestableid(version)?|ensembl(gene)?(id)?|entrez(gene)?(id)?"
        "|ncbigene(formerlyentrezgene)?id|(?<=hgnc)id|(?<=mgi)id"
    ),
    "confidence": "orthologyconfidence.*",
}


@dataclass
class Side:
    """One organism's columns."""

    name: str
    symbol: int | None = None
    accessions: list[int] = field(default_factory=list)
    confidence: int | None = None


def organism_in(heading: str) -> str:
    """The well-known organism that a heading names, if any."""
    words = [header_key(heading), *re.split(r"[\W_]+", heading.casefold())]
    return next(filter(None, map(_organism, words)), "")


def _organism(word: str) -> str:
    return next((name for name, forms in _ORGANISMS.items() if re.fullmatch(forms, word)), "")


def sides_of(header: list[str]) -> list[Side]:
    """The organisms that have columns of genes. BioMart's own has no name."""
    sides: dict[str, Side] = {}
    for index, key in enumerate(map(header_key, header)):
        for role, pattern in _ROLES.items():
            if found := re.fullmatch(f"(.*?)(homolog|ortholog)?(?:{pattern})", key):
                name = _organism(found[1]) or found[1] or ("column 2" if found[2] else "column 1")
                side = sides.setdefault(name, Side(name))
                if role == "accessions":
                    side.accessions.append(index)
                elif getattr(side, role) is None:
                    setattr(side, role, index)
    return [side for side in sides.values() if side.accessions or side.symbol is not None]
