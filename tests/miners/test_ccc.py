from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from modstore.miners.ccc.discretise import DISCRETISATIONS
from modstore.miners.ccc.search import maximal_biclusters
from modstore.miners.ccc.significance import DecoyTest
from modstore.statistics.tails import log_binomial_tail
from modstore.synthetic.noise import NOISE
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
    test = DecoyTest(iter(copies).__next__)
    for window in maximal_biclusters(symbols):
        span = slice(window.start, window.stop)
        counts = np.array(
            [(copies[..., span] == each).all(axis=2).sum() for each in window.patterns]
        )
        expected = stats.binom.sf(window.sizes - 2, window.sizes - 1 + counts, 1.5 / 21.5)
        found = test(window.start, window.patterns, window.sizes)
        assert np.exp(found) == pytest.approx(expected, rel=1e-9)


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


def word_exactly(row, rule, threshold):
    """A gene's letters in exact arithmetic. Sizes are compared as squares, to avoid the root."""
    row = [Fraction(int(value)) for value in row]
    centred = [value - sum(row) / len(row) for value in row]
    least = threshold**2 * sum(value**2 for value in centred) / len(row)
    steps = [after - before for before, after in pairwise(row)]
    if rule == "relative":
        return "".join(naive.discretise_exactly(np.array(row, int)))
    if rule == "difference":
        return "".join("N" if step**2 < least else "U" if step > 0 else "D" for step in steps)
    if rule == "up_down":
        return "".join("U" if step > 0 else "D" for step in steps)
    if rule == "mean_sd":
        return "".join("M" if value**2 < least else "H" if value > 0 else "L" for value in centred)
    if rule == "equal_width":
        places = [3 * (value - min(row)) / (max(row) - min(row)) for value in row]
        return "".join("L" if place <= 1 else "H" if place >= 2 else "M" for place in places)
    assert rule == "equal_frequency"
    third = round(len(row) / 3)
    counts = [(sum(x <= value for x in row), sum(x >= value for x in row)) for value in row]
    return "".join("L" if low <= third else "H" if high <= third else "M" for low, high in counts)


@pytest.mark.parametrize("rule", DISCRETISATIONS)
@given(
    table=tables,
    scale=st.sampled_from([1, 0.1, np.log2(10)]),
    threshold=st.sampled_from(["0.5", "0.85", "1"]),
    min_times=st.integers(2, 4),
)
def test_each_discretisation_equals_a_brute_force(rule, table, scale, threshold, min_times):
    varying = [row for row in range(len(table)) if np.ptp(table[row])]
    words = [word_exactly(table[row], rule, Fraction(threshold)) for row in varying]
    expected = []
    for (start, pattern), rows in (naive.maximal_biclusters(words) if words else {}).items():
        n_times = len(pattern) + table.shape[1] - len(words[0])
        if n_times >= min_times:
            expected.append((start, start + n_times - 1, pattern, sorted(varying[r] for r in rows)))
    asked = {"discretisation": rule, "threshold": threshold, "min_times": min_times, "change_p": 1}
    modules = mine("ccc", profiles_of(table * scale + 0.3), keep_all=True, **asked).modules
    found = [(m.time_start, m.time_end, m.pattern, list(m.genes)) for m in modules]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("rule", DISCRETISATIONS)
@pytest.mark.parametrize("noise", NOISE)
def test_no_discretisation_finds_a_module_in_noise(rule, noise):
    profiles = profiles_of(NOISE[noise](np.random.default_rng(0), 4000, 6))
    mined = mine("ccc", profiles, discretisation=rule, change_p=0.05)
    assert not mined.modules
    assert "none is more common than in shuffled decoys" in mined.account


def two_responses(n_flat):
    """Genes 0-79 pulse early and genes 80-159 fall late, after a long rest."""
    values = np.random.default_rng(0).normal(0, 0.2, (160 + n_flat, 8))
    values[:80] += [0, 3, 3, 0, 0, 0, 0, 0]
    values[80:160] += [0, 0, 0, 0, 0, 0, -3, -3]
    return profiles_of(values)


@pytest.mark.parametrize("n_flat", [0, 3000])
def test_planted_modules_come_back_clean_with_or_without_flat_genes(n_flat):
    found = [set(m.genes) for m in mine("ccc", two_responses(n_flat)).modules]
    planted = [set(range(80)), set(range(80, 160))]
    assert all(any(genes <= truth for truth in planted) for genes in found)
    # Patterns are exact, so a gene is lost when noise takes one of its values over the threshold.
    assert all(max(len(genes & truth) for genes in found) >= 60 for truth in planted)


def test_a_pattern_of_no_change_is_only_kept_on_request():
    def has_neutral_pattern(**options):
        modules = mine("ccc", two_responses(500), min_new=0, **options).modules
        return any(set(m.pattern) == {"M"} and m.log_p_adjusted < np.log(0.01) for m in modules)

    assert has_neutral_pattern(keep_all=True)
    assert not has_neutral_pattern()


def test_a_default_module_has_every_gene_with_its_pattern_that_is_not_left_out(structured):
    mined = mine("ccc", structured)
    (left_out,) = mined.left_out
    assert left_out.reason == "no change beyond noise"
    z = stats.zscore(structured.courses[0].values, axis=1)
    letters = np.select([z >= 0.85, z <= -0.85], ["H", "L"], "M")
    assert len(mined.modules) > 5
    for module in mined.modules:
        window = letters[:, int(module.time_start) : int(module.time_end) + 1]
        sharing = np.flatnonzero((window == list(module.pattern)).all(axis=1))
        assert set(module.genes) == set(sharing) - set(left_out.genes)


def test_each_default_module_brings_new_genes(structured):
    modules, seen = mine("ccc", structured).modules, set()
    assert 5 < len(modules) < len(mine("ccc", structured, min_new=0).modules)
    for module in modules:
        assert len(set(module.genes) - seen) >= len(module.genes) / 4
        seen |= set(module.genes)


def test_the_filter_passes_noise_at_the_rate_asked_for():
    values = np.random.default_rng(0).normal(size=(20_000, 7))
    (left_out,) = mine("ccc", profiles_of(values), change_p=0.05).left_out
    assert 1 - len(left_out.genes) / len(values) == pytest.approx(0.05, abs=0.015)
