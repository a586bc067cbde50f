import numpy as np
import pytest

from modstore.miners.registry import MINERS
from tests.helpers import write_matrix

SHAPE = np.array([0, 3, -2, 2, -3, 1, 3])


@pytest.mark.parametrize("miner", MINERS)
def test_without_replicates_a_clear_module_has_full_support(store, miner):
    values = np.random.default_rng(0).normal(0, 0.2, (400, 7))
    values[:60] += [-3, -3, 0, 0, 3, 3, 0]
    store.add("expression", write_matrix("data.tsv", values))
    plain = store.mine(miners=miner)
    resampled = store.mine(miners=miner, bootstrap=5)
    assert plain.support.isna().all()
    assert list(resampled.n_genes) == list(plain.n_genes)
    assert resampled.support[0] == 1
    genes = store.show(int(resampled.module_id[0])).genes
    assert genes[genes.gene < "G0060"].support.mean() > 0.95
    assert "5 resamples of 80% of the genes" in store.list("runs").account[1]


def test_what_rests_on_one_replicate_is_no_module(store):
    values = np.random.default_rng(0).normal(0, 0.2, (500, 7, 3))
    values[:60] += SHAPE[:, None]
    values[100:160, 3, 0] += 12  # One bad array.
    columns = [f"{hour}h_rep{number}" for hour in range(7) for number in range(3)]
    store.add(
        "expression", write_matrix("data.tsv", values.reshape(500, -1), columns), keep="3h_rep0"
    )
    store.mine(miners="adaptive", bootstrap=20)
    query = """
        SELECT any_value(modules.support), avg(module_genes.support)
        FROM modules JOIN module_genes USING (module_id) GROUP BY module_id ORDER BY min(gene)
    """
    assert store.sql(query).values.tolist() == [[1, 1]]
