"""What every reader of annotations returns."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.tables.reference_rows import Remarks


@dataclass(frozen=True)
class Annotations:
    """Rows of gene, term and evidence, with whatever else the file says about genes and terms."""

    pairs: pa.Table
    names: pa.Table | None = None
    terms: pa.Table | None = None  # Only where the file needs no ontology.
    release: str | None = None


def affirmed(
    genes: pa.Array, terms: pa.Array, evidence: pa.Array, qualifiers: pa.Array, remarks: Remarks
) -> Annotations:
    """Leave out rows that say a gene is NOT in a term, or that there is no data (ND)."""
    is_negated = pc.match_substring_regex(qualifiers, r"(^|[^a-z])NOT([^a-z]|$)", ignore_case=True)
    is_kept = ~np.asarray(pc.or_(is_negated, pc.equal(evidence, "ND")))
    pairs = pa.table({"gene": genes, "term": terms, "evidence": evidence})
    if not is_kept.all():
        remarks.left_out.append(f"{(~is_kept).sum():,} marked NOT or ND")
    return Annotations(pairs.filter(is_kept))
