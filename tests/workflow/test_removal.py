import numpy as np
import pytest

from modstore import UsageError
from tests.helpers import column, write, write_matrix


def test_a_run_goes_with_its_results_and_its_id_is_never_reused(demo, demo_copy, command):
    assert "run 4 (ccc on synthetic_demo)" in command("remove", "run", 4)[1]
    kept = "SELECT module_id FROM modules WHERE run_id < 4"
    for view in ("module_genes", "enrichment", "regulators", "snapshots"):
        query = f"SELECT count(*) FROM {view}"
        assert column(demo_copy, query) == column(demo, f"{query} WHERE module_id IN ({kept})")
    assert set(column(demo_copy, "SELECT module_id FROM families")) == set(column(demo, kept))
    modules = demo_copy.mine(miners="ccc")
    assert set(modules.run_id) == {5}
    assert modules.module_id.min() > max(column(demo, "SELECT module_id FROM modules"))


def test_a_data_set_gives_its_space_back(demo_copy):
    before = demo_copy.path.stat().st_size
    for seed in range(2):
        values = np.random.default_rng(seed).normal(size=(20_000, 30))
        demo_copy.add("expression", write_matrix("large.tsv", values))
    assert demo_copy.path.stat().st_size > before + 8e6
    assert demo_copy.remove("dataset", "large") == "data set large: 2 versions and 0 runs"
    assert demo_copy.path.stat().st_size < before + 1e6
    assert column(demo_copy, "SELECT DISTINCT dataset FROM expression") == ["synthetic_demo"]
    assert not column(demo_copy, "SELECT name FROM gene_names WHERE name = 'G0001'")


def test_removing_a_reference_that_joins_nothing_lets_mining_go_on(demo_copy):
    demo_copy.add("network", write("human.tsv", "MYC\tFOS"))
    with pytest.raises(UsageError, match="modstore remove network"):
        demo_copy.mine(miners="ccc")
    demo_copy.remove("network", "human")
    assert len(demo_copy.mine(miners="ccc"))


def test_everything_can_go(demo_copy):
    for item in demo_copy.list().itertuples():
        demo_copy.remove("dataset" if item.kind == "expression" else item.kind, item.name)
    for view in ("modules", "gene_names", "regulations", "terms", "annotations", "enrichment"):
        assert demo_copy.sql(f"FROM {view}").empty


@pytest.mark.parametrize("what", ["run", "dataset", "network"])
def test_what_is_not_there_is_an_error(demo_copy, what):
    before = demo_copy.path.read_bytes()
    with pytest.raises(UsageError, match="'nope'"):
        demo_copy.remove(what, "nope")
    assert demo_copy.path.read_bytes() == before
