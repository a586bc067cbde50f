import numpy as np
import pytest

from modstore import Store
from tests.helpers import column, write

MODULE = "(SELECT module_id FROM modules WHERE pattern = ? AND time_start = 5 AND time_end = 60)"


@pytest.fixture(scope="module")
def heat(data, tmp_path_factory):
    folder, yeast = tmp_path_factory.mktemp("heat"), data / "yeast"
    store = Store(folder / "heat.duckdb")
    references = {"names": yeast / "SGD_features.tab.gz", "promoters": yeast / "promoters.fa.gz"}
    references |= {"motifs": yeast / "fungi.jaspar", "scan": True}
    store.run(
        yeast / "heat.tsv", **references, miners="ccc", published=True, out=folder, formats="html"
    )
    return store


def test_the_published_modules_have_the_known_elements(heat):
    query = f"FROM module_motifs WHERE kind = 'word' AND module_id = {MODULE} ORDER BY log10_p"
    induced, repressed = (heat.sql(query, [pattern]) for pattern in ("UND", "DNU"))
    assert induced.motif[0] == "AGGGG"
    assert {"MSN2", "MSN4"} <= set(induced.known_as[0].split(", "))
    assert all(repressed.motif[:2].str.contains(word).any() for word in ("GATGAG", "AAAATTT"))


def test_the_network_from_sequence_puts_msn2_or_msn4_in_the_top_five(heat):
    best = column(
        heat, f"SELECT symbol FROM regulators WHERE rank <= 5 AND module_id = {MODULE}", "UND"
    )
    assert {"MSN2", "MSN4"} & set(best)


def test_random_lists_have_no_motif(heat):
    random, genes = (
        np.random.default_rng(0),
        column(heat, "SELECT DISTINCT gene FROM expression ORDER BY 1"),
    )
    lists = [(n, "na", *random.choice(genes, 25 * n, replace=False)) for n in range(1, 21)]
    heat.add("modules", write("random.gmt", *lists))
    query = "SELECT DISTINCT module_id FROM module_motifs JOIN modules USING (module_id) "
    query += "WHERE miner = 'random'"
    assert len(column(heat, query)) <= 1
