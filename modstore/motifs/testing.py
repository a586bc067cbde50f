"""Choosing the counts that are worth an exact test."""

import numpy as np

from modstore.model import Indices
from modstore.motifs.counting import Counts
from modstore.motifs.vocabulary import shapes

ALPHA = 0.01
_FEWEST_PROMOTERS = 5
# No count that is significant lies nearer its mean than these, for a word and for a known motif.
_LEAST_Z = (3.5, 1.5)


def cases(counts: Counts, index: int, rows: Indices, total: int) -> dict[str, np.ndarray]:
    """The hypergeometric cases of one set, with the number of tests in the family of each.

    `marked` is the larger of the promoters that have the pattern, and those that would if all
    were of the set's length and composition. So allowing for composition never adds significance.
    """
    drawn, hits = len(rows), counts.hits[index]
    marked = np.clip(np.rint(counts.expected(rows) * total / drawn), counts.totals, total)
    is_known, is_tested = (
        np.arange(len(hits)) >= shapes()[-1].stop,
        counts.totals >= _FEWEST_PROMOTERS,
    )
    share = marked / total
    spread = np.sqrt(drawn * share * (1 - share) * (total - drawn) / max(total - 1, 1))
    is_high = hits - drawn * share > np.where(is_known, *_LEAST_Z[::-1]) * spread
    columns = np.flatnonzero(is_tested & is_high & (hits > 1))
    n_tests = np.where(is_known[columns], is_tested[is_known].sum(), is_tested[~is_known].sum())
    n_tests *= 1 + is_known.any()  # Words and known motifs have half of the error each.
    hits, marked = hits[columns], marked[columns].astype(np.int32)
    # Against the other promoters; half of one stands in where no other has the pattern.
    fold = (hits / drawn) / (np.maximum(marked - hits, 0.5) / max(total - drawn, 1))
    constants = {"place": index, "drawn": drawn, "total": total}
    return {name: np.full(len(columns), value, np.int32) for name, value in constants.items()} | {
        "pattern": columns,
        "hits": hits,
        "marked": marked,
        "n_tests": n_tests,
        "fold": fold,
    }
