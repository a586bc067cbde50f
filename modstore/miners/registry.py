"""The miners, by name."""

from modstore.miners import adaptive, ccc, edisa
from modstore.miners.contract import Miner

MINERS = {
    "ccc": Miner(ccc.mine, ccc.Parameters, is_published=True),
    "edisa": Miner(edisa.mine, edisa.Parameters, is_published=True),
    "adaptive": Miner(adaptive.mine, adaptive.Parameters, is_published=False),
}
