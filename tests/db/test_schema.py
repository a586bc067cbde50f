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
ASK = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
answers = {}
for source in sys.argv[2:]:
    rows = connection.execute(f"SELECT * FROM {source}").fetchall()
    answers[source] = [column[0] for column in connection.description], len(rows)
assert "modstore" not in sys.modules
print(json.dumps(answers))
"""


@pytest.mark.parametrize("client", ["this DuckDB", "DuckDB 1.4"])
def test_plain_duckdb_answers_every_view_and_macro(demo, client):
    python = (
        sys.executable if client == "this DuckDB" else os.environ.get("MODSTORE_TEST_OLD_PYTHON")
    )
    if not python:
        pytest.skip("MODSTORE_TEST_OLD_PYTHON does not name a Python with DuckDB 1.4")
    answers = json.loads(subprocess.check_output([python, "-c", ASK, demo.path, *PUBLIC]))
    for source, (columns, n_rows) in answers.items():
        assert set(PUBLIC[source].split()) <= set(columns), source
        assert n_rows == len(demo.sql(f"FROM {source}")) > 0, source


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
