"""How much known biology CCC's modules recover (the yardstick's `fit`), by discretisation."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

from benchmarks.data import REAL, gene_sets, real_data, real_profiles, run_miner, yardstick
from benchmarks.harness import Table
from modstore.miners.ccc import Parameters
from modstore.miners.ccc.discretise import DISCRETISATIONS

_SEEDS = (0, 1, 2)
_Fit = Callable[[bool, int, str], float]


def measure(folder: Path) -> Iterator[Table]:
    fits = {name: _fit_on(folder, name) for name in REAL}
    table: list[dict[str, object]] = [
        {"CCC": "published"}
        | {name: f"{fit(True, 0, 'relative'):.1f}" for name, fit in fits.items()}
    ]
    for rule in DISCRETISATIONS:
        label = f"`{rule}`" + " (default)" * (rule == Parameters().discretisation)
        table.append({"CCC": label} | {name: _over_seeds(fit, rule) for name, fit in fits.items()})
    yield table


def _over_seeds(fit: _Fit, rule: str) -> str:
    values = [fit(False, seed, rule) for seed in _SEEDS]
    return f"{mean(values):.1f} ({min(values):.1f}-{max(values):.1f})"


def _fit_on(folder: Path, name: str) -> _Fit:
    profiles, measures = real_profiles(folder, name), yardstick()
    known = measures.read_gmt(real_data() / REAL[name][2] / "go_bp.gmt.gz")
    measured = {gene.upper() for gene in profiles.genes}

    def fit(published: bool, seed: int, rule: str) -> float:
        modules = run_miner("ccc", profiles, published, seed, discretisation=rule)
        return float(measures.biology(gene_sets(profiles, modules), known, measured)["fit"])

    return fit
