"""The ranking of regulators, on public networks."""

import numpy as np
import pytest

from modstore import Store
from tests.helpers import column


@pytest.fixture(scope="module")
def collectri(data, tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("collectri") / "human.duckdb")
    store.add("network", data / "human/collectri.csv")
    return store


@pytest.mark.parametrize("size", [20, 300])
def test_p_values_of_random_lists_are_not_too_small(collectri, size):
    edges, random, n_lists = collectri.sql("FROM regulations"), np.random.default_rng(size), 200
    genes = np.union1d(edges.regulator, edges.target)
    rows = collectri.rank_regulators([random.choice(genes, size, False) for _ in range(n_lists)])
    for level in (0.05, 0.01, 0.001):
        assert 0 < (rows.p_value <= level).sum() <= level * n_lists * edges.regulator.nunique()
    assert rows[rows.p_adjusted <= 0.05]["list"].nunique() <= 0.05 * n_lists


def test_heat_shock_has_its_known_regulators(store, data):
    store.add("names", data / "yeast/SGD_features.tab.gz")
    store.add("network", data / "yeast/yeastract_2010.tsv.gz")
    store.add("expression", data / "yeast/heat.tsv")
    store.mine(miners="ccc", published=True)
    query = """
        SELECT symbol FROM regulators JOIN modules USING (module_id)
        WHERE pattern = ? AND time_start = 5 AND time_end = 60 AND regulators.rank <= 5
    """
    induced, repressed = (set(column(store, query, pattern)) for pattern in ("UND", "DNU"))
    assert "HSF1" in induced
    assert induced & {"MSN2", "MSN4"}
    assert repressed & {"SFP1", "IFH1", "FHL1"}
