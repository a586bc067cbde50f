from dataclasses import replace

import numpy as np
import pytest
from scipy.cluster.vq import kmeans2, vq

from modstore.miners.programs.k_means import k_means
from tests.helpers import column, mine, profiles_of, write_matrix

HOURS = (0, 1, 2, 4, 8, 24)
# In order of onset: what the treated arm does, and whether the control arm does it too.
PLANTED = [
    ((0, 2, 1.5, 0.4, 0, 0), False),
    ((0, -0.2, -1.4, -1.8, -1.8, -1.6), True),
    ((0, 0, 0.1, 1.6, 2, 0.2), False),
    ((0, 0, 0, 0, 0.2, 2), True),
]


def experiment(seed, n_replicates, noise=0.25):
    """Values as genes x arms x times x replicates. Program n has the genes 60n to 60n + 59."""
    random = np.random.default_rng(seed)
    shape = (1200, 2, len(HOURS), n_replicates)
    values = random.normal(8, 1, (1200, 1, 1, 1)) + random.normal(0, noise, shape)
    for number, (profile, is_shared) in enumerate(PLANTED):
        response = np.outer(random.uniform(0.6, 1.4, 60), profile)[:, None, :, None]
        values[60 * number : 60 * number + 60, int(not is_shared) :] += response
    return values


def add(store, values, hours=HOURS):
    names = [
        f"{arm}_{hour}h_rep{number + 1}"
        for arm in ("control", "treated")
        for hour in hours
        for number in range(values.shape[3])
    ]
    store.add("expression", write_matrix("x.tsv", values.reshape(len(values), -1), names))


def assert_planted(groups):
    assert len(groups) == len(PLANTED)
    for number, genes in enumerate(groups):
        planted = set(range(60 * number, 60 * number + 60))
        assert len(planted & set(genes)) / len(planted | set(genes)) > 0.88


def members(store):
    query = "SELECT list(gene[2:]::INTEGER) FROM module_genes GROUP BY module_id ORDER BY module_id"
    return column(store, query)


def test_planted_programs_come_in_order_with_what_the_tests_show(store):
    add(store, experiment(0, 3))
    modules = store.mine(miners="programs")
    assert_planted(members(store))
    assert set(modules.kind) == {"program"}
    assert list(modules.conditions) == [
        ["control", "treated"] if is_shared else ["treated"] for _, is_shared in PLANTED
    ]
    onsets = "SELECT onset FROM module_responses WHERE condition = 'treated' ORDER BY module_id"
    assert column(store, onsets) == [1, 2, 4, 24]
    n_accounted = (
        "SELECT count(*) FROM (SELECT gene FROM module_genes UNION ALL SELECT gene FROM left_out)"
    )
    assert column(store, n_accounted) == [1200]


def test_two_times_are_enough(store):
    add(store, experiment(1, 3)[:, :, [0, 5]], hours=(0, 24))
    store.mine(miners="programs")
    assert column(store, "SELECT DISTINCT direction FROM module_responses ORDER BY 1") == [
        *("down", "up")
    ]
    assert sorted(np.median(genes) // 60 for genes in members(store)) == [1, 3]


@pytest.mark.parametrize("seed", range(3))
def test_programs_need_no_replicates_and_no_particular_logarithm(seed):
    profiles = profiles_of(*experiment(seed, 1, noise=0.15)[..., 0].transpose(1, 0, 2))
    found = mine("programs", profiles).modules
    assert_planted([module.genes.tolist() for module in found])
    courses = tuple(replace(c, values=c.values / np.log2(10)) for c in profiles.courses)
    rescaled = mine("programs", replace(profiles, courses=courses)).modules
    assert [m.genes.tolist() for m in rescaled] == [m.genes.tolist() for m in found]
    centred = np.hstack([c.values - c.values.mean(axis=1, keepdims=True) for c in courses])
    block = centred[found[0].genes]
    assert found[0].scores == pytest.approx(np.corrcoef(block, block.mean(axis=0))[-1, :-1])


@pytest.mark.parametrize("seed", range(5))
def test_genes_of_unequal_noise_make_no_program(seed):
    random = np.random.default_rng(seed)
    values = random.normal(size=(2000, 6)) * random.lognormal(0, 0.7, (2000, 1))
    mined = mine("programs", profiles_of(values))
    assert mined.modules == []
    assert "Replicates would help" in mined.account


def test_k_means_is_as_tight_as_scipys_and_copes_with_few_distinct_points():
    random = np.random.default_rng(0)
    points = random.normal(size=(600, 4)).astype(np.float32)
    clusters = k_means(points, 8, random)
    centres = np.array([points[clusters == number].mean(axis=0) for number in range(8)])
    theirs = kmeans2(points, 8, 50, minit="++", seed=0)[0]
    assert (vq(points, centres)[1] ** 2).sum() < 1.02 * (vq(points, theirs)[1] ** 2).sum()
    assert len(set(k_means(np.repeat(points[:2], 20, axis=0), 8, random))) == 2


def test_the_t_cells_activation_program_is_early_and_differs_from_the_control(store, data):
    store.add("expression", data / "human/tcell.tsv.gz", samples=data / "human/tcell_samples.tsv")
    store.mine(miners="programs")
    found = store.sql(
        """
        SELECT direction, onset, versus, between_arms.p_adjusted
        FROM module_genes JOIN module_responses USING (module_id)
        JOIN module_differences AS between_arms USING (module_id, condition)
        WHERE gene IN ('IL2', 'IFNG') AND condition = 'act'
        """
    )
    assert found.iloc[:, :3].values.tolist() == [["up", 6, "ctr"]] * 2
    assert found.p_adjusted.max() < 1e-6
