import numpy as np
import pytest
from scipy import stats

from modstore import UsageError
from tests import naive, naive_regulators
from tests.helpers import column, write, write_matrix


def random_network(random, name, n_regulators):
    """Regulators are also measured genes, and there are cycles, self-loops and repressors."""
    pairs = {
        (f"G{random.integers(n_regulators):04d}", f"G{random.integers(50):04d}") for _ in range(150)
    }
    edges = {pair: round(random.uniform(0.1, 3), 2) for pair in sorted(pairs)}
    write(name, *([*pair, weight * random.choice([1, -1])] for pair, weight in edges.items()))
    return edges


@pytest.mark.parametrize(("diffusion", "steps"), [(0.25, 100), (3.0, 7), (1.0, 1)])
def test_snapshots_equal_a_plain_iteration(store, diffusion, steps):
    random = np.random.default_rng(steps)
    networks = {
        name: random_network(random, f"{name}.tsv", size) for name, size in [("a", 12), ("b", 7)]
    }
    columns = [f"{condition}_{hour}h" for condition in ("cold", "heat") for hour in range(4)]
    store.add("expression", write_matrix("data.tsv", random.normal(size=(40, 8)), columns))
    store.add("network", "a.tsv")
    store.mine(miners="ccc", published=True, keep_all=True, params={"ccc.min_genes": 6})
    store.add("network", "b.tsv")
    store.annotate(diffusion=diffusion, steps=steps)
    values = (
        store.sql("FROM expression").set_index(["condition", "time", "gene"]).value.sort_index()
    )
    z = values.groupby(["condition", "gene"]).transform(stats.zscore).abs()
    members = store.sql("FROM module_genes").groupby("module_id").gene.agg(list)
    snapshots = store.sql("FROM snapshots ORDER BY rank").groupby(
        ["module_id", "network", "condition", "time"]
    )
    assert (
        len(snapshots) == 2 * store.sql("SELECT sum(length(pattern) + 1) FROM modules").iloc[0, 0]
    )
    for (module_id, network, condition, time), rows in snapshots:
        seeds = z[condition, time][members[module_id]].to_dict()
        expected = naive.tfrank(networks[network], seeds, diffusion, steps)
        assert dict(zip(rows.regulator, rows.score, strict=True)) == pytest.approx(
            expected, abs=1e-12
        )
        assert list(rows["rank"]) == list(range(1, len(rows) + 1))
        assert (np.diff(rows.score) <= 1e-6).all()


def assert_same_ranking(found, expected):
    found = found.set_index("regulator").sort_values("rank")
    assert sorted(found.index) == sorted(expected.index)
    for name in expected.columns.drop("targets"):
        assert found[name].to_dict() == pytest.approx(expected[name].to_dict(), rel=1e-6), name
    assert found.targets.map(list).to_dict() == expected.targets.to_dict()
    for rank, score in [("rank", -found.log10_p), ("tfrank_rank", found.tfrank_score)]:
        ordered = found.assign(key=-score).sort_values(["key", "regulator"])
        assert list(ordered[rank]) == list(range(1, len(found) + 1))
    assert found.score.is_monotonic_decreasing


@pytest.mark.parametrize("seed", range(2))
def test_the_ranking_equals_its_definition(store, seed):
    random = np.random.default_rng(seed)
    networks = {
        name: random_network(random, f"{name}.tsv", size) for name, size in [("a", 45), ("b", 7)]
    }
    store.add("expression", write_matrix("data.tsv", random.normal(size=(40, 4))))
    for name in networks:
        store.add("network", f"{name}.tsv")
    store.mine(miners="ccc", published=True, keep_all=True, params={"ccc.min_genes": 8})
    measured = set(column(store, "SELECT gene FROM expression"))
    members = store.sql("FROM module_genes").groupby("module_id").gene.agg(list)
    stored = store.sql("FROM regulators").groupby(["module_id", "network"])
    assert len(stored) == 2 * len(members) > 0
    for (module_id, network), rows in stored:
        genes, edges = members[module_id], networks[network]
        expected = naive_regulators.rank_regulators(edges, genes, measured)
        assert_same_ranking(rows, expected)
        listed = store.sql("FROM rank_regulators(?, ?, dataset := 'data')", [genes, network])
        assert_same_ranking(listed, expected)
        listed = store.sql("FROM rank_regulators(?, ?)", [genes, network])
        assert_same_ranking(listed, naive_regulators.rank_regulators(edges, genes))


def test_a_specific_regulator_beats_a_hub_with_more_hits(store):
    regulons = {"HUB": range(900), "OWN": range(8), "REST": range(900, 1000)}
    edges = ([name, f"G{gene}"] for name, genes in regulons.items() for gene in genes)
    store.add("network", write("net.tsv", *edges))
    found = store.sql("FROM rank_regulators(?, 'net')", [[f"G{gene}" for gene in range(10)]])
    assert found[["regulator", "hits", "tfrank_rank"]].values.tolist() == [
        ["OWN", 8, 2],
        ["HUB", 10, 1],
    ]


def test_ties_go_by_id_and_huge_evidence_stays_finite(store):
    regulons = {"B": range(2000), "A": range(2000), "REST": range(2000, 20000)}
    edges = ([name, f"G{gene}"] for name, genes in regulons.items() for gene in genes)
    store.add("network", write("net.tsv", *edges))
    found = store.sql("FROM rank_regulators(?, 'net')", [[f"G{gene}" for gene in range(2000)]])
    assert list(found.regulator) == ["A", "B"]
    assert 1000 < found.score[0] == found.score[1] < np.inf
    assert np.isfinite(found.log10_p).all()


@pytest.mark.parametrize("genes", [[], ["unknown"], ["A"]])
def test_a_list_with_no_target_has_no_regulators(store, genes):
    store.add("network", write("net.tsv", "A\tB", "A\tC"))
    assert store.sql("FROM rank_regulators(?, 'net')", [genes]).empty


def test_repeated_edges_keep_the_largest_weight_and_an_agreed_sign(store):
    store.add("network", write("net.tsv", "A\tB\t1", "A\tB\t-3", "A\tC\t-1", "a\tc\t-2"))
    assert store.sql("SELECT target, weight, sign FROM regulations ORDER BY 1").values.tolist() == [
        ["B", 3, 0],
        ["C", 2, -1],
    ]


def test_impossible_settings_are_refused(demo_copy):
    for settings in (
        {"steps": 0},
        {"diffusion": -1},
        {"diffusion": 5, "steps": 2},
        {"diffusion": float("nan")},
        {"test": "t"},
    ):
        with pytest.raises(UsageError):
            demo_copy.annotate(**settings)
    assert demo_copy.sql("SELECT diffusion, steps FROM settings").values.tolist() == [[0.25, 100]]
