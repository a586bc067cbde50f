import networkx as nx
import numpy as np
import pytest
from scipy.stats import binom, pearsonr, zscore

from tests.helpers import column, write
from tests.inbox import GENES, write_table


def best(store, miner):
    return column(store, "SELECT module_id FROM modules WHERE miner = ? AND rank = 1", miner)[0]


def series(store, condition):
    values = store.sql("FROM expression WHERE condition = ?", [condition])
    return values.pivot_table("value", "gene", "time")


def test_ccc_says_how_far_each_symbol_is_from_the_one_needed(demo):
    module = demo.show(best(demo, "ccc"))
    values = series(demo, module.summary.conditions[0]).dropna()
    inside = demo.explain(module.genes.symbol[0].lower(), module.summary.module_id)
    assert inside.is_member
    assert "".join(inside.conditions.symbol) == module.summary.pattern
    gene = values.index.difference(module.genes.gene)[-1]
    outside = demo.explain(gene, module.summary.module_id)
    z = dict(zip(values.columns, zscore(values.loc[gene]), strict=True))
    for row in outside.conditions.itertuples():
        gaps = {"H": 0.85 - z[row.time], "L": z[row.time] + 0.85, "M": abs(z[row.time]) - 0.85}
        assert row.short_by == pytest.approx(max(gaps[row.needed], 0), abs=1e-6)
    assert not outside.is_member
    assert "filtered out by ccc" in outside.reasons[0]


def test_edisa_distances_agree_with_the_stored_scores_and_with_scipy(demo):
    for module_id in column(
        demo, "SELECT min(module_id) FROM modules WHERE miner = 'edisa' GROUP BY kind"
    ):
        module = demo.show(module_id)
        found = demo.explain(module.genes.gene.iloc[-1], module_id)
        assert 1 - found.conditions.distance.mean() == pytest.approx(module.genes.score.iloc[-1])
        if module.summary.kind != "coherent":
            values = series(demo, module.summary.conditions[0])
            gene = values.dropna().index.difference(module.genes.gene)[-1]
            r = pearsonr(values.loc[gene], values.loc[module.genes.gene].mean()).statistic
            outside = demo.explain(gene, module_id)
            assert outside.conditions.distance[0] == pytest.approx(1 - r)
            assert "beyond tau_g" in " ".join(outside.reasons)


def test_adaptive_and_unknown_genes(demo_copy, command):
    module_id = best(demo_copy, "adaptive")
    member = demo_copy.show(module_id).genes.iloc[0]
    assert f"at {member.score:.2f}" in demo_copy.explain(member.gene, module_id).reasons[0]
    status, out, _ = command("explain", "NOSUCH", "--module", module_id)
    assert status == 0
    assert "NOSUCH is not in module" in out
    assert "matches no row" in out


def test_paths_match_an_enumeration_and_add_up_to_the_score(store, command):
    random, factors = np.random.default_rng(0), GENES[:2] + GENES[200:204]
    graph = nx.DiGraph()
    for regulator in factors:
        for target in [*random.choice(factors, 3), *random.choice(GENES[:30], 8)]:
            graph.add_edge(str(regulator), str(target), weight=float(random.integers(1, 5)))
    write_table("study.tsv", 0)
    store.add("expression", "study.tsv")
    store.add("network", graph)
    store.add("modules", write("sets.gmt", ("one", "na", *GENES[:20])))

    def share(start, end):
        weight = graph.get_edge_data(start, end, {"weight": 0})["weight"]
        return weight and weight / graph.in_degree(end, "weight")

    for regulator, score in store.sql("SELECT regulator, tfrank_score FROM regulators").values:
        paths = store.explain(regulator, 1, limit=1000).paths
        assert paths.score.sum() == pytest.approx(score, rel=1e-6)
        assert store.explain(regulator, 1, limit=2).paths.share.sum() == pytest.approx(1)
        for row in paths[paths.n_edges > 0].itertuples():
            inner = np.prod([share(*edge) for edge in nx.utils.pairwise(row.path)])
            last = sum(share(row.path[-1], gene) for gene in GENES[:20])
            assert row.score == pytest.approx(binom.pmf(row.n_edges, 100, 0.0025) * inner * last)
    assert "its own place in the module" in command("explain", GENES[0], "--module", 1)[1]
