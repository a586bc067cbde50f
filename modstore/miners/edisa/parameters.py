"""What a user can set."""

from dataclasses import dataclass

from modstore.miners.contract import parameter

PAPERS_SAMPLES = 10_000
# More seeds take longer, and mostly lead to the same modules. Fewer would miss a small one.
_SAMPLES_A_CONDITION, _FEWEST_SAMPLES = 500, 1000


@dataclass(frozen=True)
class Parameters:
    type: str = parameter("all", choices=("all", "independent", "coherent", "single"))
    tau_g: float = parameter(0.1, between=(1e-6, 0.9))
    tau_c: float = parameter(0.2, between=(1e-6, 0.9))
    samples: int = parameter(0, published=PAPERS_SAMPLES, between=(0, 200_000))
    min_genes: int = parameter(10, between=(2, 1_000_000))

    def n_samples(self, n_conditions: int) -> int:
        """A `samples` of 0 leaves the number to follow the conditions."""
        needed = max(_SAMPLES_A_CONDITION * n_conditions, _FEWEST_SAMPLES)
        return self.samples or min(needed, PAPERS_SAMPLES)
