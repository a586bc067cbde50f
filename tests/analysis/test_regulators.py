import numpy as np
import pytest
from scipy import stats

from modstore import UsageError
from tests import naive
from tests.helpers import write, write_matrix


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


def test_regulators_equal_fishers_test(demo):
    edges = demo.sql("FROM regulations")
    targets = edges.groupby("regulator").target.agg(set)
    background = set(edges.target) | set(edges.regulator)
    genes = set(demo.sql("FROM module_genes WHERE module_id = 1").gene_id) & background
    p = {
        regulator: stats.hypergeom.sf(
            len(regulon & genes) - 1, len(background), len(regulon), len(genes)
        )
        for regulator, regulon in targets.items()
    }
    adjusted = dict(zip(p, stats.false_discovery_control(list(p.values())), strict=True))
    stored = demo.sql("FROM regulators WHERE module_id = 1 ORDER BY rank")
    listed = demo.sql("FROM rank_regulators(?, 'synthetic_network')", [list(genes)])
    for found in (stored, listed):
        assert list(found.p_value) == pytest.approx(sorted(p[r] for r in found.regulator), rel=1e-8)
        assert list(found.p_adjusted) == pytest.approx(
            [adjusted[r] for r in found.regulator], rel=1e-8
        )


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
