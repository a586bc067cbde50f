"""Annotations in any format: GAF, GMT, or a table of genes and terms."""

import re
from collections import Counter

import pyarrow as pa

from modstore.formats.annotations.gaf import is_gaf, read_gaf
from modstore.formats.annotations.gene_terms import read_gene_terms
from modstore.formats.annotations.gmt import is_gmt, read_gmt
from modstore.formats.annotations.obo import plain_terms
from modstore.formats.annotations.rows import Annotations
from modstore.formats.files import InputFile
from modstore.formats.tables.reference_rows import Remarks
from modstore.notices import examples, notify

_ACCESSION = re.compile(r"[A-Za-z_-]+[:_-]?\d{3,}")


def read_annotations(file: InputFile, remarks: Remarks) -> Annotations:
    reader = _from_gmt if is_gmt(file) else read_gaf if is_gaf(file) else read_gene_terms
    found = reader(file, remarks)
    if not len(found.pairs):
        problem = "no gene has a term, apart from any marked NOT or ND"
        raise file.error(problem, "Export or download the annotations again.", 1)
    return found


def _from_gmt(file: InputFile, remarks: Remarks) -> Annotations:
    sets = read_gmt(file, remarks)
    labels = zip(sets.names.to_pylist(), sets.descriptions.to_pylist(), strict=True)
    # A set named by an accession has its title in the description; others have a link there.
    titles = {
        name: text if _ACCESSION.fullmatch(name) and _is_title(text) else name
        for name, text in labels
    }
    if len(titles) < len(sets.names):
        repeated = [name for name, n in Counter(sets.names.to_pylist()).items() if n > 1]
        notify(f"Sets of {file.label} that share a name are joined: {examples(repeated)}.")
    pairs = pa.table({"gene": sets.genes, "term": sets.names.take(sets.set_of)})
    return Annotations(pairs, terms=plain_terms(titles))


def _is_title(text: str) -> bool:
    return text.lower() not in ("", "na") and "://" not in text
