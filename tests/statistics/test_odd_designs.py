"""Designs at the edges, from the table to the views. A warning from NumPy fails a test."""

import numpy as np
import pytest

from modstore.statistics.evidence import weigh
from modstore.statistics.linear_model import LinearModel
from modstore.statistics.responses import differences, responses
from modstore.statistics.samples import misplaced, mistaken_subjects, outliers
from tests.designs import in_order, layout_of, noise_for, plant, sheet_of

PLAIN, PAIRED = sheet_of(), sheet_of(subjects="nested")
SHEETS = {
    "plain": PLAIN,
    "patients": PAIRED,
    "one time": PLAIN[(PLAIN.condition == "a") | (PLAIN.time == 1)],
    "other grids": PLAIN.assign(time=PLAIN.time * np.where(PLAIN.condition == "a", 1, 2)),
    "no shared time": PLAIN.assign(time=PLAIN.time + 5 * (PLAIN.condition == "a")),
    "18 conditions": sheet_of("abcdefghijklmnopqr", n=2, is_lent=True),
    "a batch for each time": PLAIN.assign(batch=PLAIN.time.astype(str)),
    "a batch for each sample": PLAIN.assign(batch=PLAIN["sample"]),
    "some subjects unknown": PAIRED.replace({"subject": {"a0": ""}}),
    "curve": sheet_of(times=range(10), n=1, subjects="nested"),
    "long curve": sheet_of("a", times=range(300), n=1),
}
DAMAGE = {
    "none": lambda values, at: values,
    "one gene": lambda values, at: values[:1],
    "five genes": lambda values, at: values[:5],
    "most genes flat": lambda values, at: np.vstack(
        [values[:10], np.zeros_like(values), values * 0 + 2]
    ),
    "a time missing": lambda values, at: np.where(at[1], np.nan, values),
    "the start missing": lambda values, at: np.where(at[0], np.nan, values),
    "a gene with one value": lambda values, at: np.vstack(
        [values, np.r_[1, values[0, 1:] * np.nan]]
    ),
    "half missing": lambda values, at: np.where(values * 1000 % 1 < 0.5, np.nan, values),
}


@pytest.mark.parametrize("name", SHEETS)
def test_every_answer_is_a_probability_or_unknown(name):
    sheet = SHEETS[name]
    layout, table = layout_of(sheet, "a"), noise_for(sheet, np.random.default_rng(0), 25)
    model = LinearModel(layout)
    for label, damage in DAMAGE.items():
        values = damage(in_order(table, layout), layout.is_at)
        evidence = weigh(layout, values)
        assert not (evidence.tests.log_p > 0).any(), label
        assert not np.isinf(evidence.errors).any(), label
        assert not (evidence.is_changing & (np.ptp(values, axis=1) == 0)).any(), label
        assert not misplaced(model, values) + mistaken_subjects(model, values), label
        assert not outliers(model, values) or label == "half missing", label
        fit = model.fit(values, moderated=False)
        for found in (responses(fit, is_tested=True), differences(fit)):
            assert not (found.log_p > 0).any(), label


def test_flat_genes_do_not_make_noise_in_the_others_significant():
    layout, table = layout_of(PLAIN), noise_for(PLAIN, np.random.default_rng(0), 1000)
    table.iloc[400:] = 0
    assert weigh(layout, in_order(table, layout)).is_changing.sum() <= 1


def test_copies_of_columns_are_no_replicates():
    single = sheet_of(n=1)
    table = noise_for(single, np.random.default_rng(0))
    plant(table, single, slice(50), [0, 1, 2])
    assert weigh(layout_of(PLAIN), np.repeat(table.to_numpy(), 3, axis=1)) is None
