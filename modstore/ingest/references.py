"""Names, orthologues, networks, ontologies and annotations as rows to store."""

import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.annotations.obo import read_obo
from modstore.formats.annotations.reader import read_annotations
from modstore.formats.files import InputFile
from modstore.formats.names.orthologs import read_orthologs
from modstore.formats.names.reader import read_names
from modstore.formats.network.reader import read_network
from modstore.formats.tables.reference_rows import Remarks
from modstore.ingest.inputs import Content
from modstore.notices import count, once_successful

# TFRank's kernel has a value for each pair of regulators: 512 MB at this limit.
MAX_REGULATORS = 8_000


@once_successful()
def names_content(file: InputFile) -> Content:
    records = read_names(file, remarks := Remarks())
    description = f"names of {count(len(set(records['id'].to_pylist()) - {''}), 'gene')}"
    return Content({"name_records": records}, with_omissions(description, remarks))


@once_successful()
def orthologs_content(file: InputFile) -> Content:
    found = read_orthologs(file, remarks := Remarks())
    description = f"{count(len(found.pairs), 'pair')} of orthologues"
    tables = {"given_orthologs": found.pairs, "name_records": found.names}
    return Content(tables, with_omissions(description, remarks))


@once_successful()
def network_content(file: InputFile) -> Content:
    edges = read_network(file, remarks := Remarks())
    return edges_content(file, edges, with_omissions("", remarks))


def edges_content(file: InputFile, edges: pa.Table, ending: str) -> Content:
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
    if n_repressing := pc.sum(pc.less(edges["sign"], 0)).as_py():
        description += f", {n_repressing:,} of the edges repressing"
    return Content({"given_edges": edges}, description + ending)


def ontology_content(file: InputFile) -> Content:
    ontology = read_obo(file)
    n_obsolete = pc.sum(ontology.terms["is_obsolete"]).as_py()
    description = f"{count(len(ontology.terms), 'term')}, {n_obsolete:,} of them obsolete"
    return Content({"given_terms": ontology.terms}, description, ontology.release)


@once_successful()
def annotations_content(file: InputFile) -> Content:
    found = read_annotations(file, remarks := Remarks())
    n_genes = _n_distinct(found.pairs["gene"])
    description = f"{count(len(found.pairs), 'annotation')} of {count(n_genes, 'gene')}"
    tables = {
        "given_annotations": found.pairs,
        "name_records": found.names,
        "given_terms": found.terms,
    }
    present = {name: rows for name, rows in tables.items() if rows is not None}
    return Content(present, with_omissions(description, remarks), found.release)


def with_omissions(description: str, remarks: Remarks) -> str:
    if remarks.left_out:
        return f"{description}, leaving out {' and '.join(remarks.left_out)}"
    return description


def _n_distinct(column: pa.ChunkedArray) -> int:
    return int(pc.count_distinct(column).as_py())
