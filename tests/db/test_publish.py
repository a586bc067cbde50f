import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from modstore import Store, StoreError
from modstore.db import schema
from modstore.db.publish import writing
from tests.helpers import column, write


def table(name):
    return write(f"{name}.tsv", "gene\t0h\t1h", "A\t0.5\t-1", "B\t1.5\t0.2")


@pytest.fixture
def filled(store):
    store.add("expression", table("first"))
    return store


def names(store):
    return column(store, "SELECT dataset FROM datasets ORDER BY 1")


def python(code, *arguments):
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


HOLD = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "read")
print(flush=True)
input()
print(connection.execute("SELECT count(*) FROM datasets").fetchone()[0])
"""


def test_a_reader_in_another_process_keeps_its_version_and_blocks_no_one(filled):
    with python(HOLD, filled.path, "read") as reader:
        reader.stdout.readline()
        filled.add("expression", table("second"))
        assert reader.communicate(b"\n")[0].strip() == b"1"
    assert names(filled) == ["first", "second"]


def test_a_reader_in_this_process_does_not_make_the_store_look_stale(filled):
    with duckdb.connect(filled.path, read_only=True):
        filled.add("expression", table("second"))
        assert names(filled) == ["first", "second"]


def test_an_idle_writer_is_refused(filled):
    filled.path.chmod(0o644)
    with python(HOLD, filled.path, "write") as writer:
        writer.stdout.readline()
        with pytest.raises(StoreError, match="open for writing"):
            filled.add("expression", table("second"))
        writer.communicate(b"\n")
    with duckdb.connect(filled.path), pytest.raises(StoreError, match="open for writing"):
        filled.add("expression", table("second"))
    assert names(filled) == ["first"]


def test_no_one_can_start_writing_while_a_copy_is_being_changed(filled):
    filled.path.chmod(0o644)
    code = "import duckdb, sys; duckdb.connect(sys.argv[1])"
    with writing(filled.path):
        late = subprocess.run([sys.executable, "-c", code, filled.path], capture_output=True)
    assert b"Could not set lock" in late.stderr


def test_a_log_left_by_a_crashed_writer_is_never_ignored(filled):
    filled.path.chmod(0o644)
    crash = """
import duckdb, os, sys
connection = duckdb.connect(sys.argv[1])
connection.execute("CREATE TABLE mine AS SELECT 7")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", crash, filled.path], check=True)
    with pytest.raises(StoreError, match=r"\.wal holds changes"):
        filled.add("expression", table("second"))
    assert column(filled, "FROM mine") == [7]


def test_writers_at_once_lose_nothing(filled):
    files = [table(f"more{number}") for number in range(4)]
    code = "import modstore, sys; modstore.Store(sys.argv[1]).add('expression', sys.argv[2])"
    with python(code, filled.path, files[0]) as other, ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda file: filled.add("expression", file), files[1:]))
    assert other.returncode == 0
    assert names(filled) == ["first", "more0", "more1", "more2", "more3"]


def test_a_killed_writer_leaves_the_store_whole_and_the_next_cleans_up(filled):
    before = filled.path.read_bytes()
    code = """
import pathlib, sys
from modstore.db.publish import writing
with writing(pathlib.Path(sys.argv[1])) as catalog:
    catalog.execute("DELETE FROM _base.genes")
    print(flush=True)
    input()
"""
    with python(code, filled.path) as writer:
        writer.stdout.readline()
        writer.send_signal(signal.SIGKILL)
    assert filled.path.read_bytes() == before
    filled.add("expression", table("second"))
    assert not list(filled.path.parent.glob(".*.draft"))


def test_a_store_that_breaks_its_rules_is_not_published(filled):
    before = filled.path.read_bytes()
    with pytest.raises(StoreError, match="do not add up"), writing(filled.path) as catalog:
        catalog.execute("DELETE FROM _base.genes")
    assert filled.path.read_bytes() == before


def test_a_private_store_stays_private_and_a_link_stays_a_link(filled, tmp_path):
    filled.path.chmod(0o600)
    (tmp_path / "link.duckdb").symlink_to(filled.path)
    Store(tmp_path / "link.duckdb").add("expression", table("second"))
    assert (tmp_path / "link.duckdb").is_symlink()
    assert filled.path.stat().st_mode & 0o777 == 0o400
    assert names(filled) == ["first", "second"]


@pytest.mark.parametrize("name", ["notes.txt", "table.csv", "empty.duckdb", "other.duckdb"])
def test_a_file_that_is_not_a_store_is_refused_untouched(tmp_path, name):
    path = tmp_path / name
    if name == "other.duckdb":
        with duckdb.connect(path) as connection:
            connection.execute("CREATE TABLE precious AS SELECT 1")
    else:
        path.write_text("" if name == "empty.duckdb" else "a,b\n1,2\n")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="not a modstore store"):
        Store(path).add("expression", table("first"))
    assert path.read_bytes() == before


def test_a_newer_format_is_refused(filled):
    with writing(filled.path) as catalog:
        catalog.execute("INSERT INTO _base.migrations VALUES (999, '9.0', now())")
    with pytest.raises(StoreError, match=r"format 999, from modstore 9\.0"):
        names(filled)


def test_an_older_format_is_migrated_when_opened(filled, monkeypatch):
    later = [*schema.migrations(), "migrations/later"]
    original = schema.sql_text
    monkeypatch.setattr(schema, "migrations", lambda: later)
    monkeypatch.setattr("modstore.derive.opening.migrations", lambda: later)
    monkeypatch.setattr(
        schema,
        "sql_text",
        lambda name: (
            "CREATE TABLE _base.later AS SELECT 5" if name == later[-1] else original(name)
        ),
    )
    assert column(filled, "FROM _base.later") == [5]
    assert names(filled) == ["first"]
