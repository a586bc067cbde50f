"""Setting a gene beside a module's members, for modules that no threshold defines."""

import numpy as np

from modstore.miners.contract import Verdict
from modstore.model import Floats, Module, Profiles
from modstore.statistics.means import centred_rows


def likeness(profiles: Profiles, module: Module, gene: int, _: object) -> Verdict:
    rows = np.append(module.genes, gene)
    series = {
        course.condition: centred_rows(course.values[rows])
        for course in profiles.courses
        if course.condition in module.conditions
    }
    table = [{"condition": name} | _compared(values) for name, values in series.items()]
    whole = _compared(np.hstack(list(series.values())))
    reasons = [
        f"It correlates with the module's mean at {whole['correlation']:.2f}, and responds "
        f"{whole['gain']:.2f} times as strongly. The members reach down to "
        f"{whole['least_correlation']:.2f} and {whole['least_gain']:.2f}."
    ]
    if gene not in module.genes:
        reasons.append(_shortfall(whole, table, module.kind))
    return Verdict(list(filter(None, reasons)), table)


def _shortfall(whole: dict[str, float], table: list[dict[str, str | float]], kind: str) -> str:
    for measure in ("correlation", "gain"):
        if (gap := whole[f"least_{measure}"] - whole[measure]) > 0:
            worst = min(table, key=lambda row: row[measure])["condition"]
            return f"Its {measure} is {gap:.2f} short of every member's, and is lowest in {worst}."
    if kind == "imported":
        return ""
    return (
        "That is within the members' range. The miner weighs shape and strength together, "
        "and fine differences of shape more than a correlation does, and by that others are nearer."
    )


def _compared(series: Floats) -> dict[str, float]:
    """The last row beside the others, which are the members."""
    is_present, values = ~np.isnan(series), np.nan_to_num(series)
    mean = values[:-1].sum(axis=0) / np.maximum(is_present[:-1].sum(axis=0), 1)
    products, squares = values @ mean, is_present @ mean**2 + 1e-30
    correlations = products / np.sqrt(((values**2).sum(axis=1) + 1e-30) * squares)
    gains = products / squares
    return {
        "correlation": float(correlations[-1]),
        "least_correlation": float(correlations[:-1].min()),
        "gain": float(gains[-1]),
        "least_gain": float(gains[:-1].min()),
    }
