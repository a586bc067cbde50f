import pytest

from modstore import UsageError
from modstore.db import schema
from tests.helpers import column, write

OWN = """
CREATE TABLE notes (module_id INTEGER PRIMARY KEY, note VARCHAR);
INSERT INTO notes VALUES (1, 'check by qPCR');
CREATE VIEW noted AS SELECT note FROM notes JOIN modules USING (module_id);
CREATE MACRO twice(n) AS 2 * n;
"""


def test_own_objects_survive_writes_and_compaction(demo_copy, command):
    assert command("sql", "--write", OWN) == (0, "", "")
    demo_copy.add("expression", write("more.tsv", "gene\t0h\t1h", "A\t0.5\t-1", "B\t1.5\t0.2"))
    demo_copy.remove("dataset", "more")
    assert demo_copy.sql("SELECT note, twice(4) FROM noted").values.tolist() == [
        ["check by qPCR", 8]
    ]
    changed = "UPDATE notes SET note = 'done' RETURNING note"
    assert command("sql", "--write", changed, "--format", "csv")[1] == "note\ndone\n"


def test_a_table_with_a_foreign_key_to_itself_does_not_stop_a_removal(demo_copy):
    demo_copy.sql(
        "CREATE TABLE tree (id INTEGER PRIMARY KEY, parent INTEGER REFERENCES tree (id));"
        "INSERT INTO tree VALUES (1, NULL); INSERT INTO tree VALUES (2, 1)",
        write=True,
    )
    demo_copy.remove("run", 1)
    assert 1 not in column(demo_copy, "SELECT run_id FROM runs")
    assert column(demo_copy, "SELECT id FROM tree WHERE parent = 1") == [2]


def test_own_objects_survive_a_migration_that_wants_their_name(demo_copy, monkeypatch, caplog):
    demo_copy.sql(OWN, write=True)
    later = [*schema.migrations(), "migrations/later"]
    views, original = [*schema.definitions(), "views/noted"], schema.sql_text
    texts = {later[-1]: "SELECT 1", views[-1]: "CREATE OR REPLACE VIEW noted AS SELECT 'ours'"}
    monkeypatch.setattr(schema, "migrations", lambda: later)
    monkeypatch.setattr("modstore.derive.opening.migrations", lambda: later)
    monkeypatch.setattr(schema, "definitions", lambda: views)
    monkeypatch.setattr(schema, "sql_text", lambda name: texts.get(name) or original(name))
    assert column(demo_copy, "FROM noted") == ["ours"]
    assert column(demo_copy, "FROM own_noted") == ["check by qPCR"]
    assert "renamed own_noted" in caplog.text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("DROP VIEW modules", "belongs to modstore"),
        ("CREATE OR REPLACE MACRO enrich(a) AS 1", "belongs to modstore"),
        ("CREATE MACRO LN(x) AS 0", "DuckDB has its own 'LN'"),
        ("CREATE MACRO range(x) AS TABLE SELECT 1", "DuckDB has its own 'range'"),
        ("UPDATE _base.modules SET pattern = ''", "modstore's own"),
        ("USE _base; DELETE FROM enrichment", "cannot run"),
        ("CREATE TABLE half AS SELECT 1; SELECT nothing", "nothing"),
    ],
)
def test_a_write_that_fails_or_touches_the_catalog_changes_nothing(demo_copy, query, message):
    before = demo_copy.path.read_bytes()
    with pytest.raises(UsageError, match=message):
        demo_copy.sql(query, write=True)
    assert demo_copy.path.read_bytes() == before
