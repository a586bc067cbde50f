"""A gene's symbols beside a module's pattern, and how far each is from the one needed."""

import numpy as np

from modstore.miners.ccc.discretise import DISCRETISATIONS, MISSING, NEUTRAL, Cuts
from modstore.miners.ccc.gene_filter import filter_genes
from modstore.miners.ccc.parameters import Parameters
from modstore.miners.contract import Verdict
from modstore.model import Course, Module, Profiles

Table = list[dict[str, object]]


def explain(profiles: Profiles, module: Module, gene: int, parameters: Parameters) -> Verdict:
    course = _course(profiles, module).only(np.array([gene]))
    if not len(filter_genes(course, None, 1, parameters.missing).usable):
        return Verdict([], [])
    tables = {way: _columns(course, module, parameters, *way) for way in parameters.variant.ways}
    way = min(filter(tables.get, tables), key=lambda way: _excess(tables[way], parameters.errors))
    return Verdict([_reason(tables[way], *way, parameters.errors)], tables[way])


def beside_noise(profiles: Profiles, module: Module, gene: int, parameters: Parameters) -> str:
    """For a gene that the noise filter left out, by how much."""
    course = _course(profiles, module)
    limit = filter_genes(course, None, parameters.change_p, parameters.missing).noise_limit
    return (
        f"Its standard deviation is {np.nanstd(course.values[gene]):.3g}, and to stand out "
        f"from noise takes {limit**0.5:.3g}."
    )


def _course(profiles: Profiles, module: Module) -> Course:
    return next(course for course in profiles.courses if course.condition in module.conditions)


def _misses(table: Table) -> Table:
    return [row for row in table if row["symbol"] != row["needed"]]


def _excess(table: Table, errors: int) -> tuple[bool, int]:
    return any(row["symbol"] == "?" for row in table), max(len(_misses(table)) - errors, 0)


def _reason(table: Table, lag: int, sign: int, errors: int) -> str:
    own, needed = ("".join(str(row[key]) for row in table) for key in ("symbol", "needed"))
    wanted = "the module's pattern" if sign > 0 else "the opposite of the module's pattern"
    if lag:
        wanted += f" at a lag of {lag}"
    if own == needed:
        return f"It has {wanted}, {own}."
    gaps = [_gap(row) for row in _misses(table)]
    allowed = f" It may differ in {errors}." if errors else ""
    return (
        f"Its pattern in {table[0]['condition']} is {own}, and {wanted} is {needed}.{allowed} "
        f"In standard deviations of its series, {'; '.join(gaps)}."
    )


def _gap(row: dict[str, object]) -> str:
    if row["symbol"] == "?":
        return f"at {row['time']:g} it is not measured"
    return f"at {row['time']:g} it is {row['short_by']:.2f} short of {row['needed']}"


def _columns(course: Course, module: Module, parameters: Parameters, lag: int, sign: int) -> Table:
    """`course` has only the gene. No rows if the lag would take the pattern past the last time."""
    discretise = DISCRETISATIONS[parameters.discretisation]
    cuts = discretise.cuts(course.values, parameters.threshold)
    start, letters = int(course.times.searchsorted(module.time_start)) + lag, discretise.letters
    wanted = [letters[::sign].index(letter) for letter in module.pattern or ""]
    if start + len(wanted) > cuts.measure.shape[1]:
        return []
    return [
        {
            "condition": course.condition,
            "time": float(course.times[column + discretise.extra_times]),
            "needed": letters[symbol],
            "symbol": "?" if (own := cuts.symbols[0, column]) == MISSING else letters[own],
            "measure": float(cuts.measure[0, column]),
            "short_by": _shortfall(cuts, column, symbol),
        }
        for column, symbol in enumerate(wanted, start)
    ]


def _shortfall(cuts: Cuts, column: int, wanted: int) -> float:
    measure, low, high = (
        float(np.broadcast_to(part, cuts.measure.shape)[0, column])
        for part in (cuts.measure, cuts.low, cuts.high)
    )
    if wanted == NEUTRAL:
        return max(low - measure, measure - high, 0)
    return max(high - measure if wanted > NEUTRAL else measure - low, 0)
