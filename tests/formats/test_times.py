import pytest

from modstore.formats.expression.design import design_from_names


@pytest.mark.parametrize(
    ("names", "times", "unit"),
    [
        ("0min 05min 15min", [0, 5, 15], "min"),
        ("0 0.5h 1,5h", [0, 0.5, 1.5], "h"),
        ("X0h X0.5h X12h", [0, 0.5, 12], "h"),
        ("T0 t3 T12", [0, 3, 12], None),
        ("T0h T2h", [0, 2], "h"),
        ("Day8 day_10 D12", [8, 10, 12], "d"),
        ("30min 1h 1d", [30, 60, 1440], "min"),
        ("30m 2h", [30, 120], "min"),
        ("6M 12M 18M", [6, 12, 18], "m"),
        ("6M 1y", [6, 12], "month"),
        ("-1h 0h 1h", [-1, 0, 1], "h"),
        ("ZT4 ZT8", [4, 8], "h"),
        ("10 2 1", [10, 2, 1], None),
    ],
)
def test_times(names, times, unit):
    design = design_from_names(names.split())
    assert [sample.time for sample in design.samples] == times
    assert design.time_unit == unit
    assert {sample.condition for sample in design.samples} == {""}


@pytest.mark.parametrize(
    ("name", "condition", "time"),
    [
        ("cold_3h_rep2", "cold", 3),
        ("cold-3h", "cold", 3),
        ("H2O2_10min", "H2O2", 10),
        ("heat 0.5 h (2)", "heat", 0.5),
        ("wt_15_r1", "wt", 15),
        ("WT_2h_A", "WT", 2),
        ("2h.1", "", 2),
        ("mutant_Day8_leaf", "mutant_leaf", 8),
        ("S1_T4", "S1", 4),
    ],
)
def test_conditions_and_replicates(name, condition, time):
    (sample,) = design_from_names([name]).samples
    assert (sample.condition, sample.time) == (condition, time)


@pytest.mark.parametrize(
    "names",
    [
        "GSM1 GSM2",
        "ctrl_1 ctrl_2 drug_1 drug_2",
        "sample_1 sample_2",
        "5 1h",
        "1h_2h 3h",
        "3m 2d",
        "S1 S2",
    ],
)
def test_names_that_would_need_a_guess_are_refused(names):
    with pytest.raises(ValueError, match=r"time|unit"):
        design_from_names(names.split())
