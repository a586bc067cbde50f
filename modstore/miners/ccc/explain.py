"""A gene's symbols beside a module's pattern, and how far each is from the one needed."""

import numpy as np

from modstore.miners.ccc.discretise import DISCRETISATIONS, NEUTRAL, Cuts
from modstore.miners.ccc.gene_filter import filter_genes
from modstore.miners.ccc.miner import Parameters
from modstore.miners.contract import Verdict
from modstore.model import Course, Module, Profiles


def explain(profiles: Profiles, module: Module, gene: int, parameters: Parameters) -> Verdict:
    course = next(c for c in profiles.courses if c.condition in module.conditions)
    filtered = filter_genes(course, parameters.change_p)
    if gene not in filtered.usable:
        return Verdict([], [])
    reasons = []
    if gene not in filtered.changing:
        reasons.append(
            f"Its standard deviation is {course.values[gene].std():.3g}, and to stand out from "
            f"noise takes {filtered.noise_limit**0.5:.3g}."
        )
    table = _columns(course, module, gene, parameters)
    own = "".join(str(row["symbol"]) for row in table)
    if own == module.pattern:
        return Verdict([*reasons, f"It has the module's pattern, {own}."], table)
    misses = [
        f"at {row['time']:g} it is {row['short_by']:.2f} short of {row['needed']}"
        for row in table
        if row["symbol"] != row["needed"]
    ]
    reasons.append(
        f"Its pattern in {course.condition} is {own}, not {module.pattern}. "
        f"In standard deviations of its series, {'; '.join(misses)}."
    )
    return Verdict(reasons, table)


def _columns(
    course: Course, module: Module, gene: int, parameters: Parameters
) -> list[dict[str, object]]:
    discretise = DISCRETISATIONS[parameters.discretisation]
    cuts = discretise.cuts(course.values[[gene]], parameters.threshold)
    start = int(course.times.searchsorted(module.time_start))
    return [
        {
            "condition": course.condition,
            "time": float(course.times[column + discretise.extra_times]),
            "needed": letter,
            "symbol": discretise.letters[cuts.symbols[0, column]],
            "measure": float(cuts.measure[0, column]),
            "short_by": _shortfall(cuts, column, discretise.letters.index(letter)),
        }
        for column, letter in enumerate(module.pattern or "", start)
    ]


def _shortfall(cuts: Cuts, column: int, wanted: int) -> float:
    measure, low, high = (
        float(np.broadcast_to(part, cuts.measure.shape)[0, column])
        for part in (cuts.measure, cuts.low, cuts.high)
    )
    if wanted == NEUTRAL:
        return max(low - measure, measure - high, 0)
    return max(high - measure if wanted > NEUTRAL else measure - low, 0)
