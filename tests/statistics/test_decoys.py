import numpy as np
import pytest

from modstore.statistics.decoys import Decoys, time_noise


@pytest.mark.parametrize("n_times", [5, 6, 9])
@pytest.mark.parametrize("place", [0, 2, -1])
@pytest.mark.parametrize("factor", [1, 2.5, 6])
def test_each_times_noise_is_found_beside_a_response_in_every_gene(n_times, place, factor):
    random, expected = np.random.default_rng(0), np.full(n_times, 0.3)
    expected[place] *= factor
    values = random.normal(8, 2, (5000, 1)) + random.normal(0, expected, (5000, n_times))
    values += random.normal(0, 1, (5000, 1)) * np.sin(np.linspace(0, 4, n_times))
    ratios = time_noise(values) / expected
    assert ratios[:-1] == pytest.approx(1, abs=0.3)
    # The last time has no later one to predict it, so some of the response counts as its noise.
    assert 0.9 < ratios[-1] < 2


def test_a_pulse_in_some_genes_is_not_taken_for_noise():
    values = np.random.default_rng(0).normal(size=(3000, 6))
    values[:200, 3] += 10
    assert time_noise(values) == pytest.approx(np.ones(6), rel=0.15)


def test_decoys_keep_each_times_noise_and_shift_and_every_gap():
    random = np.random.default_rng(0)
    values = random.normal([0, 0, 0.8, 0, 0, 0], [1, 1, 1, 1, 4, 1], (8000, 6))
    values[random.random(values.shape) < 0.03] = np.nan
    decoys = Decoys(values).draw(random)
    assert (np.isnan(decoys) == np.isnan(values)).all()
    for summary in (np.nanmean, np.nanstd):
        expected = summary(np.diff(values), axis=0)
        assert summary(np.diff(decoys), axis=0) == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize(
    "values",
    [
        np.ones((50, 4)),
        np.full((50, 4), np.nan),
        np.arange(100.0).reshape(50, 2),
        np.tile([0.0, 1, 2, 3, 4], (50, 1)),
        np.random.default_rng(0).normal(size=(50, 2)).repeat(3, axis=1),
    ],
)
def test_data_with_no_noise_to_measure_still_has_decoys(values):
    assert (time_noise(values) > 0).all()
    decoys = Decoys(values).draw(np.random.default_rng(0))
    assert (np.isfinite(decoys) == np.isfinite(values)).all()


def test_a_module_does_not_pull_the_decoys_of_other_genes_towards_its_shape():
    random = np.random.default_rng(0)
    values = random.normal(size=(20_000, 6))
    values[:3000] += [5, -5, 5, -5, 5, -5]
    means = Decoys(values).draw(random)[3000:].mean(axis=0)
    assert np.ptp(means) < 0.1
