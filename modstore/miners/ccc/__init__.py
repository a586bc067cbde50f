"""CCC-Biclustering: genes that share an exact pattern over consecutive times.

Madeira et al. (2010), IEEE/ACM TCBB 7(1): 153-165, as used by Gonçalves et al. (2012),
Regulatory Snapshots, PLoS ONE 7(5): e35977.
"""

from modstore.miners.ccc.explain import explain
from modstore.miners.ccc.miner import mine
from modstore.miners.ccc.parameters import Parameters

__all__ = ["Parameters", "explain", "mine"]
