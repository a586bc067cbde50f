"""Data with no modules in it, of the kinds that trip up a careless test."""

from collections.abc import Callable

import numpy as np

from modstore.model import Floats

NoiseMaker = Callable[[np.random.Generator, int, int], Floats]


def around_first_point(random: np.random.Generator, n_genes: int, n_times: int) -> Floats:
    """The EDISA paper's background: each later point scatters around the first."""
    spread = 0.3**0.5
    return random.normal(5, spread, (n_genes, 1)) + spread * ratios(random, n_genes, n_times)


def ratios(random: np.random.Generator, n_genes: int, n_times: int) -> Floats:
    """Independent values after a first point of exactly 0."""
    values = random.normal(size=(n_genes, n_times))
    values[:, 0] = 0
    return values


def less_first_point(random: np.random.Generator, n_genes: int, n_times: int) -> Floats:
    """Independent values, each less the first."""
    values = random.normal(size=(n_genes, n_times))
    return values - values[:, :1]


def independent(random: np.random.Generator, n_genes: int, n_times: int) -> Floats:
    return random.normal(size=(n_genes, n_times))


def with_noisy_array(make: NoiseMaker) -> NoiseMaker:
    """The same kind of noise, with any one array 2 to 6 times as noisy."""

    def noisier(random: np.random.Generator, n_genes: int, n_times: int) -> Floats:
        values = make(random, n_genes, n_times)
        values[:, random.choice(np.flatnonzero(values[0]))] *= random.choice([2, 2.5, 3, 4, 6])
        return values

    return noisier


def with_shifted_array(make: NoiseMaker) -> NoiseMaker:
    """The same kind of noise, with one later array higher by 0.3 or 1 standard deviation."""

    def shifted(random: np.random.Generator, n_genes: int, n_times: int) -> Floats:
        values = make(random, n_genes, n_times)
        values[:, random.integers(1, n_times)] += random.choice([0.3, 1])
        return values

    return shifted


NOISE: dict[str, NoiseMaker] = {
    "around the first point": around_first_point,
    "ratios to a zero point": ratios,
    "less the first point": less_first_point,
    "independent, one noisy array": with_noisy_array(independent),
    "ratios, one noisy array": with_noisy_array(ratios),
    "less the first point, one noisy array": with_noisy_array(less_first_point),
    "ratios, one shifted array": with_shifted_array(ratios),
    "less the first point, one shifted array": with_shifted_array(less_first_point),
}
