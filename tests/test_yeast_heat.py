"""The Regulatory Snapshots paper's yeast study, on the real files."""

import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from modstore import Store
from tests import naive
from tests.helpers import column

BEST_RANKS = {
    "UNND": {"SFP1": 2, "YAP1": 4, "MSN2": 8, "SOK2": 9, "RPN4": 13, "HSF1": 15, "ARR1": 22},
    "DNNU": {"SFP1": 1, "HCM1": 6, "SWI4": 14, "ARR1": 15, "MBP1": 16, "RPN4": 18, "INO4": 24},
}


@pytest.fixture(scope="module")
def heat(data, tmp_path_factory):
    """Run 1 has the paper's modules, and run 2 all the maximal biclusters."""
    folder = tmp_path_factory.mktemp("heat")
    store = Store(folder / "heat.duckdb")
    store.run(
        data / "yeast/heat.tsv",
        names=data / "yeast/SGD_features.tab.gz",
        network=data / "yeast/yeastract_2010.tsv.gz",
        ontology=data / "go/go_2012.obo.gz",
        annotations=data / "yeast/sgd_2011.gaf.gz",
        miners="ccc",
        published=True,
        out=folder,
        formats="html",
    )
    store.mine(miners="ccc", published=True, keep_all=True)
    return store


def module_id(store, pattern):
    return column(store, "SELECT module_id FROM modules WHERE run_id = 1 AND pattern = ?", pattern)[
        0
    ]


def test_the_biclusters_equal_those_of_exact_arithmetic(heat, data):
    expected = pd.read_csv(data / "yeast/heat_biclusters.tsv", sep="\t")
    expected["time_start"] = np.array([0.0, 5, 15, 30, 60])[expected.first_time_index]
    expected = expected.set_index(["pattern", "time_start"]).sort_index()
    kept, found = (
        heat.list("modules", runs=[run]).set_index(["pattern", "time_start"]).sort_index()
        for run in (1, 2)
    )
    assert len(found) == 166
    assert found.n_genes.to_dict() == expected.n_genes.to_dict()
    assert found.p_value.to_numpy() == pytest.approx(expected.p_value.to_numpy(), rel=1e-4, abs=0)
    assert list(kept.index) == list(expected.index[expected.kept == 1])


@pytest.mark.parametrize("pattern", BEST_RANKS)
def test_snapshots(heat, pattern):
    snapshots = heat.sql("FROM snapshots WHERE module_id = ?", [module_id(heat, pattern)])
    best = snapshots.groupby("symbol")["rank"].min()
    assert best[list(BEST_RANKS[pattern])].to_dict() == pytest.approx(BEST_RANKS[pattern], abs=1)
    edges = {
        (row.regulator, row.target): row.weight for row in heat.sql("FROM regulations").itertuples()
    }
    values = heat.sql(
        "FROM expression SEMI JOIN (FROM module_genes WHERE module_id = ?) USING (gene)",
        [module_id(heat, pattern)],
    )
    values["mass"] = values.groupby("gene").value.transform(stats.zscore).abs()
    for time, rows in snapshots.groupby("time"):
        seeds = values[values.time == time].groupby("gene_id").mass.mean().to_dict()
        assert dict(zip(rows.regulator, rows.score, strict=True)) == pytest.approx(
            naive.tfrank(edges, seeds), rel=1e-9
        )


def test_the_repressed_module_is_ribosome_biogenesis(heat):
    first = heat.sql(
        "FROM enrichment WHERE module_id = ? ORDER BY log10_p LIMIT 1", [module_id(heat, "DNU")]
    )
    assert first.name[0] == "ribosome biogenesis"


def test_the_programs_are_named_for_the_known_heat_shock_response(heat, tmp_path):
    store = Store(shutil.copy(heat.path, tmp_path))
    run_id = int(store.mine(miners="programs").run_id[0])
    named = store.sql(
        f"SELECT name, direction FROM functions_of([{run_id}]) "
        "JOIN module_responses USING (module_id)"
    )
    directions = dict(named.values)
    assert directions["ribosome biogenesis"] == "down"
    assert directions["protein refolding"] == directions["trehalose metabolic process"] == "up"


def test_p_values_equal_scipy(heat):
    rows = heat.sql("FROM enrichment WHERE module_id <= 16")
    expected = stats.hypergeom.sf(
        rows.hits - 1, rows.background_size, rows.term_size, rows.module_size
    )
    assert rows.p_value.to_numpy() == pytest.approx(expected, rel=1e-8, abs=0)
