import numpy as np
import pandas as pd
import pytest

from modstore import Store
from tests.helpers import write, write_matrix

GENES = [f"G{number:04d}" for number in range(3000)]
PROCESS, LOCATION = "biological_process", "cellular_component"
# Each term's namespace, its parent and the genes that have it directly. The genes 0-99 rise and
# 100-199 fall, and the other ranges are imported as modules.
TERMS = {
    "process": (PROCESS, None, []),
    "metabolism": (PROCESS, "process", range(2800)),
    "signaling": (PROCESS, "process", []),
    "place": (LOCATION, None, range(2800)),
    "nucleolus": (LOCATION, "place", range(50)),
    "assembly": (PROCESS, "metabolism", range(40)),
    "assembly again": (PROCESS, "metabolism", range(5, 38)),
    "export": (PROCESS, "metabolism", range(50, 70)),
    "import": (PROCESS, "metabolism", range(70, 85)),
    "cytokines": (PROCESS, "metabolism", range(92, 100)),
    "shared": (PROCESS, "metabolism", [*range(45), *range(100, 130), *range(2000, 2020)]),
    "decay": (PROCESS, "metabolism", range(150, 158)),
    "kinases": (PROCESS, "signaling", range(300, 315)),
    "hormones": (PROCESS, "signaling", range(315, 325)),
    "a parent": (PROCESS, "metabolism", []),
    "its child": (PROCESS, "a parent", range(400, 420)),
    "a pair": (PROCESS, "metabolism", [500, 501, *range(2100, 2103)]),
    "vast": (PROCESS, "metabolism", range(600, 1200)),
}
MODULES = {
    "signals": range(300, 330),
    "inherited": range(400, 430),
    "pair": range(500, 505),
    "broad": range(600, 650),
    "unknown": range(2790, 2830),
}


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labels")
    store, random = Store(folder / "store.duckdb"), np.random.default_rng(0)
    courses = np.zeros((len(GENES), 5))
    courses[:100], courses[100:200] = (0, 3, 3, 1, 0), (0, 0, -1, -3, -3)
    courses[92:100] *= 2
    values = courses.repeat(3, axis=1) + random.normal(8, 0.2, (len(GENES), 15))
    samples = [f"{hour}h_rep{number}" for hour in range(5) for number in (1, 2, 3)]
    store.add("expression", write_matrix(folder / "data.tsv", values, samples))
    store.mine(miners="programs")
    sets = [(name, "na", *(GENES[gene] for gene in genes)) for name, genes in MODULES.items()]
    store.add("modules", write(folder / "sets.gmt", *sets))
    before = store.list("modules")
    ids = {name: f"GO:{number:07d}" for number, name in enumerate(TERMS, 1)}
    stanzas = [
        f"[Term]\nid: {ids[name]}\nname: {name}\nnamespace: {namespace}\n"
        + (f"is_a: {ids[parent]}\n" if parent else "")
        for name, (namespace, parent, _) in TERMS.items()
    ]
    store.add("ontology", write(folder / "terms.obo", "format-version: 1.2\n", *stanzas))
    pairs = [(GENES[gene], ids[name]) for name, (*_, genes) in TERMS.items() for gene in genes]
    store.add("annotations", pd.DataFrame(pairs, columns=["gene", "term"]))
    after = store.list("modules")
    return before, after.set_index(after.label.fillna(after.module_id))


def test_without_annotations_nothing_is_said(labelled):
    before, _ = labelled
    assert before.function.isna().all()
    assert before.is_unannotated.isna().all()
    assert before.functions.map(len).eq(0).all()


def test_a_program_has_its_best_process_a_distinct_one_and_its_strongest(labelled):
    _, modules = labelled
    assert modules.functions[1] == ["assembly", "export", "cytokines"]
    assert modules.function[1] == "assembly"


def test_a_term_stays_with_the_program_that_it_fits_best(labelled):
    assert labelled[1].functions[2] == ["decay"]


@pytest.mark.parametrize(
    ("module", "functions"),
    [
        ("signals", ["kinases", "hormones"]),
        ("inherited", ["its child"]),
        ("pair", []),
        ("broad", []),
    ],
)
def test_a_label_is_specific_and_well_supported(labelled, module, functions):
    assert labelled[1].functions[module] == functions


def test_a_module_of_unknown_genes_is_marked(labelled):
    _, modules = labelled
    assert modules.index[modules.is_unannotated].tolist() == ["unknown"]
