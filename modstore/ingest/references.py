"""Names, networks, ontologies and annotations as rows to store."""

import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.annotations import read_annotations
from modstore.formats.files import InputFile
from modstore.formats.names import read_names
from modstore.formats.network import read_network
from modstore.formats.obo import read_obo
from modstore.ingest.inputs import Content
from modstore.notices import count

# TFRank's kernel has a value for each pair of regulators: 512 MB at this limit.
MAX_REGULATORS = 8_000


def names_content(file: InputFile) -> Content:
    records = read_names(file)
    return Content({"name_records": records}, f"names of {count(len(records), 'gene')}")


def network_content(file: InputFile) -> Content:
    edges = read_network(file)
    n_regulators = _n_distinct(edges["regulator"])
    if n_regulators > MAX_REGULATORS:
        raise file.error(
            f"the network has {n_regulators:,} regulators, and the limit is {MAX_REGULATORS:,}",
            "Check that regulators come first and targets second.",
        )
    description = (
        f"{count(len(edges), 'edge')} from {count(n_regulators, 'regulator')} "
        f"to {count(_n_distinct(edges['target']), 'target')}"
    )
    return Content({"given_edges": edges}, description)


def ontology_content(file: InputFile) -> Content:
    ontology = read_obo(file)
    n_obsolete = pc.sum(ontology.terms["is_obsolete"]).as_py()
    description = f"{count(len(ontology.terms), 'term')}, {n_obsolete:,} of them obsolete"
    return Content({"given_terms": ontology.terms}, description, ontology.release)


def annotations_content(file: InputFile) -> Content:
    found = read_annotations(file)
    n_genes = _n_distinct(found.pairs["gene"])
    description = f"{count(len(found.pairs), 'annotation')} of {count(n_genes, 'gene')}"
    if found.n_negated:
        description += f", leaving out {found.n_negated:,} marked NOT or ND"
    optional = {"name_records": found.names, "given_terms": found.terms}
    tables = {"given_annotations": found.pairs} | {
        k: v for k, v in optional.items() if v is not None
    }
    return Content(tables, description, found.release)


def _n_distinct(column: pa.ChunkedArray) -> int:
    return int(pc.count_distinct(column).as_py())
