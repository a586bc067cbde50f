import gzip
import json
from pathlib import Path

import duckdb
import pytest

from modstore.db.schema import migrations
from tests.helpers import column, write

STORES = Path(__file__).parents[2] / "fixtures" / "stores"


@pytest.fixture
def released(store):
    store.path.write_bytes(gzip.decompress((STORES / "format_1.duckdb.gz").read_bytes()))
    store.path.chmod(0o444)
    return store


def test_a_released_store_opens_whole(released):
    expected = json.loads((STORES / "format_1.json").read_text())
    with released.connect() as connection:
        for view, (columns, *summary) in expected.items():
            row = f"concat_ws('|', {', '.join(columns)})"
            query = f"SELECT count(*), md5(string_agg({row}, ' ' ORDER BY {row})) FROM {view}"
            assert list(connection.sql(query).fetchall()[0]) == summary, view
    assert column(released, "SELECT max(format) FROM _base.migrations") == [len(migrations())]


def test_a_released_store_can_be_reported_on_and_mined_again(released):
    for dataset in ("single", "replicated"):
        (page,) = released.report(dataset, formats="html")
        assert "from 0 h" in page.read_text()
    modules = released.mine("replicated")
    genes = [set(released.show(key).genes.gene) for key in modules.module_id]
    assert {min(each) for each in genes} >= {"G000", "G030"}


def test_macros_that_would_take_the_place_of_others_are_renamed(released):
    released.path.chmod(0o644)
    with duckdb.connect(released.path) as connection:
        connection.execute("CREATE MACRO ln(x) AS 7 * x")
        connection.execute("CREATE MACRO functions_of(x) AS TABLE SELECT x + 1")
    assert column(released, "SELECT ln(1)") == [0]
    assert column(released, "SELECT own_ln(1)") == [7]
    assert column(released, "FROM own_functions_of(1)") == [2]


def test_a_released_store_gets_tests_and_responses(released):
    old = column(released, "SELECT module_id FROM modules WHERE dataset = 'replicated'")
    released.mine("replicated", miners="ccc")
    query = "SELECT gene FROM gene_tests WHERE test = ? AND condition IS NULL AND p_adjusted < 1e-4"
    genes = [f"G{row:03d}" for row in range(60)]
    assert sorted(column(released, query, "time")) == genes
    assert sorted(column(released, query, "difference")) == genes[:30]
    described = column(released, "SELECT module_id FROM module_responses WHERE direction NOT NULL")
    assert set(described) & set(old)
    assert column(released, "SELECT note FROM noted_modules") == ["look again"]
    assert column(released, "SELECT count(*) FROM notes") == [1]


def test_a_file_that_an_earlier_release_read_is_read_again(released):
    genes = [f"G{row:03d}" for row in range(200)]
    sets = {"pulse": genes[5:35], "decline": genes[30:55], "others": genes[50:]}
    file = write("sets.gmt", *([name, name, *members] for name, members in sets.items()))
    assert [released.add("annotations", file).is_new.item() for _ in range(2)] == [True, False]
    assert len(set(column(released, "SELECT sha256 FROM inputs WHERE name = 'sets'"))) == 1


@pytest.mark.parametrize("first_step", ["read", "write"])
def test_a_released_store_has_its_regulators_ranked_by_their_test(released, first_step):
    if first_step == "write":
        released.remove("run", 1)
    rows = released.sql("FROM regulators ORDER BY module_id, log10_p, regulator")
    assert len(rows)
    assert rows.score.to_numpy() == pytest.approx(-rows.log10_p.to_numpy())
    assert list(rows["rank"]) == list(rows.groupby("module_id").cumcount() + 1)
