"""The recommended ranking of regulators, on public networks and experiments."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.regulators import read_experiments, reciprocal_rank
from modstore import Store
from tests.helpers import column

# All lists in one query, through the macro behind `rank_regulators`.
RANK_LISTS = """
WITH lists AS (SELECT unnest($module_ids) AS module_id, unnest($genes) AS gene_id)
SELECT module_id, regulator, score, exp(log_p) AS p_value, exp(log_p_adjusted) AS p_adjusted
FROM _base.rank_sets('lists', 1, NULL)
"""


@pytest.fixture(scope="module")
def collectri(data, tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("collectri") / "human.duckdb")
    store.add("network", data / "human/collectri.csv")
    return store


def rank_lists(store, lists):
    genes = pd.Series(lists).explode()
    return store.sql(RANK_LISTS, {"module_ids": genes.index.tolist(), "genes": genes.tolist()})


def test_perturbed_regulators_rank_high(collectri, data):
    regulators = set(column(collectri, "SELECT regulator FROM regulations"))
    experiments = read_experiments(data / "human/tf_perturbations.gmt.gz", regulators)
    rows = rank_lists(collectri, [genes for _, genes in experiments]).set_index("regulator")
    found = [
        reciprocal_rank(ranking.score, experiments[index][0])
        for index, ranking in rows.groupby("module_id")
    ]
    assert len(experiments) == 519
    assert sum(found) / len(experiments) >= 0.135


@pytest.mark.parametrize("size", [20, 300])
def test_p_values_of_random_lists_are_not_too_small(collectri, size):
    edges, random, n_lists = collectri.sql("FROM regulations"), np.random.default_rng(size), 200
    genes = np.union1d(edges.regulator, edges.target)
    rows = rank_lists(collectri, [random.choice(genes, size, False) for _ in range(n_lists)])
    for level in (0.05, 0.01, 0.001):
        assert 0 < (rows.p_value <= level).sum() <= level * n_lists * edges.regulator.nunique()
    assert rows[rows.p_adjusted <= 0.05].module_id.nunique() <= 0.05 * n_lists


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
