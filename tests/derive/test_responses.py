"""What a module does, against pandas and the naive model."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from modstore import Store
from modstore.statistics.linear_model import LinearModel
from modstore.statistics.responses import differences
from modstore.statistics.set_scores import set_scores, weakest_log_p
from tests import naive_model
from tests.designs import in_order, layout_of, noise_for, plant, sheet_of

SHEET = sheet_of(["act", "mock"], (0, 2, 6, 24), 4, is_lent=True)
SETS = {
    "induced": range(30),
    "shared": range(30, 60),
    "idle": range(60, 90),
    "gappy": range(90, 95),
}


@pytest.fixture(scope="module")
def table():
    values = noise_for(SHEET, random := np.random.default_rng(0), 200)
    plant(values, SHEET, slice(30), [0, 0.1, 1, 2], ["act"])
    plant(values, SHEET, slice(30, 60), [0, -2, -1, 0])
    values.iloc[90:95] = values.iloc[90:95].mask(random.random((5, values.shape[1])) < 0.3)
    values.iloc[90:95, 5] = np.nan
    return values


@pytest.fixture(scope="module")
def imported(tmp_path_factory, table):
    store = Store(tmp_path_factory.mktemp("responses") / "store.duckdb")
    store.add("expression", table, samples=SHEET, drop=["act_6_1"])
    members = [(table.index[row], label) for label, rows in SETS.items() for row in rows]
    store.add("modules", pd.DataFrame(members, columns=["gene", "cluster"]))
    return store


@pytest.fixture(scope="module")
def scores(table):
    used = table.drop(columns="act_6_1")
    levels = used.mean(axis=1)
    centred = used.sub(levels, axis=0)
    return pd.DataFrame(
        {k: centred.iloc[v].mean() + levels.iloc[v].mean() for k, v in SETS.items()}
    )


def view(store, name, *keys):
    rows = store.sql(f"SELECT label, own.* FROM {name} AS own JOIN modules USING (module_id)")
    return rows.set_index(["label", *keys]).sort_index()


def test_scores_are_the_means_of_the_genes(imported, scores):
    expected = scores.unstack().dropna().sort_index()
    found = view(imported, "module_scores", "sample").score
    assert found.index.tolist() == expected.index.tolist()
    assert_allclose(found, expected, rtol=1e-6)


def test_responses(imported, scores):
    found = view(imported, "module_responses", "condition")
    sheet = SHEET[SHEET["sample"].isin(scores.index)]
    means = sheet.join(scores, on="sample").groupby(["condition", "time"])[list(SETS)].mean()
    twin = naive_model.Model(sheet)
    for (label, condition), row in found.iterrows():
        changes = means.loc[condition, label] - means.loc[(condition, 0), label]
        assert row.peak == changes.abs().idxmax()
        p = twin.p_values(scores.loc[twin.names, [label]].T.values, twin.no_change([condition]))
        assert_allclose([row.change, row.p_value], [changes[row.peak], p.item()], rtol=1e-4)
    assert_allclose(found.p_adjusted, stats.false_discovery_control(found.p_value), rtol=1e-4)
    assert found[["direction", "onset"]].dropna().to_records().tolist() == [
        ("induced", "act", "up", 6),
        ("shared", "act", "down", 2),
        ("shared", "mock", "down", 2),
    ]


def test_differences(imported, scores):
    found = view(imported, "module_differences")
    means = SHEET.join(scores, on="sample").groupby(["condition", "time"])[list(SETS)].mean()
    gaps = means.loc["act"] - means.loc["mock"]
    assert set(zip(found.condition, found.versus, strict=True)) == {("act", "mock")}
    assert_allclose(
        found.difference, [gaps.loc[gaps[k].abs().idxmax(), k] for k in found.index], 1e-5
    )
    assert found.first_time.dropna().to_dict() == {"induced": 6}


def test_a_gap_that_was_not_tested_is_not_in_the_difference():
    sheet = sheet_of(times=(1, 2, 3), n=5, subjects="nested")
    table, layout = noise_for(sheet, np.random.default_rng(0), 5), layout_of(sheet)
    plant(table, sheet, slice(5), [9, 9, 12], "b")
    found = differences(LinearModel(layout).fit(in_order(table, layout), moderated=False))
    assert_allclose(found.largest, 3, atol=0.7)
    assert (found.onset == 3).all()


def test_an_opposite_member_is_mirrored():
    values = np.array([[4.0, 6.0], [11.0, 9.0]])
    assert set_scores(values, np.arange(2), np.array([2]), np.array([1, -1])).tolist() == [
        [6.5, 8.5]
    ]


@pytest.mark.parametrize("gaps", [0, 0.1])
def test_the_weakest_p_value_is_that_of_refitting_without_each_sample_and_subject(gaps):
    sheet, random = sheet_of(n=4, subjects="nested"), np.random.default_rng(0)
    table, layout = noise_for(sheet, random, 6), layout_of(sheet)
    plant(table, sheet, slice(4), [0, 0.5, 1])
    table = table.mask(random.random(table.shape) < gaps)
    twin, model = naive_model.Model(sheet, ["subject"]), LinearModel(layout)
    units = [sheet[kind] == label for kind in ("sample", "subject") for label in {"", *sheet[kind]}]
    each = [twin.p_values(np.where(unit, np.nan, table), twin.no_change("ab")) for unit in units]
    found = weakest_log_p(model, in_order(table, layout), model.time_effect())
    assert_allclose(np.exp(found), np.max(each, axis=0), rtol=1e-6)


def test_the_cytokines_of_t_cells_rise_early_and_only_on_activation(store, data):
    store.add("expression", data / "human/tcell.tsv.gz", samples=data / "human/tcell_samples.tsv")
    store.add("modules", pd.DataFrame({"gene": ["IL2", "IFNG"], "cluster": "cytokines"}))
    response = view(store, "module_responses", "condition").loc["cytokines", "act"]
    assert (response.direction, response.onset) == ("up", 6)
    assert view(store, "module_differences").first_time.tolist() == [6]
