"""The miners, by name."""

from modstore.miners import ccc
from modstore.miners.contract import Miner

MINERS = {
    "ccc": Miner(ccc.mine, ccc.Parameters, is_published=True),
}
