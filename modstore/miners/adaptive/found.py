"""What both kinds of search return."""

from dataclasses import dataclass

from modstore.model import Indices, Mask

ALPHA = 0.01


@dataclass(frozen=True)
class Found:
    genes: Indices
    conditions: Mask
    log_p: float
    log_p_adjusted: float
