"""The space in which genes are compared."""

import numpy as np

from modstore.miners.adaptive.responses import Responses
from modstore.model import Singles

# More components tell finer shapes apart, and let more noise in.
_MAX_COMPONENTS, _GENES_A_COMPONENT = 60, 10
# A gene counts fully once it is well over this many times as strong as the typical one.
_SHRINKAGE = 1.5
# A guess from more components, or more rounds, follows the gene's own noise.
_FILLING_ROUNDS, _POINTS_A_COMPONENT = 3, 8


def features(responses: Responses) -> Singles:
    """Whiten, so that one strong response hides no others, and cap each gene's length near 1.

    Genes that hardly change stay short, and so count for little.
    """
    values = _filled(responses)
    lengths = lengths_of(values)
    # The strongest genes must not decide alone which directions are common.
    tempered = values / np.sqrt(np.hypot(lengths, np.median(lengths)) + 1e-20, dtype=float)[:, None]
    variances, axes = np.linalg.eigh(tempered.T @ tempered)
    rank = int(np.count_nonzero(variances > 1e-6 * variances[-1]))
    n_kept = min(_MAX_COMPONENTS, len(values) // _GENES_A_COMPONENT + 1, rank)
    kept = np.arange(len(variances) - n_kept, len(variances))
    whitened = values @ (axes[:, kept] / np.sqrt(variances[kept])).astype(np.float32)
    lengths = lengths_of(whitened)
    return whitened / (np.hypot(lengths, _SHRINKAGE * np.median(lengths)) + 1e-20)[:, None]


def _filled(responses: Responses) -> Singles:
    """Guess missing values from the main components, or the gaps would be whitened into signal."""
    values = responses.values
    n_components = values.shape[1] // _POINTS_A_COMPONENT + 1
    for _ in range(0 if responses.is_complete else _FILLING_ROUNDS):
        axes = np.linalg.eigh(values.T @ values)[1][:, -n_components:]
        values = np.where(responses.is_present, values, values @ axes @ axes.T)
    return values


def lengths_of(values: Singles) -> Singles:
    return np.sqrt(np.einsum("gp,gp->g", values, values))
