"""Which genes respond, and how noisy each is: by the tests, or else by the data's shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from scipy import special

from modstore.miners.filters import responding
from modstore.model import SIGNIFICANT, Floats, Indices, Profiles
from modstore.statistics.decoys import Decoys
from modstore.statistics.directions import unit_rows
from modstore.statistics.evidence import Evidence
from modstore.statistics.means import centred_rows
from modstore.statistics.tails import log_adjusted

_COPIES = 5
# The genes' main direction must be this many times as strong as that of any copy of their decoys.
_MARGIN = 1.5


@dataclass(frozen=True)
class Responding:
    genes: Indices
    responses: Floats  # Genes x points, centred within each condition, and 0 where missing.
    noise: Floats  # The standard error of each gene's points.
    lengths: Sequence[int]  # How many points each condition has.
    # Without replicates a gene's own noise is unknown, and what its program leaves must stand in.
    n_dimensions: int | None = None


def centred(matrices: Sequence[Floats]) -> Floats:
    return np.nan_to_num(np.hstack([centred_rows(matrix) for matrix in matrices]))


def by_tests(evidence: Evidence) -> Responding:
    layout, placing = evidence.model.layout, evidence.placing
    genes = np.flatnonzero(responding(evidence))
    means = placing.means[genes]
    responses = centred([means[:, points] for points in layout.courses.values()])
    noise = placing.noise[genes] * np.sqrt((1 / layout.is_at.sum(axis=1)).mean())
    lengths = [len(points) for points in layout.courses.values()]
    return Responding(genes, responses, np.nan_to_num(noise, nan=np.inf), lengths)


def beyond_noise(profiles: Profiles) -> Responding:
    """The genes that vary more than noise would, at a false discovery rate of 5%.

    Responses lie along the stronger half of the principal components, so the median gene's
    variance along the weaker half is the noise, even if every gene responds.
    """
    responses = centred([course.values for course in profiles.courses])
    squares = (responses**2).sum(axis=1)
    variances, axes = np.linalg.eigh(responses.T @ responses)
    lengths = [len(course.times) for course in profiles.courses]
    n_dimensions = sum(lengths) - len(lengths)
    rank = min(n_dimensions, int(np.count_nonzero(variances > 1e-12 * variances[-1])))
    if rank < 2:
        return Responding(np.empty(0, np.intp), responses[:0], squares[:0], lengths)
    weak = axes[:, -rank:][:, : rank // 2]
    along_weak = ((responses[squares > 0] @ weak) ** 2).sum(axis=1)
    variance = max(np.median(along_weak) / special.chdtri(rank // 2, 0.5), 1e-12 * squares.mean())
    log_p = np.log(special.chdtrc(n_dimensions, squares / variance) + 1e-300)
    genes = np.flatnonzero(log_adjusted(log_p) <= log(SIGNIFICANT))
    noise = np.full(len(genes), variance**0.5)
    return Responding(genes, responses[genes], noise, lengths, n_dimensions)


def beats_decoys(profiles: Profiles, chosen: Responding, random: np.random.Generator) -> bool:
    """Whether the genes share a direction that as many of the most varying decoys do not."""
    makers = [Decoys(course.values) for course in profiles.courses]
    real = _main_variance(chosen.responses)
    for _ in range(_COPIES):
        decoys = centred([maker.draw(random) for maker in makers])
        strongest = np.argsort(-(decoys**2).sum(axis=1))[: len(chosen.genes)]
        if real <= _MARGIN * _main_variance(decoys[strongest]):
            return False
    return True


def _main_variance(responses: Floats) -> float:
    directions = unit_rows(responses)
    return float(np.linalg.eigvalsh(directions.T @ directions)[-1])
