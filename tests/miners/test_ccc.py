from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from modstore.miners.ccc.search import maximal_biclusters
from modstore.miners.ccc.significance import DecoyTest
from modstore.miners.statistics import log_binomial_tail
from tests import naive
from tests.helpers import mine, profiles_of

# Small whole numbers fall exactly on the thresholds all the time.
tables = arrays(
    int,
    st.tuples(st.integers(1, 14), st.integers(2, 7)),
    elements=st.integers(-3, 3),
    fill=st.nothing(),
)


@given(tables, st.sampled_from([1, 0.1, np.log2(10)]))
def test_published_biclusters_and_p_values_equal_a_brute_force(table, scale):
    varying = [row for row in range(len(table)) if np.ptp(table[row])]
    words = [naive.discretise_exactly(table[row]) for row in varying]
    expected = naive.maximal_biclusters(words) if words else {}
    modules = mine("ccc", profiles_of(table * scale + 0.3), published=True, keep_all=True).modules
    assert len(modules) == len(expected)
    for module in modules:
        start = int(module.time_start)
        rows = expected[start, module.pattern]
        assert set(module.genes) == {varying[row] for row in rows}
        assert module.time_end == start + len(module.pattern)
        p_value = naive.markov_p_value(words, start, module.pattern, len(rows))
        assert np.exp(module.log_p) == pytest.approx(p_value, rel=1e-9)


@pytest.mark.parametrize("n_columns", [4, 45])
def test_the_decoy_test_counts_patterns_as_a_plain_comparison_does(n_columns):
    random = np.random.default_rng(0)
    symbols = random.choice(3, (30, n_columns), p=[0.1, 0.8, 0.1]).astype(np.uint8)
    copies = random.choice(3, (20, 30, n_columns), p=[0.1, 0.8, 0.1]).astype(np.uint8)
    test = DecoyTest(symbols, iter(copies).__next__)
    for window in maximal_biclusters(symbols):
        span = slice(window.start, window.stop)
        counts = np.array(
            [(copies[..., span] == symbols[row, span]).all(axis=2).sum() for row in window.examples]
        )
        expected = stats.binom.sf(window.sizes - 2, window.sizes - 1 + counts, 1.5 / 21.5)
        assert np.exp(test(window)) == pytest.approx(expected, rel=1e-9)


def test_the_binomial_tail_stays_exact_where_it_underflows():
    expected = np.logaddexp.reduce(stats.binom.logpmf(np.arange(9000, 20001), 20000, 0.1))
    assert log_binomial_tail([9000], 20000, 0.1) == pytest.approx([expected], rel=1e-10)


@pytest.fixture(scope="module")
def structured():
    random = np.random.default_rng(3)
    return profiles_of(
        random.normal(size=(3000, 3)) @ random.normal(size=(3, 7))
        + random.normal(0, 0.3, (3000, 7))
    )


def test_kept_modules_overlap_no_more_than_the_paper_allows(structured):
    modules = mine("ccc", structured, published=True).modules
    cells = [
        {(gene, time) for gene in m.genes for time in range(int(m.time_start), int(m.time_end) + 1)}
        for m in modules
    ]
    assert len(cells) > 10
    assert max(len(a & b) / len(a | b) for a, b in combinations(cells, 2)) <= 0.25


def test_size_filters_apply(structured):
    modules = mine("ccc", structured, published=True, min_genes=50, min_times=6).modules
    assert min(len(module.genes) for module in modules) >= 50
    assert min(len(module.pattern) for module in modules) == 5


def test_genes_left_out_have_a_reason():
    values = np.array([[1, 2, 3], [1, 2, 3], [4, 4, 4], [1, np.nan, 3]])
    left_out = {
        e.reason: list(e.genes) for e in mine("ccc", profiles_of(values), published=True).left_out
    }
    assert left_out == {"missing value": [3], "no variance": [2]}
