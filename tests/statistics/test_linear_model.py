"""The model against its naive twin, on designs drawn at random."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from modstore.statistics.evidence import weigh
from modstore.statistics.gene_tests import run_gene_tests
from modstore.statistics.linear_model import LinearModel
from modstore.statistics.tails import log_adjusted, log_f_tail
from tests import naive_model
from tests.designs import in_order, layout_of, noise_for, plant, sheet_of

DESIGNS = {
    "plain": {},
    "no time 0": {"times": (1, 2, 4)},
    "crossed": {"subjects": "crossed"},
    "nested": {"subjects": "nested"},
    "nested with no time 0": {"subjects": "nested", "times": (1, 2, 4)},
    "lent": {"is_lent": True},
    "lent and crossed": {"is_lent": True, "subjects": "crossed"},
}


def drawn(design, seed, n_genes, gaps):
    """An unbalanced sheet, which has batches if the seed is odd, and its values."""
    random = np.random.default_rng(seed)
    sheet = sheet_of("abc"[: random.integers(2, 4)], n=5, **DESIGNS[design])
    names = sheet["sample"].unique()
    sheet = sheet[~sheet["sample"].isin(random.choice(names, 4))]
    if seed % 2:
        batches = dict(zip(names, random.choice(list("xyz"), len(names)), strict=True))
        sheet = sheet.assign(batch=sheet["sample"].map(batches))
    table = noise_for(sheet, random, n_genes)
    plant(table, sheet, slice(4), [0, 1, 2], "b")
    table = table.mask(random.random(table.shape) < gaps)
    return sheet, table, naive_model.Model(sheet, [k for k in ("subject", "batch") if k in sheet])


def assert_tests_agree(sheet, table, twin, moderated):
    layout = layout_of(sheet, "a")
    tests = run_gene_tests(LinearModel(layout).fit(in_order(table, layout), moderated))
    assert len(tests.columns) == 2 * len(twin.conditions) + 1
    for (test, condition), at in tests.columns.items():
        if test == "time":
            null = twin.no_change([condition] if condition else twin.conditions)
        else:
            null = twin.no_difference(["a", condition] if condition else twin.conditions)
        expected = twin.p_values(table[twin.names].to_numpy(), null, moderated)
        assert_allclose(np.exp(tests.log_p[:, at]), expected, rtol=1e-6, err_msg=test)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("design", DESIGNS)
def test_moderated_tests_agree_with_the_twin(design, seed):
    assert_tests_agree(*drawn(design, seed, 40, gaps=0.05), moderated=True)


@pytest.mark.parametrize("seed", range(2, 4))
@pytest.mark.parametrize("design", DESIGNS)
def test_genes_that_lack_whole_points_and_subjects_agree_too(design, seed):
    sheet, table, twin = drawn(design, seed, 25, gaps=0.45)
    assert_tests_agree(sheet, table, twin, moderated=False)
    layout = layout_of(sheet)
    model, values = LinearModel(layout), in_order(table, layout)
    contrasts = layout.contrasts(layout.baselines)
    found, means = model.fit(values, moderated=False).estimate(contrasts), model.means(values)
    for at in np.flatnonzero(contrasts.any(axis=1)):
        expected = np.array([twin.estimate(y, contrasts[at]) for y in table[twin.names].values]).T
        assert_allclose([found.values[:, at], found.errors[:, at]], expected, atol=1e-6)
        is_known, changes = ~np.isnan(expected[0]), means[:, at] - means[:, layout.baselines[at]]
        assert_allclose(changes[is_known], expected[0, is_known], atol=1e-6)


@pytest.mark.parametrize("is_lent", [False, True])
@pytest.mark.parametrize("n_times", [10, 25])
def test_the_smooth_curve_agrees_with_the_twin(n_times, is_lent):
    random = np.random.default_rng(n_times)
    sheet = sheet_of(times=[step**2 for step in range(n_times)], n=1, is_lent=is_lent)
    table = noise_for(sheet, random, 40)
    table = table.mask(random.random(table.shape) < 0.05)
    assert_tests_agree(sheet, table, naive_model.Model(sheet, n_terms=n_times // 2), True)


def test_a_gap_between_groups_of_patients_has_the_error_of_a_t_test():
    sheet = sheet_of(times=(0, 1), n=6, subjects="nested")
    table, layout = noise_for(sheet, np.random.default_rng(0), 10), layout_of(sheet, "a")
    found = LinearModel(layout).fit(in_order(table, layout), moderated=False)
    pooled = table.T.groupby([sheet.condition.values, sheet.time.values]).var().mean()
    errors = found.estimate(layout.contrasts(layout.references)).errors
    assert_allclose(errors[:, 3], np.sqrt(pooled * 2 / 6))


def test_a_patient_with_no_values_does_not_shrink_the_gap_between_groups():
    sheet = sheet_of(subjects="nested")
    values = np.where(sheet.condition == "a", 5.0, 9.0)[None]
    values[:, sheet.subject == "b0"] = np.nan
    assert_allclose(LinearModel(layout_of(sheet)).means(values), [[5, 5, 5, 9, 9, 9]], atol=1e-7)


@pytest.mark.parametrize("design", DESIGNS)
def test_order_and_scale_do_not_matter(design):
    sheet, table, _ = drawn(design, 1, 60, gaps=0.05)
    renamed = {name: f"x{999 - number}" for number, name in enumerate(table.columns)}
    layouts = layout_of(sheet, "a"), layout_of(sheet.replace({"sample": renamed}), "a")
    first = weigh(layouts[0], in_order(table, layouts[0]))
    second = weigh(layouts[1], in_order(table.rename(columns=renamed), layouts[1])[::-1] * 0.3 - 7)
    assert_allclose(first.tests.log_p, second.tests.log_p[::-1], atol=1e-6)
    assert_allclose(first.errors * 0.3, second.errors[::-1], atol=1e-6)


def test_tails_and_adjustment_agree_with_scipy():
    ratios = np.geomspace(0.01, 1e4, 30)
    assert_allclose(log_f_tail(ratios, 4, 20), stats.f.logsf(ratios, 4, 20), atol=1e-9)
    # With 2 degrees of freedom above, the tail has a closed form that never underflows.
    assert_allclose(log_f_tail(ratios, 2, 2000), -1000 * np.log1p(ratios / 1000), rtol=1e-9)
    p = np.random.default_rng(0).random(50) ** 3
    adjusted = np.exp(log_adjusted(np.log(np.r_[p, np.nan])))
    assert_allclose(adjusted, np.r_[stats.false_discovery_control(p), np.nan])
