"""Modules in a continuum, which has no edges to find: a varied choice of its densest parts."""

from math import log

import numpy as np

from modstore.miners.adaptive.cores import Core
from modstore.miners.adaptive.found import ALPHA, Found
from modstore.miners.adaptive.responses import Responses
from modstore.miners.adaptive.significance import DecoyTest
from modstore.miners.overlap import incidence
from modstore.model import Indices, Mask, Singles

_MAX_OVERLAP = 0.5
_MIN_SHARE_OF_BEST = 0.4
_REUSE_PENALTY = 0.3


def varied_cores(
    cores: list[list[Core]], test: DecoyTest, earlier: list[Found], n_wanted: int, keep_all: bool
) -> list[Found]:
    """Take the sizes in turn, and of each the most coherent core that is least like those taken."""
    everything = [core for each in cores for core in each]
    sizes = np.array([len(core.genes) for core in everything])
    coherence = np.array([core.coherence for core in everything])
    members = incidence([core.genes for core in everything], len(test.halves)).tocsc()
    overlap, reuse = np.zeros((2, len(everything)))

    def take(genes: Indices) -> None:
        shared = members[:, genes].sum(axis=1)
        np.maximum(overlap, shared / (sizes + len(genes) - shared), out=overlap)
        np.add(reuse, shared / sizes, out=reuse)

    for module in earlier:
        take(module.genes)
    found: list[Found] = []
    while len(found) < n_wanted and (overlap <= _MAX_OVERLAP).any():
        for size in np.unique(sizes):
            merit = coherence * (1 - overlap) / (1 + reuse) ** _REUSE_PENALTY
            for index in np.argsort(-merit, kind="stable").tolist():
                if sizes[index] != size or overlap[index] > _MAX_OVERLAP:
                    continue
                overlap[index] = 1
                module = _tested(everything[index], test, len(everything))
                if keep_all or module.log_p_adjusted < log(ALPHA):
                    found.append(module)
                    take(module.genes)
                    break
    return found[:n_wanted]


def _tested(core: Core, test: DecoyTest, n_tests: int) -> Found:
    """The response comes from the founders alone, and is tested on the other half of the genes."""
    direction, conditions = shared_response(test.responses, core.founders)
    log_p = test.log_p_in_half(direction, conditions, len(core.genes), 1 - core.half)
    _, conditions = shared_response(test.responses, core.genes)
    return Found(core.genes, conditions, log_p, min(log_p + log(n_tests), 0))


def shared_response(responses: Responses, genes: Indices) -> tuple[Singles, Mask]:
    """The genes' mean, in the conditions where it explains a fair share of what they do."""
    mean, total = responses.values[genes].mean(axis=0), responses.squares[genes].mean(axis=0)
    share = responses.by_condition(mean**2) / (total + 1e-10) - 1 / len(genes)
    conditions = share >= min(_MIN_SHARE_OF_BEST * share.max(), share.max())
    return mean * responses.by_point(conditions), conditions
