"""CCC and EDISA on experiments with replicates."""

import re

import numpy as np
import pytest

from modstore.miners.contract import Options
from modstore.miners.registry import MINERS
from modstore.model import Sample
from modstore.statistics.evidence import weigh
from modstore.statistics.layout import Layout
from tests import naive
from tests.helpers import column, profiles_of, write_matrix

PULSE, FALL = set(range(100)), set(range(100, 200))


def experiment(n_times, n_genes=1000):
    """Genes x 2 conditions x times x 4 replicates. The last 100 genes are very noisy, and flat."""
    values = np.random.default_rng(0).normal(8, 0.25, (n_genes, 2, n_times, 4))
    values[:100, 1, 1] += 2
    values[100:200, :, n_times // 2 :] -= 2
    values[-100:] += np.random.default_rng(1).normal(0, 2, (100, 2, n_times, 4))
    return values


def mine(miner, values, **given):
    samples = [Sample(f"C0{c}", t, f"s{c}{t}{r}") for c, t, r in np.ndindex(values.shape[1:])]
    layout = Layout.of(samples, None, [])
    evidence = weigh(layout, layout.take(values.reshape(len(values), -1), samples))
    profiles = profiles_of(*values.mean(axis=3).swapaxes(0, 1))
    parameters = MINERS[miner].configure(miner, given, False)
    return MINERS[miner].mine(profiles, evidence, parameters, Options())


@pytest.mark.parametrize(("miner", "n_times"), [("ccc", 2), ("ccc", 3), ("ccc", 6), ("edisa", 6)])
def test_what_changes_is_found_and_noisy_genes_are_left_out(miner, n_times):
    mined = mine(miner, experiment(n_times))
    found = [set(module.genes) for module in mined.modules]
    assert len(found) <= 9
    for truth in (PULSE, FALL):
        assert max(len(truth & genes) / len(truth | genes) for genes in found) > 0.8
    assert " respond" in mined.account
    assert "decoys" not in mined.account
    for entry in mined.left_out:
        if entry.reason == "no significant change":
            assert np.count_nonzero(entry.genes >= 900) >= 80
            assert not FALL & set(entry.genes)
            assert len(PULSE & set(entry.genes)) == pytest.approx(
                100 if entry.condition == "C00" else 0, abs=5
            )


def test_edisa_searches_only_the_strongest_of_very_many_changing_genes():
    values = experiment(4, n_genes=5000)
    values[200:4500, :, 3] += 1
    mined = mine("edisa", values)
    assert "The 4,000 of those that vary the most are searched" in mined.account
    n_changing = int(mined.account.split()[0].replace(",", ""))
    assert [len(entry.genes) for entry in mined.left_out] == [5000 - n_changing, n_changing - 4000]
    assert not (PULSE | FALL) & set(mined.left_out[1].genes)


@pytest.mark.parametrize(
    ("miner", "n_times", "given", "words"),
    [
        ("edisa", 3, {}, "4 times that EDISA needs. With replicates, the other miners"),
        ("edisa", 6, {"tau_g": 1e-6}, "A larger edisa.tau_g"),
        ("ccc", 6, {"min_genes": 500}, "none is shared by at least 500 genes. More replicates"),
    ],
)
def test_an_empty_result_says_why_and_what_would_help(miner, n_times, given, words):
    mined = mine(miner, experiment(n_times), **given)
    assert not mined.modules
    assert words in mined.account


def test_stored_modules_hold_and_explain_gives_the_reason_of_each_run(store):
    values = experiment(6, n_genes=500)
    names = [f"{'ab'[c]}_{t}h_rep{r + 1}" for c, t, r in np.ndindex(values.shape[1:])]
    store.add("expression", write_matrix("data.tsv", values.reshape(500, -1), names))
    tested = store.mine(miners=["edisa", "ccc"]).groupby("miner").module_id.min()
    kinds = list(naive.edisa_kinds(store, 1))
    assert kinds
    assert all(stored == satisfied for stored, satisfied in kinds)
    query = "SELECT p_adjusted FROM gene_tests WHERE gene = 'G0300' AND test = 'time' AND "
    (overall,) = column(store, query + "condition IS NULL")
    (own,) = column(store, query + "condition = ?", store.show(tested["ccc"]).summary.conditions[0])
    for miner, expected in {"edisa": [overall], "ccc": [own, overall]}.items():
        reasons = store.explain("G0300", tested[miner]).reasons
        assert re.match(f"It was filtered out by {miner}.*: no significant change", reasons[0])
        assert re.findall(r"(?:time is|and) ([\d.]*\d)", reasons[1]) == [
            f"{p:.2g}" for p in expected
        ]
    untested = store.mine(miners="ccc", decoys=True).module_id.min()
    reasons = store.explain("G0300", untested).reasons
    assert "no change beyond noise" in reasons[0]
    assert "to stand out from noise takes" in reasons[1]
