import shlex
from pathlib import Path

import pytest

from modstore import InputError, Store
from modstore.formats.expression.sample_names.draft import draft_sheet, unguarded
from modstore.model import Design, Sample
from modstore.schedule.tasks import _SHEET

DOSES = [f"{time}h_{dose}" for dose in (0, 10) for time in (0, 4, 8)]


def write_table(path, names):
    rows = [["gene", *names]]
    rows += [[f"g{g}", *(f"{g * column % 7}.5" for column in range(len(names)))] for g in range(9)]
    Path(path).write_text("".join("\t".join(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize(
    ("names", "conditions"),
    [
        (DOSES, {"0", "10"}),
        (DOSES + DOSES, {"0", "10"}),
        ([f"=N_{name}" for name in DOSES], {"=N_0", "=N_10"}),
    ],
)
def test_the_command_in_the_message_loads_the_draft(command, store, names, conditions):
    status, _, error = command("add", "expression", write_table("my doses.tsv", names))
    assert status == 1
    assert "could be conditions or replicates" in error
    assert "\n=" not in Path("my doses.draft.samples.tsv").read_text()
    program, *arguments = shlex.split(error.splitlines()[-1])
    assert program == "modstore"
    assert command(*arguments)[0] == 0
    samples = store.sql("FROM samples")
    assert len(samples) == len(names)
    assert (set(samples.condition), set(samples.time)) == (conditions, {0, 4, 8})


def test_a_corrected_draft_is_never_written_over(command):
    write_table("a.tsv", DOSES)
    for _ in range(2):
        assert "--samples a.draft.samples.tsv" in command("add", "expression", "a.tsv")[2]
    Path("a.draft.samples.tsv").write_text("corrected")
    assert "--samples a.draft2.samples.tsv" in command("add", "expression", "a.tsv")[2]
    assert Path("a.draft.samples.tsv").read_text() == "corrected"
    assert all(_SHEET.fullmatch(path.name) for path in Path().glob("*draft*"))  # No data to `sync`.


def test_a_draft_that_cannot_be_written_leaves_the_error_clear(command):
    status, _, error = command("add", "expression", write_table(f"{'a' * 245}.tsv", DOSES))
    assert status == 1
    assert "could be conditions or replicates" in error
    assert "A draft cannot be written" in error


def test_a_dry_run_and_python_write_nothing(command):
    write_table("a.tsv", DOSES)
    assert command("add", "expression", "a.tsv", "--dry-run")[0] == 1
    with pytest.raises(InputError) as raised:
        Store().add("expression", "a.tsv")
    assert raised.value.draft.startswith("sample\ttime_h\tcondition\n0h_0\t0\t0\n")
    assert not list(Path().glob("*draft*"))


@pytest.mark.parametrize("name", ["-N_0h", "@a", "#1", "1-3", "007", "0.10", "1E5", "Mar1", "'=a"])
def test_text_that_a_spreadsheet_would_change_is_guarded(name):
    cell = draft_sheet(Design((Sample("", 0, name),), None)).splitlines()[1].split("\t")[0]
    assert cell == f"'{name}"
    assert unguarded(cell) == name


def test_a_time_that_cannot_be_guessed_must_be_filled_in(command):
    error = command("add", "expression", write_table("a.tsv", ["E14", "E16", "P0", "P4"]))[2]
    status, _, error = command(*shlex.split(error.splitlines()[-1])[1:])
    assert status == 1
    assert "line 2: 'fill in for E14' is not a time" in error
