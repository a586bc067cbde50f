from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from modstore.miners.edisa.merging import without_subsets
from modstore.miners.edisa.sampling import two_means_cut
from modstore.miners.neighbours import largest
from modstore.miners.overlap import distinct, incidence
from modstore.synthetic.edisa_paper import match_score, paper_dataset
from tests import naive
from tests.helpers import column, mine, profiles_of, write_matrix

gene_sets = st.lists(st.sets(st.integers(0, 11), min_size=1), min_size=1, max_size=14)


@pytest.mark.parametrize("published", [True, False])
def test_every_module_satisfies_its_definition_with_gaps_and_uneven_grids(store, published):
    random = np.random.default_rng(2)
    grids = {
        "a": [0, 1, 2, 4, 8, 16],
        "b": [0, 1, 2, 4, 6, 8, 12],
        "c": [0, 2, 3, 5, 9],
        "d": [0, 1, 2],
    }
    shapes = random.normal(0, 2, (4, 17))
    blocks = []
    for number, times in enumerate(grids.values()):
        values = random.normal(0, 0.45, (220, len(times))) + random.normal(7, 0.3, (220, 1))
        values[:40] += shapes[0, times] * (number < 2)
        values[40:80] += random.normal(0, 2, len(times))
        values[80:110] += shapes[1, times] * (number == 1)
        blocks.append(values)
    table = np.hstack(blocks)
    table[random.random(table.shape) < 0.04] = np.nan
    table[200:205, :6] = 3.0
    columns = [f"{name}_{time}h" for name, times in grids.items() for time in times]
    store.add("expression", write_matrix("data.tsv", table, columns))
    store.mine(miners="edisa", published=published, params={"edisa.samples": 300})
    kinds = list(naive.edisa_kinds(store, 1))
    assert {stored for stored, _ in kinds} == {"coherent", "independent", "single"}
    assert [stored for stored, _ in kinds] == [satisfied for _, satisfied in kinds]
    assert column(store, "SELECT DISTINCT reason FROM left_out WHERE condition = 'd'") == [
        "fewer than 4 times"
    ]
    assert store.sql("FROM module_overlap(0.7501)").empty


@pytest.mark.parametrize("published", [True, False])
def test_the_papers_synthetic_modules_come_back(store, published):
    data = paper_dataset(sigma=0.5)
    data.expression.to_csv("data.tsv", sep="\t")
    store.add("expression", "data.tsv")
    modules = store.mine(miners="edisa", published=published, params={"edisa.samples": 1000})
    found = column(store, "SELECT list(gene) FROM module_genes GROUP BY module_id")
    score = match_score(found, data.genes)
    assert score.recovery > 0.95
    assert published or score.relevance > 0.95
    assert published or sorted(map(sorted, modules.conditions)) == sorted(
        map(sorted, data.conditions)
    )


def test_equation_15_in_both_directions():
    score = match_score([{"a", "b"}, {"x"}], [{"a", "b", "c", "d"}])
    assert (score.recovery, score.relevance) == (0.5, 0.25)


@pytest.mark.parametrize(
    ("wanted", "kinds"),
    [
        ("all", {"coherent", "independent", "single"}),
        ("independent", {"coherent", "independent"}),
        ("coherent", {"coherent"}),
        ("single", {"single"}),
    ],
)
def test_types(wanted, kinds):
    matrices = np.random.default_rng(0).normal(0, 0.3, (3, 400, 7))
    matrices[:2, :40] += [0, 3, -2, 2, -3, 1, 3]
    matrices[1:, 40:80] += np.array([[0, -3, 3, -1, 2, -3, 1], [3, 3, 0, -2, -2, 0, 1]])[:, None]
    matrices[2, 80:120] += [0, 0, 0, 4, 4, -2, -2]
    modules = mine("edisa", profiles_of(*matrices), type=wanted, samples=500).modules
    assert {module.kind for module in modules} == kinds


@pytest.mark.parametrize(("reference", "n_changing"), [("first", 10), ("zero", 30), ("C01", 20)])
def test_the_two_fold_filter_uses_the_reference(reference, n_changing):
    treated, control = np.zeros((2, 40, 4))
    treated[:10] = [0, 0.5, 1, 0]
    treated[10:20], treated[20:30], control[20:30] = 3, 2, 2
    mined = mine("edisa", profiles_of(treated, control, reference=reference), published=True)
    assert mined.account.startswith(f"{n_changing} of 40 genes change two-fold")


@given(st.lists(st.integers(0, 40), min_size=1, max_size=9))
def test_two_means_finds_the_split_with_the_least_scatter(numbers):
    values = np.sort(np.array(numbers, np.float32) + 1)
    (cut,) = two_means_cut(np.r_[values, np.float32([np.inf])][None])

    def scatter(cut):
        return sum(part.var() * len(part) for part in (values[values <= cut], values[values > cut]))

    if np.ptp(values):
        assert scatter(cut) == pytest.approx(min(map(scatter, np.unique(values)[:-1])), abs=1e-2)
    else:
        assert cut == 0


@pytest.mark.parametrize("n_columns", [30, 131, 1000])
def test_nearest_neighbours_equal_a_sort(n_columns):
    values = np.random.default_rng(0).uniform(-1, 1, (20, n_columns)).round(2).astype(np.float32)
    assert (largest(values, 30) == np.sort(np.argsort(-values, kind="stable")[:, :30])).all()


@given(gene_sets, st.sampled_from([0.2, 0.5, 0.75]))
def test_the_overlap_filter_equals_a_plain_loop(sets, most):
    sets = [
        {gene * 9 + part for gene in genes for part in range(gene % 3 * 4 + 1)} for genes in sets
    ]
    expected = []
    for index, genes in enumerate(sets):
        if all(len(genes & sets[kept]) <= most * len(genes | sets[kept]) for kept in expected):
            expected.append(index)
    assert distinct([np.array(sorted(genes)) for genes in sets], 120, most) == expected


@given(gene_sets, st.randoms(use_true_random=False))
def test_subset_removal_equals_a_plain_loop(sets, random):
    conditions = np.array([random.choice([[1, 0], [0, 1], [1, 1]]) for _ in sets], bool)
    cells = [
        {(gene, c) for gene in genes for c in np.flatnonzero(mask)}
        for genes, mask in zip(sets, conditions, strict=True)
    ]
    expected = np.ones(len(sets), bool)
    for first, second in combinations(range(len(sets)), 2):
        expected[second] &= not cells[second] <= cells[first]
        expected[first] &= not cells[first] < cells[second]
    members = incidence([np.array(sorted(genes)) for genes in sets], 12)
    assert list(without_subsets(members, conditions)) == list(expected)
