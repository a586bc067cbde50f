import numpy as np
import pandas as pd
import pytest
from scipy import stats

from modstore.miners import adaptive
from modstore.miners.adaptive.background import log_background
from modstore.miners.adaptive.responses import Responses
from modstore.miners.contract import Options
from modstore.model import Sample
from modstore.statistics.evidence import weigh
from modstore.statistics.layout import Layout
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


def continuum(share_missing=0):
    """Two conditions of a continuum, from which the first 50 genes stand apart."""
    random = np.random.default_rng(0)
    values = random.laplace(size=(3000, 2)) @ random.normal(size=(2, 20)) * 0.5
    values[:50] = random.normal(0, 1.5, 20)
    values += random.normal(0, 0.3, values.shape)
    values[random.random(values.shape) < share_missing] = np.nan
    return np.hsplit(values, 2)


def test_a_continuum_gives_varied_cores_and_a_planted_module_stands_apart_from_it():
    mined = mine("adaptive", profiles_of(*continuum()))
    sets = [set(module.genes) for module in mined.modules]
    assert "continuum" in mined.account
    assert sets[0] == set(range(50))
    assert len({len(genes) for genes in sets}) > len(sets) / 2
    assert all(len(a & b) <= len(a | b) / 2 for i, a in enumerate(sets) for b in sets[:i])


def test_max_cores_only_cuts_the_list_short():
    profiles = profiles_of(*continuum())
    usual, more, fewer = (
        mine("adaptive", profiles, **given) for given in ({}, {"max_cores": 9999}, {"max_cores": 2})
    )
    sets = [[list(module.genes) for module in each.modules] for each in (usual, more, fewer)]
    assert sets[0] == sets[1]
    assert sets[2] == sets[0][:3] != sets[0]
    assert "max_cores allows 2" in fewer.account


def least_correlations(profiles, module):
    """Over the module's conditions and over all, with each series centred and 0 where missing."""
    tables = {c.condition: pd.DataFrame(c.values[module.genes]) for c in profiles.courses}
    centred = {name: t.sub(t.mean(axis=1), axis=0).fillna(0) for name, t in tables.items()}
    series = [np.hstack([centred[name] for name in each]) for each in (module.conditions, centred)]
    return [np.corrcoef(each.mean(axis=0), each)[0, 1:].min() for each in series]


@pytest.mark.parametrize("share_missing", [0, 0.1])
def test_no_member_moves_against_its_module(share_missing):
    matrices = continuum(share_missing)
    matrices[1][:5] *= -3  # These follow the planted module in one condition, and oppose it in one.
    profiles = profiles_of(*matrices)
    modules = mine("adaptive", profiles).modules
    assert len(modules) > 5
    for module in modules:
        is_planted = np.mean(module.genes < 50) > 0.5
        least = [0.299, 0.199] if is_planted else [0.499, 0.499]
        assert np.greater(least_correlations(profiles, module), least).all()


def test_cores_do_not_depend_on_the_scale_or_on_each_gene_s_level():
    levels = np.random.default_rng(1).normal(8, 2, (3000, 1))
    rescaled = [(values + levels) / np.log2(10) for values in continuum()]
    first, second = (mine("adaptive", profiles_of(*each)) for each in (continuum(), rescaled))
    assert [list(m.genes) for m in first.modules] == [list(m.genes) for m in second.modules]


def test_explain_gives_a_gene_s_correlation_and_the_rule():
    profiles = profiles_of(*continuum())
    core = mine("adaptive", profiles).modules[1]
    series = np.hstack([c.values - c.values.mean(axis=1, keepdims=True) for c in profiles.courses])
    r = np.corrcoef(series[0], series[core.genes].mean(axis=0))[0, 1]
    reasons = " ".join(adaptive.explain(profiles, core, 0, adaptive.Parameters()).reasons)
    assert f"mean at {r:.2f}" in reasons
    assert "short of every member's" in reasons
    assert "correlate with its mean at 0.5 or more" in reasons


def mine_replicated(changes, n_replicates=6, **parameters):
    """Mine genes x times of true changes, in samples with noise and a hidden factor."""
    random = np.random.default_rng(0)
    times = np.repeat(np.arange(changes.shape[1]), n_replicates)
    values = 8 + changes[:, times] + random.normal(0, 0.25, (len(changes), len(times)))
    loadings = random.normal(0, 0.4, len(changes)) * (random.random(len(changes)) < 0.3)
    values += np.outer(loadings, random.normal(size=len(times)))
    samples = [Sample("C00", float(time), f"S{index:02d}") for index, time in enumerate(times)]
    evidence = weigh(Layout.of(samples), values)
    profiles = profiles_of(evidence.model.means(values))
    return adaptive.mine(profiles, evidence, adaptive.Parameters(**parameters), Options()), evidence


@pytest.mark.parametrize(
    "programs",
    [
        [[0, 1.5], [0, -1.5]],
        [[0, 2, 0], [0, 0, 2], [0, -2, -2]],
        [[0, 2, 1.5, 0.4, 0]],
        [[0, 2, 1.5, 0.4, 0], [0, 0, 0, 1, 2], [0, -1, -2, -2, -2], [0, 0.2, 1, 2, 0.5]],
    ],
)
def test_with_replicates_the_planted_programs_come_back_and_no_decoy_is_needed(programs):
    changes = np.zeros((2000, len(programs[0])))
    gains = np.random.default_rng(1).uniform(0.5, 1.5, (100 * len(programs), 1))
    changes[: len(gains)] = gains * np.repeat(programs, 100, axis=0)
    mined, evidence = mine_replicated(changes)
    assert len(mined.modules) == len(programs)
    sets = [set(module.genes) for module in mined.modules]
    for first in range(0, len(gains), 100):
        truth = set(range(first, first + 100))
        assert max(len(truth & genes) / len(truth | genes) for genes in sets) > 0.85
    is_changing = evidence.is_changing | evidence.placing.is_changing
    assert all(is_changing[m.genes].all() and m.log_p is None for m in mined.modules)
    assert list(mined.left_out[-1].genes) == list(np.flatnonzero(~is_changing))


@pytest.mark.parametrize("n_times", [2, 3, 8])
def test_with_replicates_a_continuum_gives_modules_of_changing_genes(n_times):
    changes = np.random.default_rng(1).laplace(0, 0.6, (2000, n_times))
    changes[1000:] = 0
    mined, _ = mine_replicated(changes)
    assert len(mined.modules) >= 2
    assert all(np.mean(module.genes < 1000) > 0.9 for module in mined.modules)


def test_an_empty_result_says_what_would_help():
    changes = np.zeros((500, 4))
    changes[:3] = [0, 3, 3, 0]
    too_few, _ = mine_replicated(changes, min_genes=20)
    noise = mine("adaptive", profiles_of(np.random.default_rng(0).normal(size=(500, 6))))
    assert too_few.modules == noise.modules == []
    assert "a module takes 20 (adaptive.min_genes). More replicates would help" in too_few.account
    assert "Replicates or more times would help" in noise.account


@pytest.mark.parametrize("shape", [(1, 3000, 6), (20, 400, 6)])
def test_p_values_of_cores_in_noise_are_no_smaller_than_chance_allows(shape):
    noise = profiles_of(*np.random.default_rng(0).normal(size=shape))
    p_values = np.exp([module.log_p for module in mine("adaptive", noise, keep_all=True).modules])
    assert len(p_values) >= 20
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
