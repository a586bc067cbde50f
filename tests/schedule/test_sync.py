import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from modstore import ModstoreError, Store
from tests.helpers import column, write
from tests.inbox import GENES, gmt, make_inbox, results, write_table


@pytest.fixture(scope="module")
def synced(tmp_path_factory):
    config = make_inbox(tmp_path_factory.mktemp("lab"))
    Store().sync(config)
    return config.parent


@pytest.fixture
def lab(synced, tmp_path):
    """The store of a folder that is up to date, which is the current folder."""
    shutil.copytree(synced, tmp_path, dirs_exist_ok=True)
    return Store("catalog.duckdb")


def done(store, **options):
    return [(e.kind, e.name, e.status) for e in store.sync(**options).entries]


def files():
    return {path: path.stat().st_mtime_ns for path in Path().rglob("*")}


def edit(old, new):
    config = Path("modstore.toml")
    config.write_text(config.read_text().replace(old, new))


def test_sync_gives_what_run_gives(lab):
    by_hand = Store("by_hand.duckdb")
    for name in ("study0", "study1"):
        references = {"network": "network.tsv", "annotations": "sets.gmt"}
        by_hand.run(f"inbox/{name}.tsv", miners="ccc", formats="html", out="hand", **references)
        assert f'href="{name}/report.html"' in Path("out/index.html").read_text()
        assert "rising" in Path(f"out/{name}/report.html").read_text()
    assert results(lab) == results(by_hand)
    assert column(lab, "SELECT file FROM jobs WHERE seconds > 0 AND status = 'done'") == [
        *("network.tsv", "sets.gmt", "inbox/study0.tsv", "inbox/study1.tsv")
    ]
    # A catalog made by hand is taken over as it is.
    by_hand.sync()
    assert len(by_hand.list("runs")) == 2


def test_a_pass_with_nothing_to_do_writes_nothing_and_loads_nothing_heavy(lab):
    Path("inbox/study0.tsv").touch()
    before = files()
    code = """
import sys
from modstore.cli.main import main
assert main(["sync"]) == 0
assert not {"numpy", "pandas", "pyarrow", "jinja2"} & set(sys.modules)
"""
    assert b"4 files already" in subprocess.check_output([sys.executable, "-c", code])
    assert files() == before


def test_only_a_changed_table_is_mined_and_a_dry_run_only_says_so(lab):
    write_table("inbox/study1.tsv", seed=9)
    before = files()
    assert done(lab, dry_run=True) == [("expression", "study1", "due")]
    assert files() == before
    assert done(lab) == [("expression", "study1", "done"), ("report", "study1", "done")]
    assert column(lab, "SELECT dataset_version FROM runs ORDER BY run_id") == [1, 1, 2]


def test_a_new_release_annotates_again_without_mining(lab):
    Path("sets.gmt").write_text(gmt(climbing=GENES[:60], all=GENES))
    assert [kind for kind, _, _ in done(lab)] == ["annotations", "report", "report"]
    assert len(lab.list("runs")) == 2
    assert set(column(lab, "SELECT term FROM enrichment")) == {"climbing"}
    assert "climbing" in Path("out/study0/report.html").read_text()


def test_a_reference_that_joins_nothing_does_not_replace_one_that_does(lab):
    before = results(lab)
    write("network.tsv", "MYC\tFOS", "MYC\tJUN")
    Path("sets.gmt").write_text(Path("sets.gmt").read_text() + gmt(other=GENES[300:]))
    assert done(lab)[:2] == [("network", "network", "failed"), ("annotations", "sets", "done")]
    assert results(lab) == before


def test_only_the_miner_whose_options_changed_runs(lab):
    edit('["ccc"]', '["ccc", "edisa"]\nparams = { edisa.samples = 50 }')
    lab.sync()
    edit("= 50", "= 60")
    lab.sync()
    assert column(lab, "SELECT miner FROM runs ORDER BY run_id") == ["ccc"] * 2 + ["edisa"] * 4


def test_bad_files_are_recorded_once_and_stop_nothing(lab, command):
    before = results(lab)
    write("inbox/study0.tsv", "gene\t0h\t1h", "A\t1\tlost", "B\t1\t2", "C\t2\t3")
    write_table("inbox/study1.tsv", 1, genes=[f"Mouse{row}" for row in range(400)])
    write_table("inbox/study2.tsv", 2)
    for _ in range(2):
        written = files()
        status, _, err = command("sync")
        assert status == 1
        assert "line 2: 'lost'" in err
        assert "shares no gene" in err
    assert files() == written
    assert results(lab).startswith(before)
    assert column(lab, "SELECT version FROM datasets") == [1, 1, 1]
    reasons = column(lab, "SELECT detail FROM jobs WHERE status = 'failed' ORDER BY job_id")
    assert reasons[0].startswith("inbox/study0.tsv, line 2")
    assert "shares no gene" in Path("out/index.html").read_text()
    write_table("inbox/study0.tsv", 0)
    Path("inbox/study1.tsv").unlink()
    assert command("sync")[0] == 0
    assert "shares no gene" not in Path("out/index.html").read_text()
    assert len(lab.list("runs")) == 3


def test_a_file_that_vanishes_deletes_nothing(lab):
    before = lab.path.read_bytes()
    Path("inbox/study0.tsv").unlink()
    Path("network.tsv").unlink()
    assert done(lab) == [("network", "network", "gone")]
    assert lab.path.read_bytes() == before
    assert Path("out/study0/report.html").exists()


def test_what_was_removed_or_deleted_comes_back(lab):
    lab.remove("run", 1)
    Path("out/study1/report.html").unlink()
    assert [name for _, name, _ in done(lab)] == ["study0", "study0", "study1"]


def test_a_sheet_beside_a_table_is_its_design(lab):
    write_table("inbox/coded.tsv", 3, columns=list("abcdef"))
    assert done(lab) == [("expression", "coded", "failed")]
    write("inbox/coded.samples.tsv", "sample\ttime", *zip("abcdef", range(0, 60, 10), strict=True))
    assert done(lab)[0] == ("expression", "coded", "done")
    assert column(lab, "SELECT max(time) FROM samples") == [50]


def test_a_file_that_is_being_copied_waits(lab):
    text = Path("inbox/study0.tsv").read_text()
    with Path("inbox/new.tsv").open("w") as copy:
        copy.write(text[:3000])
        copy.flush()
        if sys.platform == "linux":
            assert done(lab) == [("expression", "new", "waiting")]
    edit("settle = 0", "settle = 2")
    stop = threading.Event()

    def trickle():
        while not stop.wait(0.05):
            Path("inbox/new.tsv").touch()

    (copier := threading.Thread(target=trickle)).start()
    try:
        assert done(lab) == [("expression", "new", "waiting")]
    finally:
        stop.set()
        copier.join()
    assert len(lab.list("datasets")) == 2


def test_two_files_of_one_name_do_not_take_turns(lab):
    edit("inbox/*.tsv", "inbox/**/*.tsv")
    Path("inbox/a").mkdir()
    write_table("inbox/a/study0.tsv", 5)
    (entry,) = lab.sync().entries
    assert (entry.file, entry.status) == ("inbox/a/study0.tsv", "failed")
    assert column(lab, "SELECT max(version) FROM datasets") == [1]


def test_a_name_stays_text_and_its_report_stays_in_the_folder(lab):
    name = "../<img src=x> #1"
    edit('path = "inbox/*.tsv"', f'path = "inbox/study0.tsv"\nname = "{name}"')
    report = lab.sync().entries[-1]
    assert (Path("out") / report.file).resolve().parent == Path("out").resolve()
    assert "&lt;img src=x&gt;" in Path("out/index.html").read_text()


def test_a_report_that_cannot_be_written_is_a_failed_job(lab):
    shutil.rmtree("out/study0")
    write("out/study0", "in the way")
    assert done(lab) == [("report", "study0", "failed")]
    Path("out/study0").unlink()
    lab.sync()
    assert column(lab, "SELECT status FROM jobs WHERE kind = 'report' ORDER BY job_id") == [
        *("failed", "done")
    ]


def test_init_writes_a_configuration_whose_every_line_works(command):
    assert command("init", "--config", "lab/modstore.toml")[0] == 0
    assert "exists already" in command("init", "--config", "lab/modstore.toml")[2]
    assert "No file matches" in command("sync", "--config", "lab/modstore.toml")[1]
    config = Path("lab/modstore.toml")
    config.write_text(re.sub(r"(?m)^# (?=\w+ = )", "", config.read_text()))
    (config.parent / "templates").mkdir()
    due = Store().sync(config, dry_run=True).jobs
    assert list(due.file) == [
        "names.tsv",
        "orthologs.tsv",
        "network.tsv",
        "go.obo",
        "genes.gaf",
        "promoters.fa",
        "motifs.jaspar",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('report = "out"', "no key 'report'. Did you mean 'reports'"),
        ('[references]\nnetwork = "a"', "Did you mean 'networks'"),
        ('[references]\nschedule = "* * * * *"', "Move it above the first section"),
        ('[[datasets]]\npath = "a"\nminer = "ccc"', "Did you mean 'miners'"),
        ('[[datasets]]\npath = "a"\nminers = "cc"', "Did you mean 'ccc'"),
        ('[[datasets]]\npath = "a"\nparams.ccc.min_gene = 3', "Did you mean 'ccc.min_genes'"),
        ('[[datasets]]\npath = "a"\nseed = "1"', "whole number"),
        ('[datasets]\npath = "a"', r"\[\[datasets\]\]"),
        ("[[datasets]]\nseed = 1", "no path"),
        ('[[datasets]]\npth = "a"', "Did you mean 'path'"),
        ("[references]\nnames = [1]", r"names under \[references\] cannot be \[1\]"),
        ("settle = true", "a number, 0 or more"),
        ('store = ""', "text in quotes"),
        ('store = "C:\\Users"', "line 1"),
    ],
)
def test_a_wrong_configuration_is_refused_with_the_reason(text, message):
    with pytest.raises(ModstoreError, match=message):
        Store().sync(write("modstore.toml", text))
    assert [path.name for path in Path().iterdir()] == ["modstore.toml"]
