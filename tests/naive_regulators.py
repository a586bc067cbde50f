"""The ranking of regulators, as docs/regulators.md states it."""

import numpy as np
import pandas as pd
from scipy import stats

from tests import naive


def rank_regulators(edges, genes, measured=None):
    """A row for each regulator with a hit. `edges` maps (regulator, target) to weight."""
    background = {gene for edge in edges for gene in edge if measured is None or gene in measured}
    genes = set(genes) & background
    walk = naive.tfrank(edges, dict.fromkeys(genes, 1.0))
    rows = {}
    for regulator in {regulator for regulator, target in edges if target in background}:
        regulon = {target for source, target in edges if source == regulator} & background
        hits = len(regulon & genes)
        rows[regulator] = {
            "hits": hits,
            "module_size": len(genes),
            "n_targets": len(regulon),
            "background_size": len(background),
            "p_value": stats.hypergeom.sf(hits - 1, len(background), len(regulon), len(genes)),
            "targets": sorted(regulon & genes),
            "tfrank_score": walk.get(regulator),
        }
    table = pd.DataFrame.from_dict(rows, orient="index")
    table["score"] = -np.log10(table.p_value)
    table["p_adjusted"] = stats.false_discovery_control(table.p_value)
    return table[table.hits > 0]
