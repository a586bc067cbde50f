"""What holds for every miner."""

import numpy as np
import pytest

from modstore import UsageError
from modstore.miners.registry import MINERS
from modstore.synthetic.noise import NOISE
from tests.helpers import mine, profiles_of

pytestmark = pytest.mark.parametrize("miner", MINERS)


def planted():
    random = np.random.default_rng(0)
    matrices = random.normal(0, 0.3, (3, 600, 7))
    matrices[0, :60] += [0, 3, -2, 2, -3, 1, 3]
    matrices[1, :60] += [0, -3, 3, -1, 2, -3, 1]
    matrices[2, 100:150] += [-1, 2, 5.5, -1, -5.5, 2, -2]
    return matrices


def summary(mined):
    return [(m.kind, list(m.genes), m.conditions, m.time_start, m.time_end) for m in mined.modules]


def test_planted_modules_come_back_well_formed(miner):
    modules = mine(miner, profiles_of(*planted())).modules
    for truth in (set(range(60)), set(range(100, 150))):
        assert max(len(truth & set(m.genes)) / len(truth | set(m.genes)) for m in modules) > 0.7
    for module in modules:
        assert len(set(module.genes)) == len(module.genes)
        assert module.time_start < module.time_end
        if miner != "programs":  # Those are tested all together.
            assert module.log_p <= module.log_p_adjusted < np.log(0.05)


def test_default_modules_do_not_depend_on_the_log_base_or_on_ratios(miner):
    expected = summary(mine(miner, profiles_of(*planted())))
    offsets = np.random.default_rng(1).normal(8, 2, (600, 1))
    assert summary(mine(miner, profiles_of(*(planted() + offsets) / np.log2(10)))) == expected


@pytest.mark.parametrize("published", [False, True])
def test_flat_missing_and_tiny_data_give_no_error(miner, published):
    matrices = planted()
    matrices[0, 200:220], matrices[:, 220:230], matrices[1, 230:260] = 1.0, 0.0, np.nan
    matrices[2, 260:300, 2] = np.nan
    assert mine(miner, profiles_of(*matrices), published).modules
    for values in (np.ones((5, 4)), matrices[0, :1], matrices[0, :3, :2], np.full((4, 5), np.nan)):
        assert mine(miner, profiles_of(values), published).account


@pytest.mark.parametrize("noise", NOISE)
@pytest.mark.parametrize("shape", [(3000, 5, 1), (500, 6, 4)])
def test_noise_gives_no_module(miner, noise, shape):
    n_genes, n_times, n_conditions = shape
    random = np.random.default_rng(0)
    matrices = [NOISE[noise](random, n_genes, n_times) for _ in range(n_conditions)]
    assert not mine(miner, profiles_of(*matrices)).modules


def test_a_bad_parameter_is_named(miner):
    with pytest.raises(UsageError, match=f"Did you mean '{miner}.min_genes'"):
        mine(miner, None, min_gene=3)
    with pytest.raises(UsageError, match="min_genes must be a whole number"):
        mine(miner, None, min_genes="many")
