"""The test of the whole experiment."""

import numpy as np
import pytest

from modstore.statistics.evidence import weigh
from modstore.statistics.linear_model import LinearModel
from modstore.statistics.permutation import judge_experiment
from tests.designs import in_order, layout_of, noise_for, plant, sheet_of

SMALL = [
    *({"times": range(n_times), "n": n} for n_times, n in [(2, 2), (2, 3), (3, 2), (2, 6), (3, 4)]),
    *({"times": range(2), "n": n, "subjects": "crossed"} for n in (3, 4, 5, 6, 8, 10)),
]


@pytest.mark.parametrize("design", SMALL, ids=str)
def test_a_small_experiment_shows_a_real_response(design):
    sheet = sheet_of("a", **design)
    layout = layout_of(sheet)
    for seed in range(3):
        table = noise_for(sheet, np.random.default_rng(seed), shared=0.2)
        plant(table, sheet, slice(60), np.linspace(0, 3, len(design["times"])))
        evidence = weigh(layout, in_order(table, layout))
        assert evidence.responds
        assert evidence.is_changing[:60].mean() > 0.8


@pytest.mark.parametrize(
    "design",
    [
        {"n": 4},
        {"conditions": "a", "times": (0, 1)},
        {"subjects": "nested"},
        {"subjects": "crossed", "is_lent": True},
        {"conditions": "a", "times": range(12), "n": 1},
    ],
    ids=str,
)
def test_p_values_are_uniform_under_shared_noise(design):
    """Samples come in no order, so one fixed set of shuffles meets another table each time."""
    sheet, random = sheet_of(**design), np.random.default_rng(0)
    model = LinearModel(layout := layout_of(sheet))
    tables = [noise_for(sheet, random, 60, shared=1) for _ in range(30)]
    p = np.array([judge_experiment(model.fit(in_order(table, layout))).p_value for table in tables])
    assert (p <= 0.05).sum() <= 5
    assert 0.35 < p.mean() < 0.65


@pytest.mark.parametrize("trouble", ["dropouts", "batch"])
def test_who_left_early_or_when_a_batch_was_run_is_no_response(trouble):
    sheet = sheet_of("a", range(4), 8, subjects="nested")
    is_second, is_late = sheet.subject > "a3", sheet.time > 1
    if trouble == "dropouts":
        sheet = sheet[~(is_second & is_late)]
    else:
        is_second = is_late ^ (sheet.pop("subject") == "a0")
        sheet["batch"] = np.where(is_second, "y", "x")
    table, layout = noise_for(sheet, np.random.default_rng(0)), layout_of(sheet)
    table.iloc[:100] += 3 * is_second[sheet.index].to_numpy()
    evidence = weigh(layout, in_order(table, layout))
    assert not evidence.responds
    assert np.abs(np.diff(evidence.model.means(evidence.values)[:100].mean(axis=0))).max() < 0.1


@pytest.mark.parametrize(("n_times", "n"), [(3, 4), (4, 3), (6, 2), (8, 2)])
@pytest.mark.parametrize("level", [0, 8])
def test_a_single_step_is_a_response(n_times, n, level):
    """Many shuffles keep the first time's samples together. Ratios have no levels of their own."""
    sheet, random = sheet_of("a", range(n_times), n), np.random.default_rng(0)
    layout = layout_of(sheet)
    values = random.normal(level, level / 8, (1000, 1)) + random.normal(0, 0.3, (1000, len(sheet)))
    values[:60] += 1.5 * (layout.times[layout.point_of] > 0)
    assert weigh(layout, values).responds
