"""The recommended ranking of regulators, as docs/regulators.md states it."""

import math
from collections import Counter

import pandas as pd
from scipy import stats

from tests import naive


def rank_regulators(edges, genes, measured=None):
    """A row for each regulator with a hit. `edges` maps (regulator, target) to weight."""
    background = {gene for edge in edges for gene in edge if measured is None or gene in measured}
    genes = set(genes) & background
    in_degree = Counter(target for _, target in edges)
    total = sum(math.sqrt(in_degree[gene]) for gene in background)
    chances = {gene: math.sqrt(in_degree[gene]) / total for gene in genes if in_degree[gene]}
    walk = naive.tfrank(edges, dict.fromkeys(genes, 1.0))
    rows = {}
    for regulator in {regulator for regulator, target in edges if target in background}:
        regulon = {target for source, target in edges if source == regulator} & background
        hits = len(regulon & genes)
        rows[regulator] = {
            "score": math.log(prior(edges, regulator) * likelihood_ratio(regulon, chances)),
            "hits": hits,
            "module_size": len(genes),
            "n_targets": len(regulon),
            "background_size": len(background),
            "p_value": stats.hypergeom.sf(hits - 1, len(background), len(regulon), len(genes)),
            "targets": sorted(regulon & genes),
            "tfrank_score": walk.get(regulator),
        }
    table = pd.DataFrame.from_dict(rows, orient="index")
    table["p_adjusted"] = stats.false_discovery_control(table.p_value)
    return table[table.hits > 0]


def prior(edges, regulator):
    reach = sum(
        weight / sum(other for (_, gene), other in edges.items() if gene == target)
        for (source, target), weight in edges.items()
        if source == regulator
    )
    return math.sqrt(reach * (1 + sum(target == regulator for _, target in edges)))


def likelihood_ratio(regulon, chances):
    ratios = [
        math.prod(
            (part * (gene in regulon) / len(regulon) + (1 - part) * chance) / chance
            for gene, chance in chances.items()
        )
        for part in (0.02, 0.5)
    ]
    return sum(ratios) / 2
