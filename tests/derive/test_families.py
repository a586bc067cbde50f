from collections import defaultdict

import numpy as np

from tests.helpers import column, write

ORDER = ["programs", "adaptive", "edisa", "ccc"]


def naive_families(store):
    """Each module's family and whether it is folded, and the families in order."""
    listed = store.list("modules")
    order = ORDER + sorted(set(listed.miner) - set(ORDER))
    modules = sorted(listed.itertuples(), key=lambda m: (order.index(m.miner), m.rank))
    genes = store.sql("FROM module_genes").groupby("module_id").gene.agg(set)

    def shared(one, other):
        return len(genes[one.module_id] & genes[other.module_id])

    def jaccard(one, other):
        return shared(one, other) / len(genes[one.module_id] | genes[other.module_id])

    programs = [module for module in modules if module.miner == "programs"]
    placed = {program.module_id: (program.module_id, False) for program in programs}
    parts, loose = defaultdict(list), []
    for module in modules[len(programs) :]:
        program = max(programs, key=lambda program: shared(module, program))
        if shared(module, program) >= module.n_genes / 2:
            is_part = module.rank <= 100 and jaccard(module, program) < 0.5
            is_repeat = any(jaccard(module, part) >= 0.25 for part in parts[program.module_id])
            placed[module.module_id] = program.module_id, is_repeat or not is_part
            if is_part:
                parts[program.module_id].append(module)
            continue
        like = [
            other
            for other in loose
            if other.miner != module.miner
            and set(other.conditions) & set(module.conditions)
            and jaccard(module, other) >= 0.25
        ]
        if closest := max(like, key=lambda other: jaccard(module, other), default=None):
            placed[module.module_id] = placed[closest.module_id][0], True
        else:
            placed[module.module_id] = module.module_id, False
        loose.append(module)

    best = defaultdict(dict)
    for module in modules:
        best[placed[module.module_id][0]].setdefault(module.miner, module.rank)
    leaders = list(best)
    others = sorted(
        leaders[len(programs) :],
        key=lambda leader: -round(sum(1 / (10 + rank) for rank in best[leader].values()), 12),
    )
    return placed, leaders[: len(programs)] + others


def test_families_equal_a_plain_loop(demo_copy):
    random = np.random.default_rng(0)
    for name in ("first", "second"):  # Runs of genes in, across and outside the programs.
        spans = zip(random.integers(0, 900, 130), random.integers(5, 120, 130), strict=True)
        rows = [
            (f"set{number}", "na", *(f"DG{gene:04d}" for gene in range(start, start + size)))
            for number, (start, size) in enumerate(spans)
        ]
        demo_copy.add("modules", write(f"{name}.gmt", *rows))
    placed, leaders = naive_families(demo_copy)
    stored = demo_copy.sql("FROM families ORDER BY family_rank")
    assert {row.module_id: (row.family_id, row.is_folded) for row in stored.itertuples()} == placed
    assert stored.family_id.unique().tolist() == leaders
    assert stored.family_rank.unique().tolist() == list(range(1, len(leaders) + 1))
    joined = stored[stored.module_id != stored.family_id]
    cases = set(zip(joined.family_rank <= 5, joined.is_folded, strict=True))
    assert cases == {(True, True), (True, False), (False, True)}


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
    assert runs == [1, 2, 3, 5]
