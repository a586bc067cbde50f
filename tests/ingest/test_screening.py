"""Excluded samples, swaps, confounded batches and the choice of a control arm."""

import numpy as np
import pandas as pd
import pytest

from modstore import ModstoreError
from modstore.ingest.readers import expression_input
from tests.designs import noise_for, plant, sheet_of
from tests.helpers import column

SHEET = sheet_of(["act", "mock"], n=4)


def responding(sheet=SHEET, n_genes=300):
    table = noise_for(sheet, np.random.default_rng(0), n_genes, shared=0.2)
    plant(table, sheet, slice(60), [0, 3, 0.5], [sheet.condition.iloc[0]])
    plant(table, sheet, slice(60, 100), [0, 0, -3])
    return table


def read(table, sheet=SHEET, **options):
    """The data set's row, and the reason for each sample that is excluded."""
    tables = expression_input(table, "study", samples=sheet, **options).read().tables
    reasons = {row["sample"]: row["excluded"] for row in tables["samples"].to_pylist()}
    return tables["datasets"].to_pylist()[0], {k: v for k, v in reasons.items() if v}


def test_clean_data_has_no_notes():
    dataset, excluded = read(responding())
    assert (dataset["notes"], excluded) == ([], {})


def test_a_gross_outlier_is_excluded_unless_kept():
    table = responding()
    table["act_1_2"] += np.random.default_rng(1).normal(0, 1.5, len(table))
    dataset, excluded = read(table)
    assert list(excluded) == ["act_1_2"]
    assert "--keep act_1_2" in dataset["notes"][0]
    assert read(table, keep=["act_1_2"])[1] == {}
    assert list(read(table * 0.3, scale="log2")[1]) == ["act_1_2"]


def test_the_one_odd_sample_of_a_real_experiment_is_excluded(data):
    files = data / "human/endoderm.tsv.gz", data / "human/endoderm_samples.tsv"
    assert list(read(*files)[1]) == ["D2_28815"]


def test_a_failed_library_is_excluded_unless_kept():
    means = 2 ** responding()
    means["mock_2_0"] *= 0.01
    table = means.apply(np.random.default_rng(0).poisson)
    assert "library failed" in read(table)[1]["mock_2_0"]
    assert read(table, keep=["mock_2_0"])[1] == {}


def test_a_copied_column_does_not_get_the_other_samples_excluded():
    table = responding()
    for name in table.columns[table.columns.str.endswith("_1")]:
        table[name] = table[name[:-1] + "0"] + np.random.default_rng(0).normal(0, 0.02, len(table))
    assert read(table)[1] == {}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"drop": ["act_9_9"]}, "act_9_9"),
        ({"drop": ["act_0_0"], "keep": ["act_0_0"]}, "both"),
        ({"drop": SHEET["sample"][SHEET.time > 0].tolist()}, "two times"),
        ({"drop": SHEET["sample"].tolist()}, "two times"),
        ({"drop": SHEET["sample"][12:].tolist(), "reference": "mock"}, "mock"),
    ],
)
def test_impossible_exclusions_are_refused(options, message):
    with pytest.raises(ModstoreError, match=message):
        read(responding(), **options)


@pytest.mark.parametrize(
    ("is_lent", "dropped"),
    [
        (False, "act_1_|mock_0_1"),
        (False, "mock_0_"),
        (False, "mock_"),
        (False, "mock_1_"),
        (True, "start_0_1"),
        (True, "start_"),
        (True, "act_"),
    ],
)
def test_dropping_samples_is_as_if_they_were_never_there(store, is_lent, dropped):
    sheet = sheet_of(["act", "mock"], n=4, subjects="crossed", is_lent=is_lent)
    table, is_out = responding(sheet, 120), sheet["sample"].str.match(dropped)
    names = list(sheet["sample"][is_out].unique())
    store.add("expression", table, name="dropped", samples=sheet, drop=names)
    store.add("expression", table.drop(columns=names), name="absent", samples=sheet[~is_out])
    for name in ("dropped", "absent"):
        store.mine(name, miners="ccc")
    for view in ("expression", "gene_tests", "gene_changes"):
        query = f"SELECT * EXCLUDE dataset FROM {view} WHERE dataset = ? ORDER BY ALL"
        pd.testing.assert_frame_equal(store.sql(query, ["dropped"]), store.sql(query, ["absent"]))
    query = "SELECT DISTINCT sample FROM replicates WHERE dataset = 'dropped'"
    assert set(column(store, query)) == set(table.columns)
    assert store.report("dropped", formats="html")


def test_swapped_labels_are_named_and_kept():
    swap = {"act_1_0": "mock_2_0", "mock_2_0": "act_1_0"}
    dataset, excluded = read(responding().rename(columns=swap))
    assert excluded == {}
    assert "act_1_0 is labelled act at time 1 but looks like mock at time 2" in dataset["notes"][0]


def test_swapped_subjects_are_named():
    sheet = sheet_of(["act", "mock"], n=4, subjects="crossed")
    table = responding(sheet).rename(columns={"act_1_0": "act_1_3", "act_1_3": "act_1_0"})
    assert "act_1_3 is labelled subject s3 but looks like s0" in read(table, sheet)[0]["notes"][0]


@pytest.mark.parametrize(
    ("batches", "note"),
    [
        (SHEET.index % 2, None),
        (SHEET.time, "each holds one time"),
        (SHEET.time == 2, "a change at time 2 cannot be told"),
        (SHEET.condition, "confounded with the conditions"),
    ],
)
def test_confounded_batches_are_said_to_be_so(batches, note):
    sheet = SHEET.assign(batch=[f"run {each}" for each in batches])
    notes = read(responding(sheet), sheet, batch="batch")[0]["notes"]
    assert [note in each for each in notes] == ([True] if note else [])


@pytest.mark.parametrize(
    ("conditions", "control"),
    [
        (["LPS", "PBS"], "PBS"),
        (["wild type", "mutant"], "wild type"),
        (["infected", "non-infected"], "non-infected"),
        (["wt_mock", "wt_cold", "ko_mock", "ko_cold"], "wt_mock"),
        (["responder", "non-responder"], "first"),
        (["cold", "heat"], "first"),
        (["mock", "DMSO", "drug"], "first"),
    ],
)
def test_the_control_arm_is_the_one_plain_from_its_name(conditions, control):
    sheet = sheet_of(conditions, n=2)
    dataset, _ = read(noise_for(sheet, np.random.default_rng(0), 20), sheet)
    assert dataset["reference"] == control
    assert ("control arm" in dataset["reading"]) == (control != "first")
