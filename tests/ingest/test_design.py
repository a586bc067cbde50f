import numpy as np
import pytest

from modstore import InputError, UsageError
from tests.helpers import write, write_matrix


@pytest.fixture
def grid(store):
    """Add a table with a sheet, whose first column gets sample names; return its design."""

    def add(header, *rows, names=None, **options):
        names = names or [f"s{number}" for number in range(len(rows))]
        columns = list(dict.fromkeys(names))
        write_matrix("data.tsv", np.random.default_rng(0).normal(size=(3, len(columns))), columns)
        sheet = write("sheet.csv", f"id,{header}", *map(",".join, zip(names, rows, strict=True)))
        store.add("expression", "data.tsv", samples=sheet, **options)
        found = store.sql(
            "SELECT condition, list(time ORDER BY time) AS times FROM samples GROUP BY ALL"
        )
        return {row.condition: list(row.times) for row in found.itertuples()}

    return add


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("time", None),
        ("Time point", None),
        ("time_h", "h"),
        ("Time (min)", "min"),
        ("minutes", "min"),
        ("day", "d"),
        ("timeInHours", "h"),
        ("hpi", "h"),
    ],
)
def test_common_names_for_the_time(grid, store, heading, unit):
    assert grid(f"{heading},replicate", "0,1", "0,2", "10,1", "10,2", "2,1") == {
        "data": [0, 0, 2, 10, 10]
    }
    assert store.sql("SELECT coalesce(time_unit, '') FROM datasets").iloc[0, 0] == (unit or "")


def test_recognised_columns_combine_and_grids_may_differ(grid):
    rows = ["wt,cold,0", "wt,cold,1", "wt,heat,0", "wt,heat,3", "mut,cold,0", "mut,cold,2"]
    assert grid("genotype,treatment,time", *rows) == {
        "wt_cold": [0, 1],
        "wt_heat": [0, 3],
        "mut_cold": [0, 2],
    }


def test_patients_are_conditions_only_on_request(grid):
    rows = ["p1,0", "p1,3", "p2,0", "p2,3"]
    assert grid("patient,time", *rows) == {"data": [0, 0, 3, 3]}
    assert grid("patient,time", *rows, condition="patient") == {"p1": [0, 3], "p2": [0, 3]}
    treated = [f"{row},{drug}" for row in rows for drug in "ab"]
    assert grid("donor,time,treatment", *treated) == {"a": [0, 0, 3, 3], "b": [0, 0, 3, 3]}


def test_an_unknown_column_that_could_be_the_condition_is_not_averaged_away(grid):
    rows = ["glucose,0", "glucose,1", "ethanol,0", "ethanol,1"]
    with pytest.raises(
        InputError, match=r"could hold conditions or replicates.*--condition 'carbon'"
    ):
        grid("carbon,time", *rows)
    assert grid("carbon,when", *rows, time="when", condition="carbon") == {
        "glucose": [0, 1],
        "ethanol": [0, 1],
    }
    assert grid("carbon,time", *rows, condition="none") == {"data": [0, 0, 1, 1]}


@pytest.mark.parametrize("label", ["untreated", "", "all", "T0", "baseline"])
def test_a_time_0_of_its_own_is_shared(grid, label):
    rows = [f"{label},0", "cold,1", "cold,2", "heat,1", "heat,3"]
    assert grid("condition,time", *rows) == {"cold": [0, 1, 2], "heat": [0, 1, 3]}


def test_other_ways_to_share_time_0(grid):
    both = {"cold": [0, 1], "heat": [0, 2]}
    assert (
        grid("condition,time", "cold,0", "heat,0", "cold,1", "heat,2", names=["z", "z", "a", "b"])
        == both
    )
    assert grid("condition,time", "mock,0", "mock,1", "cold,1", "cold,2") == {
        "mock": [0, 1],
        "cold": [0, 1, 2],
    }
    rows = ["wt,none,0", "mut,none,0", "mut,none,0"]
    rows += [
        f"{strain},{stress},{time}" for strain in ("wt", "mut") for stress in "ab" for time in "12"
    ]
    assert grid("strain,treatment,time", *rows) == {
        "wt_a": [0, 1, 2],
        "wt_b": [0, 1, 2],
        "mut_a": [0, 0, 1, 2],
        "mut_b": [0, 0, 1, 2],
    }


def test_a_patient_seen_only_once_lends_nothing(grid):
    rows = ["p1,0", "p2,3", "p2,6", "p3,0", "p3,3"]
    assert grid("patient,time", *rows, condition="patient") == {
        "p1": [0],
        "p2": [3, 6],
        "p3": [0, 3],
    }


def test_columns_that_the_sheet_omits_are_left_out_and_rows_that_the_table_lacks_are_an_error(
    store, caplog
):
    write("data.tsv", "gene\tnote\tcold_a\tcold_b\tcold_c", "A\ttext\t1.5\t2\t3")
    store.add(
        "expression",
        "data.tsv",
        samples=write("sheet.tsv", "sample\ttime", "cold_a\t0", "cold_b\t1"),
    )
    assert "Left out 2 columns that the sheet omits: 'note', 'cold_c'" in caplog.text
    with pytest.raises(
        InputError, match=r"line 3: .* no column 'cold-bb'\. The nearest are 'cold_b'"
    ):
        store.add(
            "expression",
            "data.tsv",
            samples=write("sheet.tsv", "sample\ttime", "cold_a\t0", "cold-bb\t1"),
        )


def test_mistakes_in_the_sheet_and_its_options(grid):
    with pytest.raises(InputError, match="line 3: 'late' is not a time"):
        grid("time", "0", "late")
    with pytest.raises(InputError, match="no column 'when'"):
        grid("time", "0", "1", time="when")
    with pytest.raises(InputError, match="listed at two times"):
        grid("time", "0", "1", names=["a", "a"])
    with pytest.raises(UsageError, match="Did you mean 'cold'"):
        grid("condition,time", "cold,0", "cold,1", reference="colt")


def test_conditions_that_differ_only_in_how_they_were_typed_are_one(grid):
    assert grid("condition,time", "cold,0", "Cold,1", "cold.,2", "cold,3", "heat,0", "heat,1") == {
        "cold": [0, 1, 2, 3],
        "heat": [0, 1],
    }
