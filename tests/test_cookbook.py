import os
import re
import shlex
import subprocess
import sys

import pytest

from modstore import Store
from tests.cookbook import QUESTIONS, TEXT
from tests.helpers import write
from tests.inbox import GENES, gmt, write_table

SYMBOLS = ["HSP12", "HSP26", "HSP42", "HSP78", "HSP104", *(f"S{gene}" for gene in GENES[5:])]
ASK = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
print([len(connection.execute(query).fetchall()) for query in sys.argv[2:]])
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    """Two studies, one by id and one by symbol; the first was mined twice."""
    folder = tmp_path_factory.mktemp("cookbook")
    store = Store(folder / "modstore.duckdb")
    write_table(folder / "heat.tsv", 0)
    write_table(folder / "cold.tsv", 1, genes=SYMBOLS)
    (folder / "sets.gmt").write_text(gmt(**{"ribosome biogenesis": GENES[:120], "all": GENES}))
    edges = [(["MSN2", "SFP1", "HSF1"][min(row // 60, 2)], gene) for row, gene in enumerate(GENES)]
    names = [("id", "symbol"), *zip(GENES, SYMBOLS, strict=True)]
    store.add("names", write(folder / "names.tsv", *names))
    store.add("network", write(folder / "network.tsv", *edges))
    store.add("annotations", folder / "sets.gmt")
    for name, seed in (("heat", 0), ("cold", 0), ("heat", 1)):
        store.add("expression", folder / f"{name}.tsv")
        store.mine(name, miners="ccc", seed=seed)
    return store


def test_every_query_has_a_question():
    assert len(QUESTIONS) == TEXT.count("```sql") > 15


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_question_has_an_answer(catalog, question):
    assert len(catalog.sql(QUESTIONS[question]))


def test_duckdb_1_4_gives_as_many_rows(catalog):
    if not (python := os.environ.get("MODSTORE_TEST_OLD_PYTHON")):
        pytest.skip("MODSTORE_TEST_OLD_PYTHON does not name a Python with DuckDB 1.4")
    old, new = (
        subprocess.check_output([each, "-c", ASK, catalog.path, *QUESTIONS.values()])
        for each in (python, sys.executable)
    )
    assert old == new


def test_the_shell_and_python_examples_run(catalog, command, monkeypatch):
    monkeypatch.chdir(catalog.path.parent)
    status, out, _ = command(*shlex.split(re.search(r"^modstore (sql .*)", TEXT, re.M)[1]))
    assert status == 0
    assert "cold" in out
    imports, question = re.search(r"```python\n(.*?)\n\n(.*?)```", TEXT, re.S).groups()
    exec(imports, names := {})
    assert set(eval(question, names).dataset) == {"cold", "heat"}
