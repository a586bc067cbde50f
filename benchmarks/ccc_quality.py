"""How much known biology CCC's modules recover (the yardstick's `fit`), by discretisation."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

from benchmarks.data import REAL, real_data, yardstick
from benchmarks.harness import Table
from modstore import Store
from modstore.miners.ccc import Parameters
from modstore.miners.ccc.discretise import DISCRETISATIONS

_SEEDS = (0, 1, 2)
_MEMBERS = """
SELECT list(upper(gene)) AS genes FROM modules JOIN module_genes USING (module_id)
WHERE run_id = (SELECT max(run_id) FROM runs) GROUP BY rank ORDER BY rank
"""
_Fit = Callable[[bool, int, str], float]


def measure(folder: Path) -> Iterator[Table]:
    fits = {name: _fit_on(folder, name) for name in REAL}
    table: list[dict[str, object]] = [
        {"CCC": "published"}
        | {name: f"{fit(True, 0, 'relative'):.1f}" for name, fit in fits.items()}
    ]
    for rule in DISCRETISATIONS:
        label = f"`{rule}` (default)" if rule == Parameters().discretisation else f"`{rule}`"
        table.append({"CCC": label} | {name: _over_seeds(fit, rule) for name, fit in fits.items()})
    yield table


def _over_seeds(fit: _Fit, rule: str) -> str:
    values = [fit(False, seed, rule) for seed in _SEEDS]
    return f"{mean(values):.1f}"


def _fit_on(folder: Path, name: str) -> _Fit:
    (table, options, organism), measures = REAL[name], yardstick()
    if "samples" in options:
        options = options | {"samples": real_data() / options["samples"]}
    store = Store(folder / f"{Path(table).stem}.duckdb")
    store.add("expression", real_data() / table, **options)
    known = measures.read_gmt(real_data() / organism / "go_bp.gmt.gz")
    measured = set(store.sql("SELECT DISTINCT upper(gene) AS gene FROM expression").gene)

    def fit(published: bool, seed: int, rule: str) -> float:
        params = {"ccc.discretisation": rule}
        store.mine(miners="ccc", published=published, seed=seed, params=params)
        modules = [set(genes) for genes in store.sql(_MEMBERS).genes]
        return float(measures.biology(modules, known, measured)["fit"])

    return fit
