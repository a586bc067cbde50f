"""What is read from sample sheets as people and programs write them."""

import random
from itertools import product

import numpy as np
import pandas as pd
import pytest
from anndata import AnnData

from modstore import InputError
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.ingest.design import tidy_design
from modstore.ingest.lanes import merge_lanes
from modstore.ingest.sources import as_file
from tests.helpers import write, write_matrix


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(table, sheet=None, scale="counts", **options):
    file = as_file(table)
    given = DesignOptions(sheet and as_file(sheet), **options)
    read = merge_lanes(read_expression(file, given), scale)
    return read, tidy_design(file, read.design, "data")


def design(header, rows, names=None, **options):
    """The design of a sheet, to which a first column of sample names is added."""
    names = names or [f"x{number}" for number in range(len(rows))]
    columns = list(dict.fromkeys(names))
    write_matrix("data.tsv", np.arange(3.0 * len(columns)).reshape(3, -1), columns)
    sheet = write("sheet.csv", f"id,{header}", *map(",".join, zip(names, rows, strict=True)))
    return load("data.tsv", sheet, **options)[1]


def crossed(*factors):
    return [",".join(row) for row in product(*(factor.split() for factor in factors))]


def courses(found):
    names = dict.fromkeys(sample.condition for sample in found.samples)
    return {name: [s.time for s in found.samples if s.condition == name] for name in names}


def labels(found, field):
    return {getattr(sample, field) for sample in found.samples}


@pytest.mark.parametrize(
    "heading",
    ["patient", "Patient code", "donor_id", "SubjectID", "Individual", "mouse", "Animal No.",
     "participant.id", "donor:ch1", "Characteristics[individual]", "blood donor", "USUBJID"],
)  # fmt: skip
def test_subjects_are_blocks(heading):
    rows = crossed("a b", "0 3")
    found = design(f"{heading},time", rows)
    assert (courses(found), labels(found, "subject")) == ({"data": [0, 0, 3, 3]}, {"a", "b"})
    found = design(f"{heading},time", rows, conditions=(heading,))
    assert (courses(found), labels(found, "subject")) == ({"a": [0, 3], "b": [0, 3]}, {""})


@pytest.mark.parametrize("heading", ["batch", "Seq_Batch", "batchID", "block", "plate", "seq_run"])
def test_batches(heading):
    rows = crossed("1 2", "0 3")
    assert labels(design(f"{heading},time", rows), "batch") == {"1", "2"}
    assert labels(design(f"{heading},time", rows, batch="none"), "batch") == {""}


def test_options_name_and_silence_columns():
    rows = crossed("a b", "u v", "0 3")
    found = design("line,kit,time", rows, subject="line", batch="kit")
    assert (labels(found, "subject"), labels(found, "batch")) == ({"a", "b"}, {"u", "v"})
    found = design("donor,replicate,time", rows, subject="none")
    assert labels(found, "subject") == labels(found, "replicate") == {""}
    with pytest.raises(InputError, match="Name one with --batch"):
        design("rna_batch,seq_batch,time", rows)


@pytest.mark.parametrize(
    ("heading", "groups", "n_subjects"),
    [
        ("genotype", "a b", 4),
        ("sex", "F M", 4),
        ("Species", "human chimp", 4),
        ("group", "responder non-responder", 4),
        ("condition", "WT KO", 4),
        ("condition", "WT_LPS WT_PBS KO_LPS KO_PBS", 4),
        ("treatment", "LPS PBS", 2),
        ("tissue", "liver lung", 2),
    ],
)
def test_labels_that_restart_in_each_group(heading, groups, n_subjects):
    found = design(f"{heading},mouse,time", crossed(groups, "1 2", "0 3"))
    assert len(labels(found, "subject")) == n_subjects


@pytest.mark.parametrize(
    "heading", ["reproductive_status", "repressor", "reporter", "runner", "patient_type", "age"]
)
def test_a_heading_that_only_resembles_a_known_one_is_asked_about(heading):
    with pytest.raises(InputError, match=f"--condition '{heading}'"):
        design(f"{heading},time", crossed("a b", "0 3"))


def test_groups_with_one_later_time_are_not_averaged():
    rows = ["none,0", "none,0", "a,6", "a,6", "b,6", "b,6"]
    assert courses(design("treatment,time", rows)) == {"a": [0, 0, 6, 6], "b": [0, 0, 6, 6]}
    with pytest.raises(InputError, match="--condition 'carbon'"):
        design("carbon,time", rows)


def test_groups_sampled_in_turn_stay_apart():
    rows = crossed("a b", "wt", "0 2") + crossed("a b", "ko", "1 3")
    assert len(courses(design("treatment,genotype,time", rows))) == 4


@pytest.mark.parametrize("form", ["{}_{}h", "{}.{}", "{1}h {0}", "{}_T{}"])
def test_groups_that_hold_their_time(form):
    rows = [f"{form.format(name, time)},{time}" for name in ("cold", "heat") for time in (0, 2, 6)]
    assert courses(design("group,time", rows)) == {"cold": [0, 2, 6], "heat": [0, 2, 6]}


def test_measurements_and_facts_about_subjects_raise_no_question():
    draw = random.Random(0)
    rows = [
        f"p{p},{time},{30 + p},{'FM'[p % 2]},{draw.randint(80, 99) / 10},{draw.randint(20, 40)}"
        for p in range(6)
        for time in (0, 1, 3, 7)
    ]
    assert list(courses(design("patient,day,age,sex,RIN,yield", rows))) == ["data"]


@pytest.mark.parametrize("heading", ["unit", "time_unit", "Units", "Unit[time unit]", "scale"])
def test_a_column_of_units(heading):
    found = design(f"time,{heading}", ["0,min", "30,Minutes", "2,h"])
    assert (courses(found), found.time_unit) == ({"data": [0, 30, 120]}, "min")


def test_other_units_are_not_the_times():
    assert design("time,age_unit,dose_unit", ["0,weeks,M", "2,weeks,M"]).time_unit is None
    with pytest.raises(InputError, match="line 4: 'hx' is not a unit"):
        design("time,unit", ["0,min", "30,min", "2,hx"])
    with pytest.raises(InputError, match="others have none"):
        design("time,unit", ["0,min", "30,", "2,h"])


@pytest.mark.parametrize(
    ("header", "rows", "times"),
    [
        ("visit", ["baseline", "week 2", "week 4"], [0, 2, 4]),
        ("timepoint", ["post", "pre"], [0, 1]),
        ("developmental stage", ["E10.5", "E9.5"], [9.5, 10.5]),
        ("collection_date", ["2024-02-28", "2024-03-01"], [0, 2]),
        ("visit,day", ["1,0", "2,7", "3,28"], [0, 7, 28]),
        ("time,run_date", ["0,2024-01-01", "5,2024-01-09"], [0, 5]),
    ],
)
def test_times_that_are_not_plain_numbers(header, rows, times):
    assert courses(design(header, rows)) == {"data": times}


def test_dates_count_from_each_subjects_first_only_on_a_common_schedule():
    first = ["a,2024-01-01", "a,2024-01-08", "a,2024-01-29"]
    found = design("patient,date", [*first, "b,2024-03-02", "b,2024-03-09"])
    assert courses(found) == {"data": [0, 0, 7, 7, 28]}
    found = design("patient,date", [*first, "b,2024-01-08", "b,2024-01-29"])
    assert courses(found) == {"data": [0, 7, 7, 28, 28]}
    with pytest.raises(InputError, match="Add a column `day`"):
        design("patient,date", [*first, "b,2024-03-02", "b,2024-03-11"])
    with pytest.raises(InputError, match="Add a column `day`"):
        design("replicate,date", [*first, "b,2024-03-02", "b,2024-03-09"])


def test_a_date_is_not_the_time_if_the_names_have_another():
    with pytest.raises(InputError, match="--time"):
        design("date", ["2024-01-01", "2024-01-01", "2024-01-02"], ["a_0h", "a_2h", "a_4h"])


@pytest.mark.parametrize("levels", ["+ -", "Na K", "ALL AML", "both one"])
def test_a_condition_that_looks_like_a_placeholder_keeps_its_time_0(levels):
    found = design("treatment,time", crossed(levels, "0 2"))
    assert courses(found) == {level: [0, 2] for level in levels.split()}


def test_a_column_of_flags_for_each_group():
    later = ["3,2,1,0,0", "3,3,0,1,0", "3,4,0,0,1", "9,5,1,0,0", "9,6,0,1,0", "9,7,0,0,1"]
    header, expected = "Time,Replicate,Control,Cold,Heat", [0, 3, 9]
    for start in (["0,1,1,1,1"], ["0,1,0,0,0"], ["0,1,1,0,0"]):
        found = courses(design(header, start + later))
        assert found == {"Control": expected, "Cold": expected, "Heat": expected}
    rows = [f"s{n},{row},5.5,{n}.1" for n, row in enumerate(["0,1,1,1,1", *later])]
    read, found = load(write("own.csv", f"sample,{header},ACT1,TUB2", *rows))
    assert (read.genes, len(courses(found))) == (["ACT1", "TUB2"], 3)
    with pytest.raises(InputError, match="--condition 'LPS,IFN'"):
        design("LPS,IFN,time", crossed("0 1", "0 1", "0 2"))


@pytest.mark.parametrize("start", ["0", "1", "-1"])
@pytest.mark.parametrize("name", ["Initiation", "NonInfected", "DMSO", "PBS", "non-infected", "-"])
def test_a_condition_with_only_the_first_time_is_the_baseline(name, start):
    found = design("condition,time", [f"{name},{start}", *crossed("infected mock", "2 4")])
    assert courses(found) == {name: [int(start), 2, 4] for name in ("infected", "mock")}


@pytest.mark.parametrize("name", ["NonInfected", "DMSO", "PBS", "uninfected", "no drug", "-"])
def test_a_control_course_lends_its_time_0(name):
    found = design("condition,time", [f"{name},0", f"{name},2", "+,2", "+,4"])
    assert courses(found) == {name: [0, 2], "+": [0, 2, 4]}


def test_a_baseline_stays_with_its_strain_and_its_subject():
    found = design("strain,drug,time", ["wt,input,0", *crossed("wt ko", "a b", "2")])
    assert courses(found) == {"ko_a": [2], "ko_b": [2], "wt_a": [0, 2], "wt_b": [0, 2]}
    rows = crossed("p1 p2", "screening", "0") + crossed("p1", "a", "2") + crossed("p2", "b", "2")
    found = design("patient,treatment,time", rows)
    assert {(s.condition, s.subject) for s in found.samples} == {("a", "p1"), ("b", "p2")}
    rows = ["Ann,0", "Bo,3", "Bo,6"]
    found = design("patient,time", rows, conditions=("patient",))
    assert courses(found) == {"Ann": [0], "Bo": [3, 6]}
    with pytest.raises(InputError, match="could be any of 'DMSO', 'PBS'"):
        design("drug,time", ["DMSO,0", "PBS,0", "a,1", "a,2"])


@pytest.mark.parametrize(
    ("header", "row", "n_samples"),
    [
        ("replicate,lane", "{rep},L{lane}", 4),
        ("bio_rep,tech_rep", "{rep},{lane}", 4),
        ("donor,lane", "d{rep},{lane}", 4),
        ("library", "lib{time}{rep}", 4),
        ("sample,run", "s{time}{rep},SRR{time}{rep}{lane}", 4),
        ("Experiment,BioSample", "SRX{time}{rep},SAMN{time}", 4),
        ("lane", "{lane}", 8),
        ("lane", "{rep}{lane}", 8),
        ("replicate,lane", "{rep}{lane},{lane}", 8),
        ("replicate,sex,lane", "{rep},{lane},{lane}", 8),
        ("replicate,batch,lane", "{rep},{lane},{lane}", 8),
        ("library,lane", "polyA,{lane}", 8),
        ("sample,run", "wt{time},SRR{time}{rep}{lane}", 8),
        ("Experiment,BioSample,Run", "SRX{time}{rep}{lane},SAMN{time}{rep},{time}{rep}{lane}", 8),
    ],
)
def test_lanes_are_merged_only_if_something_says_that_they_are_one(header, row, n_samples):
    rows = [
        f"{time}," + row.format(time=time, rep=rep, lane=lane)
        for time, rep, lane in product("03", "12", "12")
    ]
    assert len(design(f"time,{header}", rows).samples) == n_samples


@pytest.mark.parametrize(("scale", "expected"), [("counts", [3, 7]), ("log2", [1.5, 3.5])])
def test_the_values_and_attributes_of_lanes(scale, expected):
    table = write("data.tsv", "gene\ta_L001\ta_L002\tb_L001\tb_L002", "A\t1\t2\t3\t4")
    rows = ["a_L001,0,1,1", "a_L002,0,1,2", "b_L001,2,1,1", "b_L002,2,1,2"]
    read, found = load(table, write("sheet.csv", "id,time,replicate,lane", *rows), scale)
    assert (read.samples, read.values.tolist()) == (["a", "b"], [expected])
    assert found.attributes["lane"] == {"a": "1; 2", "b": "1; 2"}


def test_a_sample_with_a_row_for_each_fastq_file_is_one_sample():
    rows = ["a1.fq,0,1", "a2.fq,0,2", "b1.fq,2,1"]
    found = design("fastq_1,time,batch", rows, ["a", "a", "b"])
    assert courses(found) == {"data": [0, 2]}
    assert found.attributes["fastq_1"] == {"a": "a1.fq; a2.fq", "b": "b1.fq"}


def test_a_series_whose_donors_ages_vary_takes_its_times_from_the_titles():
    lines = [
        "!Series_title\tx",
        "!Sample_title\tLPS_0h\tLPS_0h\tLPS_4h\tLPS_4h",
        "!Sample_characteristics_ch1\tage: 31\tage: 45\tage: 31\tage: 45",
        "!series_matrix_table_begin",
        "ID_REF\tG1\tG2\tG3\tG4",
        "A\t1\t2\t3\t4",
        "!series_matrix_table_end",
    ]
    found = load(write("series.txt", *lines))[1]
    assert (labels(found, "time"), found.attributes["age"]["G2"]) == ({0, 4}, "45")


@pytest.mark.parametrize("seed", range(25))
def test_the_order_of_rows_and_columns_does_not_change_the_design(seed):
    draw = random.Random(seed)
    drugs = draw.choice([["+", "-"], ["LPS", "PBS", "IL4"], ["0", "10"]])
    times = [0, *draw.sample(range(1, 99), draw.randint(1, 4))]
    truth = [
        (drug, time, f"D{donor}", str(draw.randint(1, 2)))
        for drug, time, donor in product(drugs, times, range(3))
    ]
    draw.shuffle(truth)
    headings = ["Treatment", "hours", "donor_id", "batch", "lane"]
    order = draw.sample(range(5), 5)
    rows = [[*map(str, row), str(draw.randint(1, 8))] for row in truth]
    lines = [",".join(row[index] for index in order) for row in [headings, *rows]]
    found = design(lines[0], lines[1:])
    assert {s.name: (s.condition, s.time, s.subject, s.batch) for s in found.samples} == {
        f"x{number}": row for number, row in enumerate(truth)
    }


@pytest.mark.parametrize(
    ("start", "others"), [("30C", ["37C", "42C"]), ("glucose", ["low glucose", "ethanol"])]
)
def test_a_baseline_may_be_named_like_a_condition(start, others):
    rows = [f"{start},0", *(f"{name},{time}" for name in others for time in (1, 2))]
    assert courses(design("condition,time", rows)) == {name: [0, 1, 2] for name in others}


def test_groups_that_are_really_samples_are_asked_about():
    with pytest.raises(InputError, match="most conditions would have only one time"):
        design("group,time", ["a,0", "b,0", "c,1", "d,1", "e,2", "f,2"])


def test_groups_that_only_the_names_have_are_asked_about():
    names = ["cold_0h_1", "cold_2h_1", "heat_0h_1", "heat_2h_1"]
    with pytest.raises(InputError, match="groups that no column has: 'cold', 'heat'"):
        design("time", ["0", "2", "0", "2"], names)
    names = ["wt_0h_repA", "wt_2h_repA", "wt_0h_repB", "wt_2h_repB"]
    assert courses(design("time", ["0", "2", "0", "2"], names)) == {"data": [0, 0, 2, 2]}


def test_alleles_differ_by_case():
    assert list(courses(design("genotype,time", crossed("AA Aa aa", "0 2")))) == ["AA", "Aa", "aa"]


def test_cells_are_pooled_for_each_donor():
    observed = pd.DataFrame({"day": [0, 0, 0, 2, 2, 2], "donor": list("aababb"), "umi": range(6)})
    cells = AnnData(X=np.ones((6, 1)), obs=observed.rename(str), var=pd.DataFrame(index=["A"]))
    read, found = load(cells)
    assert dict(zip(read.samples, read.values[0], strict=True)) == {
        "0_a": 2, "0_b": 1, "2_a": 1, "2_b": 2,
    }  # fmt: skip
    assert (labels(found, "subject"), set(found.attributes)) == ({"a", "b"}, {"day", "donor"})
