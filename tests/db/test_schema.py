import json
import os
import re
import subprocess
import sys

import pytest

from modstore.db.catalog import SQL_FOLDER, sql_text
from modstore.db.schema import definitions

GENES = "['DG0100', 'dg0101', 'SYN102', 'DG0103', 'DG0104', 'DG0105']"
ENRICHMENT = (
    "module_id source term name namespace hits module_size term_size "
    "background_size p_value log10_p p_adjusted"
)
REGULATORS = "module_id network regulator symbol rank hits p_value p_adjusted"
PUBLIC = {
    "datasets": "dataset n_genes n_conditions scale time_unit",
    "expression": "dataset gene gene_id condition time value",
    "replicates": "dataset gene gene_id condition time sample value",
    "regulations": "network regulator target weight sign",
    "terms": "term name namespace",
    "annotations": "source gene_id term is_direct",
    "inputs": "kind name version sha256 release",
    "gene_names": "name gene_id symbol matched_by",
    "settings": "test correction excluded_evidence diffusion steps",
    "runs": "run_id dataset miner params seed version created_at",
    "modules": "module_id run_id dataset miner kind rank pattern "
    "time_start time_end n_genes n_conditions p_value p_adjusted",
    "module_genes": "module_id gene gene_id symbol",
    "module_conditions": "module_id condition",
    "enrichment": ENRICHMENT,
    "snapshots": "module_id network condition time regulator symbol score rank",
    "regulators": REGULATORS,
    "families": "dataset family_id family_rank module_id jaccard",
    "families_of([1, 3])": "family_id family_rank module_id jaccard",
    "functions_of([1, 3])": "module_id place source term name hits p_adjusted",
    "samples": "dataset sample condition time size_factor",
    "condition_overlap([1, 2])": "condition_a condition_b shared jaccard",
    "module_overlap(0.001)": "module_a module_b shared jaccard",
    f"enrich({GENES}, 'synthetic_demo')": ENRICHMENT,
    f"rank_regulators({GENES}, 'synthetic_network')": REGULATORS,
    f"rank_regulators({GENES}, 'synthetic_network', dataset := 'synthetic_demo')": REGULATORS,
}
OTHER_CALLS = [
    f"gene_ids({GENES})",
    f"modules_like({GENES})",
    "enrich_lists('lists', 'synthetic_demo')",
    "module_activity(1)",
    "compare_runs(1, 2)",
    "similar_modules(1)",
    "modules_with('DG0100')",
    "modules_regulated_by('REGULATOR')",
    "modules_enriched_for('TERM')",
]
ASK = """
import duckdb, json, sys
connection = duckdb.connect()
for statement in json.loads(sys.argv[1]):
    connection.execute(statement)
connection.execute("CREATE TEMP TABLE lists AS SELECT 'a' AS list, 'DG010' || i AS gene FROM range(9) t(i)")
answers = {}
for source in sys.argv[2:]:
    try:
        rows = connection.execute(f"SELECT * FROM {source}").fetchall()
        answers[source] = [column[0] for column in connection.description], rows
    except duckdb.Error as error:
        answers[source] = str(error)
assert "modstore" not in sys.modules
print(json.dumps(answers, default=str))
"""  # noqa: E501


def public(kind):
    texts = "".join(map(sql_text, definitions()))
    return re.findall(rf"CREATE OR REPLACE {kind} (\w+)[ (]", texts)


@pytest.fixture(params=["this DuckDB", "DuckDB 1.4"])
def python(request):
    if request.param == "this DuckDB":
        return sys.executable
    if not (old := os.environ.get("MODSTORE_TEST_OLD_PYTHON")):
        pytest.skip("MODSTORE_TEST_OLD_PYTHON does not name a Python with DuckDB 1.4")
    return old


@pytest.fixture(scope="module")
def calls(demo):
    """A call of every public macro."""
    regulator = demo.sql("FROM regulators ORDER BY log10_p, regulator").regulator[0]
    term = demo.sql("FROM enrichment ORDER BY log10_p, term").term[0]
    found = [source for source in PUBLIC if "(" in source]
    found += [call.replace("REGULATOR", regulator).replace("TERM", term) for call in OTHER_CALLS]
    assert {call.split("(")[0] for call in found} == set(public("MACRO"))
    return found


@pytest.fixture(scope="module")
def expected(demo, calls):
    return ask(sys.executable, {"own": demo.path}, "own", [*public("VIEW"), *calls])


def ask(python, stores, current, sources):
    """The columns and sorted rows of each source, or its error."""
    setup = [f"ATTACH '{path}' AS {name} (READ_ONLY)" for name, path in stores.items()]
    setup = json.dumps([*setup, f"USE {current}"])
    text = subprocess.check_output([python, "-c", ASK, setup, *sources])
    answers = json.loads(text, parse_float=lambda number: float(f"{float(number):.5g}"))
    return {
        source: answer if isinstance(answer, str) else (answer[0], sorted(answer[1], key=repr))
        for source, answer in answers.items()
    }


def test_every_view_and_macro_has_its_columns(expected):
    assert {source: answer for source, answer in expected.items() if isinstance(answer, str)} == {}
    for source, columns in PUBLIC.items():
        assert set(columns.split()) <= set(expected[source][0]), source
    for source, (_, rows) in expected.items():
        assert rows or (source not in PUBLIC and "(" not in source), source


def test_the_oldest_duckdb_answers_every_view(demo, expected):
    if not (oldest := os.environ.get("MODSTORE_TEST_OLDEST_PYTHON")):
        pytest.skip("MODSTORE_TEST_OLDEST_PYTHON does not name a Python with DuckDB 1.4.0")
    answers = ask(oldest, {"own": demo.path}, "own", public("VIEW"))
    assert answers == {view: expected[view] for view in answers}


def test_plain_duckdb_gives_the_same_answers(demo, python, expected):
    answers = ask(python, {"own": demo.path}, "own", expected)
    different = {key: str(answers[key])[:200] for key in expected if answers[key] != expected[key]}
    assert different == {}


def test_an_attached_store_never_answers_from_another(demo, demo_copy, python, calls, expected):
    demo_copy.remove("run", 1)
    stores = {"other": demo.path, "changed": demo_copy.path}
    views = [view for view in public("VIEW") if view not in ("expression", "replicates")]
    for current, sources in (("changed", views + calls), ("memory", calls)):
        answers = ask(python, stores, current, [f"other.{source}" for source in sources])
        for source, answer in zip(sources, answers.values(), strict=True):
            is_right = answer == expected[source] if source in views else "USE the store" in answer
            assert is_right, (source, str(answer)[:200])


def test_every_definition_is_installed_and_every_sql_file_opens_with_a_comment():
    files = [file for folder in ("views", "macros") for file in (SQL_FOLDER / folder).iterdir()]
    assert sorted(f"{file.parent.name}/{file.stem}" for file in files) == sorted(definitions())
    for file in SQL_FOLDER.rglob("*.sql"):
        assert file.read_text().startswith("-- "), file


def test_everything_has_a_comment_even_after_compaction(demo_copy):
    demo_copy.remove("run", 1)
    found = demo_copy.sql(
        """
        SELECT name, comment FROM (
            SELECT database_name, table_name AS name, comment FROM duckdb_tables()
            UNION ALL SELECT database_name, view_name, comment FROM duckdb_views()
            UNION ALL SELECT database_name, function_name, comment FROM duckdb_functions()
            UNION ALL SELECT database_name, table_name || '.' || column_name, comment
                FROM duckdb_columns()
        ) WHERE database_name = current_database()
        """
    )
    assert len(found) > 400
    assert found[found.comment.isna()].name.tolist() == []


def test_every_public_view_and_macro_is_in_the_data_model():
    manual = (SQL_FOLDER.resolve().parent / "docs" / "data-model.md").read_text()
    for name in definitions():
        is_public = "CREATE OR REPLACE VIEW _base" not in (text := sql_text(name))
        if is_public and "MACRO _base" not in text:
            assert re.search(rf"`{name.split('/')[1]}[`(]", manual), name
