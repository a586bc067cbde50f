"""The miners, by name."""

from modstore.miners import adaptive, ccc, edisa
from modstore.miners.contract import Miner
from modstore.miners.likeness import likeness

MINERS = {
    "ccc": Miner(ccc.mine, ccc.explain, ccc.Parameters, is_published=True),
    "edisa": Miner(edisa.mine, edisa.explain, edisa.Parameters, is_published=True),
    "adaptive": Miner(adaptive.mine, likeness, adaptive.Parameters, is_published=False),
}
