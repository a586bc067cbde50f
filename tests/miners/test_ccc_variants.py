from itertools import product

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from modstore import UsageError
from modstore.miners.ccc.significance import DecoyTest
from modstore.synthetic.noise import NOISE
from tests.helpers import mine, profiles_of, write_matrix

FLIP = str.maketrans("LH", "HL")
VARIANTS = [{"opposite": True}, {"max_lag": 2}, {"errors": 1}, {"missing": True}]
MIXED = [{"opposite": True, "max_lag": 1, "missing": True}, {"errors": 1, "missing": True}]
tables = arrays(
    float,
    st.tuples(st.integers(2, 7), st.integers(3, 5)),
    elements=st.sampled_from([-2.0, -2.0, 0.0, 0.0, 1.0, 3.0, 3.0, np.nan]),
    fill=st.nothing(),
)


def spelled(row, missing):
    known = row[~np.isnan(row)]
    if len(known) < (3 if missing else len(row)) or not np.ptp(known):
        return "?" * len(row)
    z = (row - known.mean()) / known.std()
    return "".join("?" if x != x else "H" if x >= 0.85 else "L" if x <= -0.85 else "M" for x in z)


def matches(words, start, pattern, opposite=False, max_lag=0, errors=0, missing=False):
    """Every (gene, lag, sign) that has the pattern, with its number of mismatches."""
    found = {}
    for (gene, word), lag, sign in product(
        enumerate(words), range(max_lag + 1), (1, -1)[: 1 + opposite]
    ):
        part = word[start + lag : start + lag + len(pattern)] if start >= 0 else ""
        wanted = pattern if sign > 0 else pattern.translate(FLIP)
        if len(part) == len(pattern) and "?" not in part:
            found[gene, lag, sign] = sum(a != b for a, b in zip(part, wanted, strict=True))
    return {way: wrong for way, wrong in found.items() if wrong <= errors}


def brute_force(words, **options):
    """Try every pattern in every window. A bicluster is its start, length and members."""
    expected, n_times = set(), len(words[0])
    for start, length in product(
        range(n_times), range(max(2, 2 * options.get("errors", 0) + 1), 6)
    ):
        for pattern in map("".join, product("LMH", repeat=length)):
            ways = matches(words, start, pattern, **options)
            longer = [(start - 1, s + pattern) for s in "LMH"] + [
                (start, pattern + s) for s in "LMH"
            ]
            genes = frozenset(gene for gene, _, _ in ways)
            if len(genes) < 2 or min(lag for _, lag, _ in ways) > 0:
                continue
            if options.get("opposite") and set(pattern) == {"M"}:
                continue
            if not any(matches(words, *each, **options).keys() == ways.keys() for each in longer):
                name = "" if options.get("errors") else pattern
                name = min(name, name.translate(FLIP)) if options.get("opposite") else name
                expected.add((start, length, name, genes))
    return expected


@pytest.mark.parametrize("options", VARIANTS + MIXED, ids=str)
@settings(max_examples=30)
@given(table=tables)
def test_each_variant_equals_a_brute_force(options, table):
    words = [spelled(row, options.get("missing")) for row in table]
    modules = mine("ccc", profiles_of(table), keep_all=True, change_p=1, **options).modules
    found = []
    for module in modules:
        start, name = int(module.time_start), "" if options.get("errors") else module.pattern
        name = min(name, name.translate(FLIP)) if options.get("opposite") else name
        found.append((start, len(module.pattern), name, frozenset(module.genes.tolist())))
        ways, n = matches(words, start, module.pattern, **options), len(module.genes)
        lags = np.zeros(n, int) if module.lags is None else module.lags
        signs = np.ones(n, int) if module.signs is None else module.signs
        assert set(zip(module.genes, lags, signs, strict=True)) <= set(ways)
        assert module.time_end == start + len(module.pattern) - 1 + max(lags)
    assert sorted(found, key=str) == sorted(set(found), key=str)
    assert set(found) == brute_force(words, **options)


@pytest.mark.parametrize("errors", [1, 2])
def test_decoys_are_counted_within_the_mismatches_and_not_across_gaps(errors):
    random = np.random.default_rng(0)
    copies = random.choice(4, (20, 50, 7), p=[0.3, 0.35, 0.3, 0.05]).astype(np.uint8)
    patterns = random.integers(3, size=(30, 5), dtype=np.uint8)
    test, parts = DecoyTest(iter(copies).__next__, errors), copies[..., 1:6]
    test(1, patterns, np.full(30, 9))
    expected = [
        (((parts != p).sum(axis=2) <= errors) & (parts < 3).all(axis=2)).sum() for p in patterns
    ]
    assert test._count_near(patterns).tolist() == expected


def planted(kind, seed):
    """A module of 90 genes that plain CCC can only find in pieces."""
    random = np.random.default_rng(seed)
    values, rows = random.normal(0, 0.2, (1500, 12)), np.arange(90)
    shape = np.tile([0, 3, 3, -3, 0, -3, 3, -3, 0, 0, 0, 0.0], (90, 1))
    if kind == "opposite":
        shape[50:] *= -1
    elif kind == "max_lag":
        shape = np.array([np.roll(row, index % 3) for index, row in enumerate(shape)])
    elif kind == "errors":
        shape[rows, random.choice([1, 2, 3, 5, 6, 7], 90)] = 0
    else:
        shape[rows[20:], random.integers(9, 12, 70)] = np.nan
    values[:90] += shape
    return values


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_each_variant_recovers_a_planted_module_that_plain_ccc_does_not(options, seed):
    profiles = profiles_of(planted(*options, seed))

    def jaccard(module):
        return (module.genes < 90).sum() / len({*module.genes, *range(90)})

    best = mine("ccc", profiles, **options).modules[0]
    assert jaccard(best) >= 0.95
    assert all(jaccard(m) < 0.8 for m in mine("ccc", profiles, min_times=7).modules)
    inside = best.genes < 90
    if "opposite" in options:
        assert (best.signs[inside] == np.where(best.genes[inside] < 50, 1, -1)).all()
    if "max_lag" in options:
        assert (best.lags[inside] == best.genes[inside] % 3).all()


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_no_variant_finds_a_module_in_noise(options):
    for seed, make in enumerate(NOISE.values()):
        random = np.random.default_rng(seed)
        values = make(random, 1500, 7)
        values[random.random(values.shape) < 0.05] = np.nan
        assert mine("ccc", profiles_of(values), change_p=1, **options).modules == []


def test_a_setting_that_would_explode_is_refused_with_an_estimate():
    profiles = profiles_of(np.random.default_rng(0).normal(size=(5000, 24)))
    with pytest.raises(UsageError, match=r"estimated [\d,]+ minutes"):
        mine("ccc", profiles, errors=4, change_p=1)


def test_signs_and_lags_are_stored_drawn_and_explained(store):
    values = planted("max_lag", 0)
    values[60:90] *= -1
    store.add("expression", write_matrix("data.tsv", values))
    store.mine(miners="ccc", params={"ccc.opposite": True, "ccc.max_lag": 2}, decoys=True)
    module = store.show(1)
    sizes = module.genes.groupby(["sign", "lag"]).size()
    assert sizes.to_dict() == {(s, lag): 20 if s > 0 else 10 for s in (1, -1) for lag in range(3)}
    svg = BeautifulSoup(module.figures["profiles"].svg, "html.parser")
    assert "opposite, lag 2 (10)" in [text.text for text in svg.select("text")]
    means = svg.select('.trace[stroke-width="1.7"]:not([stroke="#9aa3a8"])')
    assert len({mean["stroke"] for mean in means}) == 6
    assert len({mean["d"].split()[0] for mean in means}) == 3
    assert "opposite of the module's pattern at a lag of 1" in store.explain("G0061", 1).reasons[0]
    assert store.report(formats="html")
