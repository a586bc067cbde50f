"""What a user can set."""

from dataclasses import dataclass

from modstore.miners.contract import parameter


@dataclass(frozen=True)
class Parameters:
    type: str = parameter("all", choices=("all", "independent", "coherent", "single"))
    tau_g: float = parameter(0.1, between=(1e-6, 0.9))
    tau_c: float = parameter(0.2, between=(1e-6, 0.9))
    samples: int = parameter(10_000, between=(1, 200_000))
    min_genes: int = parameter(10, between=(2, 1_000_000))
