"""The adaptive miner: overlapping modules, with no threshold or number of modules to choose."""

from modstore.miners.adaptive.agreement import explain
from modstore.miners.adaptive.miner import Parameters, mine

__all__ = ["Parameters", "explain", "mine"]
