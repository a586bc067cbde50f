"""What a user can set."""

from dataclasses import dataclass

from modstore.miners.ccc.discretise import DISCRETISATIONS
from modstore.miners.ccc.variants import Variant
from modstore.miners.contract import parameter


@dataclass(frozen=True)
class Parameters:
    discretisation: str = parameter("mean_sd", published="relative", choices=tuple(DISCRETISATIONS))
    # Below 1, since a gene that is high for half of the times has z-scores of exactly 1 and -1.
    threshold: float = parameter(0.85, between=(0, 100))
    change_p: float = parameter(1e-4, published=1.0, between=(1e-300, 1))
    min_genes: int = parameter(2, between=(2, 1_000_000))
    min_times: int = parameter(2, between=(2, 10_000))
    in_network: bool = parameter(False)
    alpha: float = parameter(0.01, between=(1e-300, 1))
    max_overlap: float = parameter(1.0, published=0.25, between=(0, 1))
    min_new: float = parameter(0.25, published=0.0, between=(0, 1))
    opposite: bool = parameter(False)
    max_lag: int = parameter(0, between=(0, 100))
    errors: int = parameter(0, between=(0, 20))
    missing: bool = parameter(False)

    @property
    def variant(self) -> Variant:
        return Variant(self.opposite, self.max_lag, self.errors)

    @property
    def is_plain(self) -> bool:
        return self.variant == Variant() and not self.missing
