"""What both kinds of search return."""

from dataclasses import dataclass
from math import log

from modstore.model import Indices, Mask

ALPHA = 0.01


@dataclass(frozen=True)
class Found:
    """It has p-values only if it was tested against decoys."""

    genes: Indices
    conditions: Mask
    log_p: float | None = None
    log_p_adjusted: float | None = None

    @property
    def stands(self) -> bool:
        return self.log_p_adjusted is None or self.log_p_adjusted < log(ALPHA)
