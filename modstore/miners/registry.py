"""The miners, by name. Where their modules overlap, those of an earlier miner lead."""

from modstore.miners import adaptive, ccc, edisa, programs
from modstore.miners.contract import Miner

MINERS = {
    "programs": Miner(programs.mine, programs.explain, programs.Parameters, is_published=False),
    "adaptive": Miner(adaptive.mine, adaptive.explain, adaptive.Parameters, is_published=False),
    "edisa": Miner(edisa.mine, edisa.explain, edisa.Parameters, is_published=True),
    "ccc": Miner(ccc.mine, ccc.explain, ccc.Parameters, is_published=True),
}
