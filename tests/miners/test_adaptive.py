import numpy as np
import pytest
from scipy import stats

from modstore.miners.adaptive.background import log_background
from modstore.miners.adaptive.responses import Responses
from modstore.synthetic.edisa_paper import match_score, paper_dataset
from tests.helpers import column, mine, profiles_of


def test_overlapping_noisy_modules_come_back_with_their_conditions():
    data = paper_dataset(sigma=1.0, seed=2)
    modules = mine("adaptive", profiles_of(*np.hsplit(data.expression.to_numpy(), 10))).modules
    score = match_score([data.expression.index[module.genes] for module in modules], data.genes)
    assert min(score.recovery, score.relevance) > 0.95
    found = {frozenset(f"C{int(name[1:])}" for name in module.conditions) for module in modules}
    assert found == set(map(frozenset, data.conditions))


@pytest.mark.parametrize("share_missing", [0, 0.1])
def test_kinds_and_scores(share_missing):
    random = np.random.default_rng(0)
    matrices = random.normal(0, 0.4, (3, 500, 7))
    matrices[:2, :40] += [0, 3, -2, 2, -3, 1, 3]
    matrices[1:, 40:80] += np.array([[0, -3, 3, -1, 2, -3, 1], [3, 3, 0, -2, -2, 0, 1]])[:, None]
    matrices[2, 80:120] += [0, 0, 0, 4, 4, -2, -2]
    matrices[random.random(matrices.shape) < share_missing] = np.nan
    modules = {module.kind: module for module in mine("adaptive", profiles_of(*matrices)).modules}
    for first, kind in enumerate(["coherent", "independent", "single"]):
        assert (
            len(set(modules[kind].genes) ^ set(range(40 * first, 40 * first + 40)))
            <= 40 * share_missing
        )
    if not share_missing:
        series = matrices[2, modules["single"].genes]
        expected = [np.corrcoef(row, series.mean(axis=0))[0, 1] for row in series]
        assert modules["single"].scores == pytest.approx(expected, abs=1e-5)


def test_patients_as_conditions_with_few_genes():
    random = np.random.default_rng(0)
    matrices = random.normal(0, 1, (30, 80, 5))
    matrices[:, :14] += random.normal(0, 1.2, (30, 1, 5))
    (module,) = mine("adaptive", profiles_of(*matrices)).modules
    assert list(module.genes) == list(range(14))
    assert len(module.conditions) > 20


def test_a_continuum_gives_varied_cores_and_a_planted_module_stands_apart_from_it():
    random = np.random.default_rng(0)
    values = random.laplace(size=(3000, 2)) @ random.normal(size=(2, 20)) * 0.5 + random.normal(
        0, 0.3, (3000, 20)
    )
    values[:50] = random.normal(0, 1.5, 20) + random.normal(0, 0.3, (50, 20))
    mined = mine("adaptive", profiles_of(*np.hsplit(values, 2)))
    sets = [set(module.genes) for module in mined.modules]
    assert "continuum" in mined.account
    assert sets[0] == set(range(50))
    assert len({len(genes) for genes in sets}) >= 4
    assert all(len(a & b) <= len(a | b) / 2 for i, a in enumerate(sets) for b in sets[:i])


@pytest.mark.parametrize("shape", [(1, 3000, 6), (20, 400, 6)])
def test_p_values_of_cores_in_noise_are_no_smaller_than_chance_allows(shape):
    noise = profiles_of(*np.random.default_rng(0).normal(size=shape))
    p_values = np.exp([module.log_p for module in mine("adaptive", noise, keep_all=True).modules])
    assert len(p_values) == 50
    assert np.mean(p_values < 0.05) <= 0.05


def test_the_background_of_normal_noise_is_its_density():
    values = np.random.default_rng(0).normal(0, 2, (3000, 8))
    responses = Responses.of([values], unit=1)
    contrasts = responses.values @ np.linalg.svd(np.ones((1, 8)))[2][1:].T
    expected = stats.norm.logpdf(contrasts, scale=2).sum(axis=1) + 7 / 2 * np.log(2 * np.pi)
    assert np.abs(log_background(responses)[:, 0] - expected).mean() < 0.1


def test_references_do_not_influence_the_modules(demo, store):
    store.add("expression", demo.path.parent / "inputs/synthetic_demo.tsv")
    store.mine(miners="adaptive")
    query = """
        SELECT list(gene ORDER BY gene)::TEXT FROM modules JOIN module_genes USING (module_id)
        WHERE miner = 'adaptive' GROUP BY rank ORDER BY rank
    """
    assert column(store, query) == column(demo, query) != []
