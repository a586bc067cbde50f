"""The synthetic data set of the EDISA paper, and its score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from modstore.synthetic.noise import around_first_point

_N_GENES, _N_CONDITIONS, _N_TIMES = 1000, 10, 6
_MODULE_SIZE, _MODULE_CONDITIONS = 50, 3
_FIRST_GENES = (0, 30, 60, 500)  # Three modules overlap, and one stands alone.


@dataclass(frozen=True)
class SyntheticData:
    """`expression` has genes as rows, and columns named like `C3_2h`."""

    expression: pd.DataFrame
    genes: list[set[str]]
    conditions: list[set[str]]


@dataclass(frozen=True)
class Score:
    recovery: float
    relevance: float


def paper_dataset(sigma: float, seed: int = 0) -> SyntheticData:
    """1,000 genes, 10 conditions and 6 times, with four modules of 50 genes and noise `sigma`.

    The paper does not give its modules' shapes or conditions. Here each has three conditions,
    and in each a random shape with a standard deviation of 1.5.
    """
    random = np.random.default_rng(seed)
    courses = [around_first_point(random, _N_GENES, _N_TIMES) for _ in range(_N_CONDITIONS)]
    names = [f"gene{row:04d}" for row in range(_N_GENES)]
    order = random.permutation(_N_CONDITIONS)
    genes, conditions = [], []
    for number, first in enumerate(_FIRST_GENES):
        rows = slice(first, first + _MODULE_SIZE)
        chosen = order.take(
            np.arange(_MODULE_CONDITIONS) + number * _MODULE_CONDITIONS, mode="wrap"
        )
        for index in chosen:
            shape = random.normal(size=_N_TIMES)
            noise = random.normal(0, sigma, (_MODULE_SIZE, _N_TIMES))
            courses[index][rows] = 5 + 1.5 * (shape - shape.mean()) / shape.std() + noise
        genes.append(set(names[rows]))
        conditions.append({f"C{index}" for index in chosen})
    columns = [f"C{index}_{hour}h" for index in range(_N_CONDITIONS) for hour in range(_N_TIMES)]
    table = pd.DataFrame(np.hstack(courses), pd.Index(names, name="gene"), columns)
    return SyntheticData(table, genes, conditions)


def match_score(found: Sequence[Collection[str]], planted: Sequence[Collection[str]]) -> Score:
    """The paper's equation 15 in both directions: each module's best Jaccard overlap, averaged.

    Relevance averages over the modules found, as the paper does; recovery over those planted.
    """
    if not found or not planted:
        return Score(0, 0)
    overlaps = np.array([[len({*a} & {*b}) / len({*a, *b}) for a in found] for b in planted])
    return Score(float(overlaps.max(axis=1).mean()), float(overlaps.max(axis=0).mean()))
