from itertools import combinations

import numpy as np
import pytest

from modstore.errors import UsageError
from tests.helpers import column, write, write_matrix
from tests.inbox import GENES, write_table


def import_sets(store, sets, dataset=None, name="tool", spell=lambda row: GENES[row]):
    rows = [(label, "na", *map(spell, genes)) for label, genes in sets.items()]
    store.add("modules", write(f"{name}.gmt", *rows), dataset=dataset)


def fates(store):
    rows = store.sql(
        "SELECT coalesce(old.label, ''), coalesce(new.label, ''), change FROM module_history "
        "LEFT JOIN modules old ON old.module_id = old_module_id "
        "LEFT JOIN modules new ON new.module_id = new_module_id"
    )
    return set(rows.itertuples(index=False, name=None))


@pytest.fixture
def study(store):
    write_table("study.tsv", 0)
    store.add("expression", "study.tsv")
    return store


def test_each_kind_of_change_is_told_apart(study, command):
    old = {"same": range(20), "small": range(20, 40), "large": range(50, 90)}
    old |= {"whole": range(100, 140), "left": range(150, 170), "right": range(170, 190)}
    import_sets(study, old | {"gone": range(200, 220)})
    new = {"same": range(20), "small": range(20, 50), "large": range(50, 75)}
    new |= {"first": range(100, 122), "second": range(122, 140), "both": range(150, 190)}
    import_sets(study, new | {"fresh": range(300, 320)})
    assert fates(study) == {
        *(("same", "same", "stayed"), ("small", "small", "grew"), ("large", "large", "shrank")),
        *(("whole", "first", "split"), ("whole", "second", "split")),
        *(("left", "both", "merged"), ("right", "both", "merged")),
        *(("gone", "", "vanished"), ("", "fresh", "appeared")),
    }
    status, out, _ = command("diff")
    assert status == 0
    assert "1 stayed, 1 grew, 1 shrank, 1 split, 2 merged, 1 appeared, 1 vanished" in out
    backwards = study.diff(runs=[2, 1]).modules.change.value_counts()
    assert (backwards["merged"], backwards["split"]) == (2, 2)


@pytest.mark.parametrize("seed", range(3))
def test_every_module_has_a_fate_and_a_repeat_changes_nothing(study, seed):
    random = np.random.default_rng(seed)

    def draw():
        return {
            f"m{i}": random.choice(60, random.integers(3, 40), replace=False) for i in range(15)
        }

    first = draw()
    for sets in (first, {f"{label}x": genes for label, genes in first.items()}, draw()):
        import_sets(study, sets)
    repeat = study.sql("FROM module_history WHERE new_run_id = 2")
    assert (repeat.new_module_id - repeat.old_module_id).tolist() == [15] * 15
    assert set(repeat.change) == {"stayed"}
    study.remove("run", 2)
    history = study.sql("FROM module_history")
    assert set(history.old_module_id.dropna()) == set(range(1, 16))
    assert set(history.new_module_id.dropna()) == set(range(31, 46))


def test_the_input_that_changed_is_named(study):
    study.mine(miners="ccc")
    with pytest.raises(UsageError, match="no earlier run"):
        study.diff()
    study.mine(miners="ccc", seed=3, params={"ccc.min_genes": 5})
    inputs = study.diff().inputs.set_index("input")
    assert inputs[["old_value", "new_value"]].T.to_dict("list") == {
        "parameter min_genes": ["2", "5"],
        "seed": ["0", "3"],
    }
    write_table("study.tsv", 1)
    study.add("expression", "study.tsv", reference="zero")
    study.mine(miners="ccc", seed=3, params={"ccc.min_genes": 5})
    changed = column(study, "SELECT input FROM run_history WHERE new_run_id = 3 ORDER BY 1")
    assert changed == ["data", "option reference"]
    assert "the data (version 1 to 2)" in study.diff().summary[0]


def test_studies_are_compared_whatever_ids_they_use_and_whenever_the_names_come(store):
    random, sets = np.random.default_rng(0), {}
    for study, prefix in (("a", "G"), ("b", "SYM"), ("c", "G")):
        genes = [f"{prefix}{row:04d}" for row in range(100)]
        store.add(
            "expression", write_matrix(f"{study}.tsv", random.normal(size=(100, 4)), None, genes)
        )
        own = {"core": {*range(20), *random.choice(100, 5)}, "odd": set(random.choice(100, 12))}
        import_sets(store, own, spell=genes.__getitem__)
        sets |= {len(sets) + 1: own["core"], len(sets) + 2: own["odd"]}
    assert column(store, "SELECT datasets FROM recurring_modules")[0].tolist() == ["a", "c"]
    pairs = [(f"G{row:04d}", f"SYM{row:04d}") for row in range(100)]
    store.add("names", write("names.tsv", ("id", "symbol"), *pairs))
    assert column(store, "SELECT module_ids FROM recurring_modules")[0].tolist() == [1, 3, 5]
    for a, b in combinations(sets, 2):
        found = column(store, "SELECT jaccard FROM similar_modules(?) WHERE module_id = ?", a, b)
        assert sum(found) == pytest.approx(len(sets[a] & sets[b]) / len(sets[a] | sets[b]))
    holders = column(store, "SELECT module_id FROM modules_with('sym0003') ORDER BY 1")
    assert holders == [key for key, genes in sets.items() if 3 in genes]
    wanted = [pairs[row][1] for row in sets[6]]
    assert store.sql("FROM modules_like(?)", [wanted]).iloc[0][
        ["module_id", "jaccard"]
    ].tolist() == [6, 1]
    store.remove("dataset", "a")
    assert store.sql("SELECT theme_id, n_datasets FROM recurring_modules").values.tolist() == [
        [3, 2]
    ]


def add_study(store, name, measured, **sets):
    genes = [f"G{row:04d}" for row in measured]
    values = np.random.default_rng(0).normal(size=(len(genes), 4))
    store.add("expression", write_matrix(f"{name}.tsv", values, None, genes))
    import_sets(store, sets, name, spell="G{:04d}".format)


def test_only_genes_that_both_studies_measured_are_compared(store):
    measured = {"array": {*range(0, 1000, 10)}, "wide": {*range(900)}, "panel": {*range(500, 540)}}
    modules = {
        "array": {"response": {*range(0, 150, 10), 950}, "few": {300, 310, 320, 990}},
        "wide": {"response": {*range(160)}, "few": {*range(300, 330)}, "big": {*range(520, 700)}},
        # It shares with `big` the 10 genes that chance would give, for an index of a third.
        "panel": {"half": {*range(500, 540, 2)}},
    }
    for name, genes in measured.items():
        add_study(store, name, sorted(genes), **modules[name])
    rows = store.sql("SELECT module_id, dataset, label FROM modules").values
    sets = {key: (modules[dataset][label], measured[dataset]) for key, dataset, label in rows}
    assert [ids.tolist() for ids in column(store, "SELECT module_ids FROM recurring_modules")] == [
        [1, 3]
    ]
    for key, (genes, seen) in sets.items():
        listed = store.sql("FROM modules_like(?)", [[f"G{row:04d}" for row in genes]])
        similar = store.sql("FROM similar_modules(?)", [key])
        assert set(similar.module_id) == {k for k in sets if k != key and sets[k][0] & genes}
        for found, limit in ((similar, seen), (listed, set(range(1000)))):
            for row in found.itertuples():
                own, other = genes & sets[row.module_id][1], sets[row.module_id][0] & limit
                shares = [len(own & other) / len(each) for each in (own | other, own, other)]
                assert [row.jaccard, row.share_of_query, row.share_of_module] == shares
    # The array measured one of these genes, and an index from one gene must not lead.
    genes = [f"G{row:04d}" for row in range(301, 320)] + [
        f"G{row:04d}" for row in range(1, 800, 10)
    ]
    found = store.sql("FROM modules_like(?)", [genes])
    assert found.module_id[0] == 4 != found.module_id[found.jaccard.idxmax()]


def test_terms_are_found_by_part_of_their_name(study):
    names = ["response to Interferon (type I)", "HALLMARK_INTERFERON_ALPHA", "100% other"]
    rows = [(name, "na", *GENES[:20]) for name in names]
    study.add("annotations", write("sets.gmt", *rows, ("all", "na", *GENES)))
    import_sets(study, {"module": range(20)})
    cases = {"interferon": names[:2], "N (TYPE": names[:1], "interferon alpha ": names[1:2]}
    cases |= {"%": names[2:], "_": names[1:2], "response_to": [], ".*": [], "": []}
    for text, expected in cases.items():
        found = column(study, "SELECT name FROM modules_enriched_for(?)", text)
        assert sorted(found) == sorted(expected), text


def test_the_view_covers_the_best_modules_and_diff_all(study):
    sets = {f"m{row}": [row % 400, row // 2] for row in range(2, 522)}
    for suffix in "ab":
        import_sets(study, {label + suffix: genes for label, genes in sets.items()})
    assert column(study, "SELECT change FROM module_history") == ["stayed"] * 500
    assert study.diff().modules.change.tolist() == ["stayed"] * 520
