import pytest

from modstore.formats.expression.time_columns import NotATimeError, read_times


@pytest.mark.parametrize(
    ("cells", "times", "unit"),
    [
        ("0|30min|2 h", [0, 30, 120], "min"),
        ("0h|.5h|0p75h|1h30|2h 15min|24-hour", [0, 0.5, 0.75, 1.5, 2.25, 24], "h"),
        ("20min|1h20", [20, 80], "min"),
        ("0|1e-01|1e+01", [0, 0.1, 10], None),
        ("D00H06|D01H12|2d6h", [6, 36, 54], "h"),
        ("\N{MINUS SIGN}1h|0h|+1h", [-1, 0, 1], "h"),
        ("Day-7|Day0|Day+7", [-7, 0, 7], "d"),
        ("Day-0|Day-7|Day-14", [0, 7, 14], "d"),
        ("T-1|T0|T1", [-1, 0, 1], None),
        ("Baseline|Week 4|baseline|Week 12", [0, 4, 0, 12], "week"),
        ("pre-dose|2h", [0, 2], "h"),
        ("post|pre|post", [1, 0, 1], None),
        ("E10.5|E9.5|e12", [10.5, 9.5, 12], "d"),
        ("P0|P14", [0, 14], "d"),
        ("Visit 1|Visit 2", [1, 2], None),
        ("2024-03-01|2024-02-27 00:00:00|2024-03-01 12:00", [3, 0, 3.5], "d"),
        ("28/02/2023|01/03/2023", [0, 1], "d"),
        ("2/28/23|3/1/23", [0, 1], "d"),
        ("31-Dec-22|2-Jan-23", [0, 2], "d"),
        ("March 1, 2023|April 1, 2023", [0, 31], "d"),
        ("20230131|20230201", [0, 1], "d"),
    ],
)
def test_a_column_is_read_together(cells, times, unit):
    assert read_times(cells.split("|")) == (times, unit)


def test_only_bare_numbers_take_the_given_unit():
    assert read_times(["baseline", "30", "2h"], "min") == ([0, 30, 120], "min")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("E14|E16|P0", "same start"),
        ("01/02/2023|01/03/2023", "day or the month"),
        ("2023-02-30|2023-03-01", "real dates"),
        ("pre|0h|2h", "could be time 0"),
        ("pre|baseline|2h", "not plain"),
        ("pre|2h|post", "not a time"),
        ("Day0|Day-3|Day-7", "minus sign"),
        ("5|1h", "unit"),
    ],
)
def test_an_order_that_is_not_plain_is_refused(cells, cause):
    with pytest.raises(ValueError, match=cause):
        read_times(cells.split("|"))


def test_the_cell_at_fault_is_named():
    with pytest.raises(NotATimeError, match="'late' is not a time") as raised:
        read_times(["0h", "0h", "2h", "late", "late"])
    assert raised.value.row == 3
