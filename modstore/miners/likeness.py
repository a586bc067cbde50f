"""Setting a gene beside a module's members, by correlation and by strength."""

import numpy as np

from modstore.miners.contract import Verdict
from modstore.model import Floats, Module, Profiles
from modstore.statistics.means import centred_rows, mean_present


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
    return "That is within the members' range, so another part of the miner's rule left it out."


def _compared(series: Floats) -> dict[str, float]:
    """The last row beside the others, which are the members."""
    correlations, gains = against_mean(series, len(series) - 1)
    return {
        "correlation": float(correlations[-1]),
        "least_correlation": float(correlations[:-1].min()),
        "gain": float(gains[-1]),
        "least_gain": float(gains[:-1].min()),
    }


def against_mean(series: Floats, n_members: int) -> tuple[Floats, Floats]:
    """Each centred row's correlation with the mean of the first `n_members`, and its gain."""
    values, mean = np.nan_to_num(series), np.nan_to_num(mean_present(series[:n_members]))
    products, squares = values @ mean, ~np.isnan(series) @ mean**2 + 1e-30
    return products / np.sqrt(((values**2).sum(axis=1) + 1e-30) * squares), products / squares
