"""Programs: a few groups that sum up the response, with each responding gene in one or none."""

from modstore.miners.programs.miner import Parameters, explain, mine

__all__ = ["Parameters", "explain", "mine"]
