"""Annotations in any format: GAF, GMT, or a table of genes and terms."""

import re

import pyarrow as pa

from modstore.formats.annotation_rows import Annotations
from modstore.formats.files import InputFile
from modstore.formats.gaf import is_gaf, read_gaf
from modstore.formats.gene_terms import read_gene_terms
from modstore.formats.gmt import is_gmt, read_gmt
from modstore.formats.obo import plain_terms

_ACCESSION = re.compile(r"[A-Za-z_-]+[:_-]?\d{3,}")


def read_annotations(file: InputFile) -> Annotations:
    if is_gmt(file):
        return _from_gmt(file)
    return read_gaf(file) if is_gaf(file) else read_gene_terms(file)


def _from_gmt(file: InputFile) -> Annotations:
    sets = read_gmt(file)
    labels = zip(sets.names.to_pylist(), sets.descriptions.to_pylist(), strict=True)
    # A set named by an accession has its title in the description; others have a link there.
    titles = {
        name: text if _ACCESSION.fullmatch(name) and _is_title(text) else name
        for name, text in labels
    }
    pairs = pa.table({"gene": sets.genes, "term": sets.names.take(sets.set_of)})
    return Annotations(pairs, terms=plain_terms(titles))


def _is_title(text: str) -> bool:
    return text.lower() not in ("", "na") and "://" not in text
