"""Whole tables whose design takes the names, the file's own columns and the values together."""

import numpy as np
import pandas as pd
import pytest

from modstore import InputError
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.ingest.blocks import with_subjects
from modstore.ingest.experiment import build_experiment
from modstore.ingest.guess import guess_scale
from modstore.ingest.sources import as_file
from tests.formats.test_sample_names import spelled_out
from tests.helpers import write, write_matrix
from tests.ingest.test_sheets import courses, crossed, design


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(table, sheet=None, **options):
    file = as_file(table)
    read = read_expression(file, DesignOptions(sheet and as_file(sheet), **options))
    return with_subjects(build_experiment(file, read, "data", None))


def noise(n_columns, n_genes=200):
    return np.random.default_rng(n_columns).normal(8, 0.3, (n_genes, n_columns))


def named(scheme):
    names = [name for name, _ in spelled_out(scheme)]
    return load(write_matrix("data.tsv", noise(len(names)), names)).design


def subjects(found):
    return {sample.subject for sample in found.samples}


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("cold_0h;cold_2h_r{1|2}", {"cold": [0, 2, 2]}),
        ("LPS_{0|2}h;LPS_{0|2}h_R848", {"LPS": [0, 2], "LPS_R848": [0, 2]}),
        ("{00:00|00:30|02:00}_{1|2}", {"data": [0, 0, 0.5, 0.5, 2, 2]}),
        ("{0|2}h_{plus|minus}", {"minus": [0, 2], "plus": [0, 2]}),
        ("{0|2|4}h;{2|4}h_LPS", {"LPS": [0, 2, 4], "data": [0, 2, 4]}),
        ("{PBS|LPS}{1|2}_{0|2}h", {"LPS": [0, 0, 2, 2], "PBS": [0, 0, 2, 2]}),
        ("Th{1|2}_{0|2}h", {"Th1": [0, 2], "Th2": [0, 2]}),
        ("wt_{1|2}_{5|25}h", {"wt": [5, 5, 25, 25]}),
        ("{0|05|15}min;1h", {"data": [0, 5, 15, 60]}),
    ],
)
def test_names(scheme, expected):
    assert courses(named(scheme)) == expected


@pytest.mark.parametrize(
    "scheme", ["{0_25|0_5|1|2}h_{1|2}", "{0|05|1|2}h", "{22:00|00:00|02:00}", "{0|2}h_{1st|2nd}"]
)
def test_names_in_doubt_tell_python_where_the_draft_is(scheme):
    with pytest.raises(InputError, match="this error's `draft`") as raised:
        named(scheme)
    assert raised.value.draft.startswith("sample\ttime")


@pytest.mark.parametrize(
    ("header", "rows", "times", "unit"),
    [
        ("time,u", ["0,m", "30,m", "2,h"], [0, 30, 120], "min"),
        ("time", ["pre", "2 h post infection", "1 day post infection"], [0, 2, 24], "h"),
        ("time", ["00:00:00", "00:30:00", "26:00:00"], [0, 0.5, 26], "h"),
        ("time", ["0 hrs.", "2 hrs."], [0, 2], "h"),
    ],
)
def test_times_in_sheets(header, rows, times, unit):
    found = design(header, rows)
    assert (courses(found), found.time_unit) == ({"data": times}, unit)


@pytest.mark.parametrize(
    ("header", "rows", "problem"),
    [
        ("group,time", ["a,", "b,"], "'time' has no times"),
        ("time", ["2h post prime", "2h post boost"], "same start"),
        ("time", ["0h", "2h", "2h post"], "same start"),
        ("stage", ["E10.5", "E12.5", "P0"], "same start"),
        ("stage", ["P0", "P7", "adult"], "'adult' has no plain place"),
        ("time,soil", crossed("0 1 2", "d w"), "could hold conditions"),
    ],
)
def test_sheets_in_doubt(header, rows, problem):
    with pytest.raises(InputError, match=problem):
        design(header, rows)


def series_matrix(title, *tags):
    """Two treatments of three donors' cells at three times."""
    points = [(c, d, t) for c in ("LPS", "mock") for d in (1, 2, 3) for t in (0, 2, 6)]
    cells = [
        {"c": c, "d": d, "t": t, "who": ("JD", "MK", "PL")[d - 1], "n": n}
        for n, (c, d, t) in enumerate(points, 1)
    ]
    return write(
        "series.txt",
        ["!Sample_title", *(title.format(**each) for each in cells)],
        *(["!Sample_characteristics_ch1", *(tag.format(**each) for each in cells)] for tag in tags),
        ["!series_matrix_table_begin"],
        ["ID_REF", *(f"GSM{each['n']}" for each in cells)],
        *([f"probe{row}", *values] for row, values in enumerate(noise(len(cells)))),
        ["!series_matrix_table_end"],
    )


@pytest.mark.parametrize(
    ("title", "tags"),
    [
        ("cells {t}h S{n}", ["treatment: {c}", "donor: {who}"]),
        ("{c} {t}h rep{d}", ["tissue: blood", "donor: {who}"]),
        ("{who}_{c}_{t}h", ["treatment: {c}", "donor: {who}"]),
        ("HD{d}_{c}_{t}h", ["treatment: {c}", "donor: {who}"]),
    ],
)
def test_characteristics_count_when_the_titles_hold_the_times(title, tags):
    found = load(series_matrix(title, *tags)).design
    assert courses(found) == {name: [0, 0, 0, 2, 2, 2, 6, 6, 6] for name in ("LPS", "mock")}
    assert (subjects(found), found.time_unit) == ({"JD", "MK", "PL"}, "h")
    assert not any("names" in heading for heading in found.attributes)


def test_an_unknown_characteristic_is_asked_about_beside_titles_with_times():
    path = series_matrix("cells {t}h S{n}", "additive: {c}")
    with pytest.raises(InputError, match="--condition 'additive'"):
        load(path)
    assert set(courses(load(path, conditions=("additive",)).design)) == {"LPS", "mock"}


@pytest.mark.parametrize(
    ("header", "levels", "n_subjects"),
    [
        ("treatment,mouse", "own", 6),
        ("treatment,mouse", "none", 6),
        ("treatment,mouse", "shared", 3),
        ("treatment,patient", "own", 6),
        ("treatment,donor", "none", 3),
        ("treatment,donor", "shared", 3),
        ("tissue,mouse", "none", 3),
    ],
)
def test_the_values_decide_whether_subject_1_is_one_subject(header, levels, n_subjects):
    rows = crossed("a b", "1 2 3", "0 1 2 4")
    place = {"own": np.arange(24) // 4, "shared": np.arange(24) // 4 % 3, "none": [0] * 24}[levels]
    values = noise(24) + np.random.default_rng(0).normal(0, 0.5, (200, 6))[:, place]
    names = [f"x{number}" for number in range(24)]
    sheet = write("s.csv", f"id,{header},day", *map(",".join, zip(names, rows, strict=True)))
    found = load(write_matrix("data.tsv", values, names), sheet).design
    assert len(subjects(found)) == n_subjects
    assert ("one name is one subject" in found.reading) == (n_subjects == 3)


@pytest.mark.parametrize("word", ["BH", "DE", "-log10p"])
def test_statistics_under_any_name_do_not_displace_fold_changes(word):
    random = np.random.default_rng(0)
    changes, shares = random.normal(0, 1, (200, 3)), random.uniform(0, 1, (200, 3))
    others = {"BH": shares, "DE": np.round(2 * shares - 1), "-log10p": -np.log10(shares)}[word]
    names = [f"{kind}_{hour}h" for kind in ("LFC", word) for hour in (1, 2, 4)]
    found = load(write_matrix("data.tsv", np.hstack([changes, others]), names))
    assert found.values == pytest.approx(changes, abs=1e-3)


def test_protein_groups_are_named_by_gene_where_that_merges_none():
    table = pd.DataFrame(
        {
            "Protein IDs": ["P1;P2", "P3", "P4", "P4-2", "P5", "REV__P6"],
            "Gene names": ["TP53", "H4C1;H4C2", "TPM1", "TPM1", "", "TP53"],
            "LFQ intensity 0h": 1e7,
            "LFQ intensity 2h": 2e7,
        }
    )
    table.to_csv("groups.txt", sep="\t", index=False)
    assert list(load("groups.txt").genes) == ["TP53", "H4C1", "P4", "P4-2", "P5"]


def test_a_few_whole_numbers_beside_a_fraction_are_not_counts():
    assert guess_scale(np.array([[120.5, 340, 560], [7, 8, 9]])) == "linear"


@pytest.mark.parametrize("whole", [1, 100])
def test_shares_of_a_sample_are_linear(whole):
    amounts = np.exp(np.random.default_rng(0).normal(0, 1.5, (500, 6)))
    assert guess_scale(whole * amounts / amounts.sum(axis=0)) == "linear"
