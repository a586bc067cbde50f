from collections import defaultdict

from tests.helpers import column

ORDER = ["adaptive", "edisa", "ccc"]


def naive_families(store):
    modules = list(store.list("modules").sort_values("module_id").itertuples())
    genes = store.sql("FROM module_genes").groupby("module_id").gene.agg(set)
    family = {}
    for module in sorted(modules, key=lambda module: ORDER.index(module.miner)):
        mine = genes[module.module_id]
        offers = [
            (
                len(mine & genes[other.module_id]) / len(mine | genes[other.module_id]),
                -ORDER.index(other.miner),
                -other.module_id,
            )
            for other in modules
            if ORDER.index(other.miner) < ORDER.index(module.miner)
            and set(other.conditions) & set(module.conditions)
        ]
        jaccard, _, parent = max(offers, default=(0, 0, 0))
        family[module.module_id] = family[-parent] if jaccard >= 0.25 else module.module_id
    return family


def test_families_equal_a_plain_loop(demo):
    stored = demo.sql("FROM families")
    assert dict(zip(stored.module_id, stored.family_id, strict=True)) == naive_families(demo)
    assert sorted(set(stored.family_rank)) == list(range(1, stored.family_id.nunique() + 1))


def test_several_runs_are_listed_by_family_with_the_leader_first(demo):
    modules = demo.list("modules")
    assert modules.family_rank.is_monotonic_increasing
    firsts = modules.drop_duplicates("family_id")
    assert (firsts.module_id == firsts.family_id).all()
    miners = defaultdict(set)
    for module in modules.itertuples():
        miners[module.family_rank].add(module.miner)
    assert [miners[rank] for rank in (1, 2, 3)] == [set(ORDER)] * 3


def test_one_run_keeps_its_own_order(demo):
    modules = demo.list("modules", miner="ccc")
    assert list(modules["rank"]) == list(modules.family_rank) == list(range(1, len(modules) + 1))


def test_families_follow_the_latest_runs(demo_copy):
    demo_copy.mine(miners="ccc", published=True)
    runs = column(
        demo_copy, "SELECT DISTINCT run_id FROM families JOIN modules USING (module_id) ORDER BY 1"
    )
    assert runs == [2, 3, 4]
