import numpy as np
import pandas as pd
import pytest
from scipy import stats

from modstore import UsageError
from tests import naive
from tests.helpers import column, gaf_row, write, write_matrix


def tails(store, cases):
    with store.connect() as connection:
        connection.register(
            "cases", pd.DataFrame(cases, columns=["hits", "drawn", "marked", "total"])
        )
        return connection.execute("FROM _base.hypergeometric_tail('cases')").df()


def test_the_tail_equals_scipy_in_every_small_case_and_in_large_ones(demo):
    random = np.random.default_rng(0)
    cases = [
        (hits, drawn, marked, total)
        for total in range(1, 13)
        for drawn in range(1, total + 1)
        for marked in range(1, total + 1)
        for hits in range(min(drawn, marked) + 1)
    ]
    for total in random.integers(20, 60_000, 1500):
        drawn, marked = np.ceil(total ** random.random(2)).astype(int)
        spread = 1 + (drawn * marked / total) ** 0.5
        hits = int(drawn * marked / total + random.normal(1, 4) * spread)
        cases.append((int(np.clip(hits, 0, min(drawn, marked))), drawn, marked, total))
    found = tails(demo, cases)
    expected = stats.hypergeom.sf(found.hits - 1, found.total, found.marked, found.drawn)
    assert np.exp(found.log_p.to_numpy()) == pytest.approx(expected, rel=1e-8, abs=0)


def test_the_logarithm_stays_finite_where_p_underflows(demo):
    (log_p,) = tails(demo, [(1900, 2000, 2100, 20_000)]).log_p
    assert log_p == pytest.approx(stats.hypergeom.logsf(1899, 20_000, 2100, 2000), rel=1e-10)
    assert log_p < -1000


@pytest.mark.parametrize("seed", range(2))
def test_random_ontologies_give_the_naive_result_under_every_setting(store, seed):
    random = np.random.default_rng(seed)
    terms = [f"T:{number}" for number in range(40)]
    parents = {
        term: list(random.choice(terms[:i], min(i, 2), replace=False))
        for i, term in enumerate(terms)
    }
    stanzas = [
        f"[Term]\nid: {term}\nname: {term}\n"
        + "".join(
            f"{tag} {parent}\n"
            for tag, parent in zip(["is_a:", "relationship: part_of"], parents[term], strict=False)
        )
        + f"relationship: regulates {terms[-1]}"
        for term in terms
    ]
    rows = [
        (f"G{random.integers(330):04d}", random.choice(terms), random.choice(["IDA", "IEA"]))
        for _ in range(500)
    ]
    store.add("ontology", write("terms.obo", *stanzas))
    store.add("annotations", write("genes.gaf", *(gaf_row(*row) for row in rows)))
    store.add("expression", write_matrix("data.tsv", random.normal(size=(300, 4))))
    store.mine(miners="ccc", published=True, keep_all=True)
    members = store.sql("FROM module_genes").groupby("module_id").gene.agg(set)
    for test, correction, excluded in [
        ("hypergeometric", "bh", []),
        ("ease", "bonferroni", []),
        ("ease", "bh", ["IEA"]),
    ]:
        store.annotate(test=test, correction=correction, exclude_evidence=excluded)
        direct = [
            (gene, term)
            for gene, term, evidence in rows
            if evidence not in excluded and gene < "G0300"
        ]
        sets = naive.propagate(direct, parents)
        results = {
            key: naive.enrichment(genes, sets, test == "ease", correction == "bonferroni")
            for key, genes in members.items()
        }
        expected = {
            (key, term): row
            for key in results
            for term, row in results[key].items()
            if row[1] <= 0.05
        }
        stored = {
            (r.module_id, r.term): (r.hits, r.p_value, r.p_adjusted)
            for r in store.sql("FROM enrichment").itertuples()
        }
        assert stored.keys() == expected.keys()
        for key, row in expected.items():
            assert stored[key] == pytest.approx(row, rel=1e-8)
        listed = store.sql("FROM enrich(?, 'data')", [sorted(members[1])])
        assert len(listed) == sum(hits > 0 for hits, _, _ in results[1].values())
        for row in listed.itertuples():
            assert (row.hits, row.p_value, row.p_adjusted) == pytest.approx(
                results[1][row.term], rel=1e-8
            )


def test_merged_replaced_negated_and_unknown_terms(store):
    ontology = write(
        "go.obo",
        "[Term]\nid: GO:1\nname: root\nnamespace: process",
        "[Term]\nid: GO:2\nname: child ! a comment\nnamespace: process",
        "alt_id: GO:20\nis_a: GO:1 ! root",
        "[Term]\nid: GO:3\nname: replaced\nis_obsolete: true\nreplaced_by: GO:20",
        "[Term]\nid: GO:4\nname: vague\nis_obsolete: true\nconsider: GO:2",
        "[Term]\nid: GO:5\nname: split\nis_obsolete: true\nreplaced_by: GO:1\nreplaced_by: GO:2",
        "[Typedef]\nid: part_of\nname: part of",
    )
    rows = [gaf_row(f"g{term}", f"GO:{term}") for term in (20, 3, 4, 5, 99)]
    rows += [
        gaf_row("no", "GO:2", qualifier=text)
        for text in ("NOT", "NOT|enables", "contributes_to|NOT")
    ]
    store.add("ontology", ontology)
    added = store.add(
        "annotations", write("genes.gaf", *rows, gaf_row("nd", "GO:1", evidence="ND"))
    )
    assert "2 merged into or replaced by others, 2 left out as obsolete" in added.matches[0]
    assert "1 left out as not in the ontology" in added.matches[0]
    assert store.sql(
        "SELECT gene_id, term, is_direct FROM annotations ORDER BY ALL"
    ).values.tolist() == [
        ["g20", "GO:1", False],
        ["g20", "GO:2", True],
        ["g3", "GO:1", False],
        ["g3", "GO:2", True],
    ]
    assert column(store, "SELECT name FROM terms ORDER BY term") == ["root", "child"]


def test_a_list_equal_to_the_background_gives_p_1(demo):
    genes = column(demo, "SELECT DISTINCT gene FROM expression")
    assert set(column(demo, "SELECT p_value FROM enrich(?, 'synthetic_demo')", genes)) == {1}


def test_an_unknown_data_set_or_network_is_an_error(demo):
    for query in (
        "enrich(['x'], 'nope')",
        "rank_regulators(['x'], 'nope')",
        "rank_regulators(['x'], 'synthetic_network', dataset := 'nope')",
    ):
        with pytest.raises(UsageError, match='named "nope"'):
            demo.sql(f"FROM {query}")


def test_a_new_ontology_release_reannotates_without_mining_again(demo, demo_copy):
    old = demo.path.parent / "inputs" / "synthetic_ontology.obo"
    demo_copy.add(
        "ontology", write("renamed.obo", old.read_text().replace("name: synthetic", "name: new"))
    )
    assert all(name.startswith("new") for name in column(demo_copy, "SELECT name FROM enrichment"))
    assert len(demo_copy.sql("FROM enrichment")) == len(demo.sql("FROM enrichment"))
    assert len(demo_copy.sql("FROM runs")) == len(demo.sql("FROM runs"))


def test_overlap_equals_set_arithmetic(demo):
    genes = demo.sql("FROM module_genes").groupby("module_id").gene_id.agg(set)
    pairs = {
        (a, b): len(x & y) / len(x | y) for a, x in genes.items() for b, y in genes.items() if a < b
    }
    found = {
        (row.module_a, row.module_b): row.jaccard
        for row in demo.sql("FROM module_overlap(0.01)").itertuples()
    }
    assert found == pytest.approx(
        {pair: jaccard for pair, jaccard in pairs.items() if jaccard >= 0.01}
    )


def test_many_lists_at_once_equal_the_stored_results(demo):
    genes = demo.sql(
        "SELECT module_id, list(symbol) AS genes FROM module_genes GROUP BY 1 ORDER BY 1"
    )
    lists = {f"module {key}": names for key, names in genes.values} | {
        "empty": [],
        "odd": ["nosuch"],
    }
    terms = demo.sql("FROM enrichment ORDER BY module_id, log10_p, source, term")
    found = demo.enrich(lists)
    assert found["list"].tolist() == [f"module {key}" for key in terms.module_id]
    assert found.p_adjusted.to_numpy() == pytest.approx(terms.p_adjusted.to_numpy())
    in_sql = demo.sql(
        "WITH lists AS (SELECT module_id AS list, symbol AS gene FROM module_genes) "
        "FROM enrich_lists('lists', 'synthetic_demo')"
    )
    pd.testing.assert_frame_equal(in_sql, terms.rename(columns={"module_id": "list"}))
    stored = demo.sql("FROM regulators ORDER BY module_id, rank")
    ranked = demo.rank_regulators(lists, dataset="synthetic_demo")
    columns = ["regulator", "symbol", "rank", "hits", "n_targets"]
    assert ranked[columns].values.tolist() == stored[columns].values.tolist()
    assert ranked.p_adjusted.to_numpy() == pytest.approx(stored.p_adjusted.to_numpy())
    alone = demo.rank_regulators(lists["module 1"], "synthetic_network", p_values=False)
    query = "SELECT symbol FROM rank_regulators(?, 'synthetic_network')"
    assert alone.symbol.tolist() == demo.sql(query, [lists["module 1"]]).symbol.tolist()
    assert demo.rank_regulators([]).empty
    assert len(demo.enrich(genes.set_index("module_id").genes)) == len(terms)
    with pytest.raises(UsageError, match="none of these genes"):
        demo.enrich(["nosuch"])
