"""Choosing the genes that EDISA searches."""

from collections.abc import Sequence

import numpy as np

from modstore.miners.filters import NO_CHANGE, most_varying, responding, two_fold
from modstore.model import Course, Indices, LeftOut, Profiles
from modstore.notices import count
from modstore.statistics.evidence import Evidence

# The work grows with the genes, and weaker ones only pad the modules that the strong ones form.
_GENES_ENOUGH = 4000
# Of a larger table, the share kept where no test says which genes change.
_SHARE_KEPT = 0.25

Filtered = tuple[Indices, str, list[LeftOut]]  # The genes, how the account opens, and the rest.


def filter_genes(
    profiles: Profiles, courses: Sequence[Course], evidence: Evidence | None, published: bool
) -> Filtered:
    n_genes = len(profiles.genes)
    if evidence is not None:
        return _strongest_changing(courses, evidence)
    if published:
        genes, rule = two_fold(profiles, courses), "change two-fold"
    else:
        n_kept = max(_GENES_ENOUGH, int(_SHARE_KEPT * n_genes))
        genes, rule = most_varying(courses, n_kept), "vary the most"
    others = LeftOut(f"not among those that {rule}", np.setdiff1d(np.arange(n_genes), genes))
    return genes, f"{len(genes):,} of {count(n_genes, 'gene')} {rule}", [others]


def _strongest_changing(courses: Sequence[Course], evidence: Evidence) -> Filtered:
    is_changing = responding(evidence)
    changing = np.flatnonzero(is_changing)
    genes = changing[most_varying([course.only(changing) for course in courses], _GENES_ENOUGH)]
    account = f"{len(changing):,} of {count(len(is_changing), 'gene')} respond"
    if len(genes) < len(changing):
        account += f". The {len(genes):,} of those that vary the most are searched"
    weaker = f"changes, but is not among the {len(genes):,} that vary the most"
    left_out = [
        LeftOut(NO_CHANGE, np.flatnonzero(~is_changing)),
        LeftOut(weaker, np.setdiff1d(changing, genes)),
    ]
    return genes, account, left_out
