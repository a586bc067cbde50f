"""What can be fetched, and for which organisms."""

import re
from typing import NamedTuple

from modstore.errors import unknown

SOURCES = ("go", "annotations", "collectri", "orthologs", "geo")
DEFAULT_TIMEOUT = 60.0


class Organism(NamedTuple):
    # GO's "-mod" files use the ids of the organism's own database, as expression data does.
    annotation_file: str
    species: str
    aliases: tuple[str, ...] = ()


ORGANISMS = {
    "arabidopsis": Organism("ARATH-mod", "Arabidopsis thaliana"),
    "candida": Organism("CANAL-mod", "Candida albicans"),
    "chicken": Organism("CHICK-uniprot", "Gallus gallus"),
    "cow": Organism("BOVIN-uniprot", "Bos taurus", ("cattle",)),
    "dictyostelium": Organism("DICDI-mod", "Dictyostelium discoideum"),
    "dog": Organism("CANLF-uniprot", "Canis lupus familiaris"),
    "ecoli": Organism("ECOLI-mod", "Escherichia coli"),
    "fly": Organism("DROME-mod", "Drosophila melanogaster", ("drosophila", "fruit fly")),
    "human": Organism("HUMAN-uniprot", "Homo sapiens"),
    "mouse": Organism("MOUSE-mod", "Mus musculus"),
    "pig": Organism("PIG-uniprot", "Sus scrofa"),
    "plasmodium": Organism("PLAF7-uniprot", "Plasmodium falciparum"),
    "pombe": Organism("SCHPO-mod", "Schizosaccharomyces pombe", ("fission yeast",)),
    "rat": Organism("RAT-mod", "Rattus norvegicus"),
    "tomato": Organism("SOLLC-uniprot", "Solanum lycopersicum"),
    "worm": Organism("CAEEL-mod", "Caenorhabditis elegans"),
    "xenopus-laevis": Organism("XENLA-mod", "Xenopus laevis"),
    "xenopus-tropicalis": Organism("XENTR-mod", "Xenopus tropicalis"),
    "yeast": Organism("YEAST-mod", "Saccharomyces cerevisiae", ("budding yeast",)),
    "zebrafish": Organism("DANRE-mod", "Danio rerio"),
}


def common_name(given: str) -> str | None:
    """Recognise `yeast`, `Saccharomyces cerevisiae` or `S. cerevisiae`."""
    for name, organism in ORGANISMS.items():
        genus, epithet = organism.species.split(maxsplit=1)
        spellings = (name, organism.species, genus[0] + epithet, *organism.aliases)
        if _letters(given) in map(_letters, spellings):
            return name
    return None


def annotation_file(given: str) -> str:
    """GO's name for an organism's file. That name itself serves for organisms not listed here."""
    if match := re.fullmatch(r"([A-Z0-9]{3,5})-(MOD|UNIPROT)", given.strip().upper()):
        return f"{match[1]}-{match[2].lower()}"
    if name := common_name(given):
        return ORGANISMS[name].annotation_file
    raise unknown("organism", given, ORGANISMS)


def _letters(name: str) -> str:
    return re.sub(r"[\s._-]", "", name.lower())
