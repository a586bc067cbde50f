"""Builds the lexicon: every name that the tables of names and of orthologues know."""

from modstore.db.catalog import Catalog, Row
from modstore.derive.organisms import Organism, sort_by_organism
from modstore.loci import LOCUS


def build_lexicon(catalog: Catalog, sources: list[Row]) -> None:
    """`sources` are the rows of `names/sources`."""
    catalog.run("names/clear_lexicon")
    tables = [
        Organism.of(source, catalog.row("names/vocabulary", **source, locus=LOCUS))
        for source in sources
    ]
    organisms = dict(enumerate(sort_by_organism(tables), start=1))
    for number, organism in organisms.items():
        for source in organism.sources:
            catalog.run("names/extend_lexicon", **source, organism=number)
        catalog.run(
            "names/link_organism",
            organism=number,
            name=organism.name,
            has_loci=organism.has_loci,
            namesakes=[n for n in range(1, number) if organism.is_namesake_of(organisms[n])],
        )
    catalog.run("names/finish_lexicon")
