"""EDISA: genes whose series correlate under several conditions.

Supper et al. (2007), EDISA: extracting biclusters from multiple time-series of gene expression
profiles, BMC Bioinformatics 8: 334.
"""

from modstore.miners.edisa.explain import explain
from modstore.miners.edisa.miner import mine
from modstore.miners.edisa.parameters import Parameters

__all__ = ["Parameters", "explain", "mine"]
