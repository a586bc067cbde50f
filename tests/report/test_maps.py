"""Maps and gene sets, from their files to their tests and drawings."""

import io
import shutil
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

import numpy as np
import pytest
from pypdf import PdfReader
from scipy import stats

from modstore import Store
from tests.helpers import column, write, write_matrix

MAPS = Path(__file__).parents[2] / "fixtures" / "maps"
GENES = [f"G{row:04d}" for row in range(200)]
MARKUP = "</text><script>alert(1)</script>&amp;"


def write_map(name, genes, title="A map"):
    nodes = [
        f'<DataNode TextLabel={quoteattr(gene)} Type="GeneProduct"><Graphics '
        f'CenterX="{100 * index}" CenterY="{30 * index}" Width="60" Height="20"/></DataNode>'
        for index, gene in enumerate(genes)
    ]
    return write(name, f"<Pathway Name={quoteattr(title)}>", *nodes, "</Pathway>")


@pytest.fixture(scope="module")
def mapped(tmp_path_factory):
    """Three modules of 30 genes. The first rises by 4 at 2 h, but for one gene that falls."""
    folder = tmp_path_factory.mktemp("maps")
    values = np.random.default_rng(0).normal(8, 0.01, (200, 4))
    values[:90] += [0, 1, 4, 2]
    values[0] = [8, 8, 4, 8]
    store = Store(folder / "store.duckdb")
    store.add("expression", write_matrix(folder / "data.tsv", values), scale="log2")
    sets = [
        [name, "", *GENES[start : start + 30]]
        for name, start in zip("abc", (0, 30, 60), strict=True)
    ]
    store.add("modules", write(folder / "found.gmt", *sets))
    store.add("annotations", write(folder / "one.gmt", sets[0]))
    narrow = [*GENES[:10], *GENES[100:103], "ABSENT", MARKUP]
    store.add("maps", write_map(folder / "narrow.gpml", narrow, MARKUP))
    (folder / "more").mkdir()
    write_map(folder / "more" / "broad.gpml", GENES[10:90])
    write_map(folder / "more" / "apart.gpml", GENES[150:160])
    store.add("maps", folder / "more")
    return store


def test_a_gene_set_is_tested_against_all_measured_genes(mapped):
    (row,) = mapped.sql("FROM enrichment WHERE source = 'one'").itertuples()
    assert (row.hits, row.module_size, row.background_size) == (30, 30, 200)
    assert row.p_value == pytest.approx(stats.hypergeom.sf(29, 200, 30, 30), rel=1e-8, abs=0)


def test_maps_of_several_inputs_are_one_family_until_one_is_removed(mapped, store):
    query = "FROM enrichment WHERE source = 'maps' AND term = 'narrow'"
    (row,) = mapped.sql(query).itertuples()
    assert (row.hits, row.term_size, row.module_size, row.n_terms) == (10, 13, 30, 3)
    assert row.p_adjusted == pytest.approx(3 * stats.hypergeom.sf(9, 200, 13, 30), rel=1e-8)
    scored = column(mapped, "SELECT DISTINCT id FROM activities WHERE source = 'maps' ORDER BY 1")
    assert scored == ["apart", "broad", "narrow"]
    shutil.copy(mapped.path, store.path)
    store.remove("maps", "more")
    assert store.sql(query).n_terms.tolist() == [1]
    assert column(store, "SELECT DISTINCT term FROM _base.map_shapes") == ["narrow"]


def test_boxes_join_by_their_labels_until_a_table_knows_their_ids(store):
    genes = ["ENZ1", "ENZ2", "ENZ3", "ENZ4", "105", "ENZ6", "RENAMED"]
    store.add("expression", write_matrix("data.tsv", np.eye(7)[:, :4], genes=genes), scale="log2")
    store.add("maps", MAPS / "toy00010.xml")
    joined = "SELECT DISTINCT gene FROM annotations JOIN expression USING (gene_id) ORDER BY 1"
    assert column(store, joined) == ["105", "ENZ1", "ENZ3", "ENZ4", "ENZ6"]
    rows = [("entrez_id", "symbol"), (101, "ENZ1"), (102, "ENZ2"), (106, "RENAMED"), (9, "ENZ6")]
    store.add("names", write("names.tsv", *rows))
    assert column(store, joined) == ["105", "ENZ1", "ENZ2", "ENZ3", "ENZ4", "RENAMED"]


def test_the_drawing_tells_members_from_other_genes_and_keeps_text_as_text(mapped):
    (module_id,) = column(mapped, "SELECT module_id FROM enrichment WHERE term = 'narrow'")
    root = ElementTree.fromstring(mapped.show(module_id).figures["map narrow"].svg)
    boxes = {
        (path.get("class"), path.get("fill")): path.get("d").count("z")
        for path in root.iterfind(".//{*}path[@class]")
    }
    assert boxes == {
        ("member", "#8a0b25"): 9,
        ("member", "#134b87"): 1,
        ("measured", "#dde2e5"): 3,
        ("unmeasured", "#fff"): 2,
    }
    texts = [text.text for text in root.iterfind(".//{*}text")]
    assert {MARKUP, "G0000", "+4"} <= set(texts)
    assert any(text.startswith("Log2 change") and text.endswith("at 2 h") for text in texts)


def test_a_map_is_drawn_at_most_twice_in_html(mapped, tab):
    assert len(mapped.sql("FROM enrichment WHERE term = 'broad' AND p_adjusted <= 0.05")) == 3
    (path,) = mapped.report(formats="html")
    tab.goto(path.absolute().as_uri())
    titles = sorted(tab.locator(".map h3").all_text_contents())
    assert titles == [f"{MARKUP} narrow", "A map broad", "A map broad"]
    assert "against all measured genes," in tab.text_content("#methods-text")


def test_a_wide_map_has_a_landscape_page_in_the_pdf(mapped, pango):
    (path,) = mapped.report(formats="pdf")
    pages = PdfReader(io.BytesIO(path.read_bytes())).pages
    wide = [page.extract_text() for page in pages if page.mediabox.width > page.mediabox.height]
    assert len(wide) == 2
    assert all("Other measured gene" in text for text in wide)
    assert any("G0101" in text for text in wide)


def test_sync_takes_a_folder_of_maps(store, command):
    shutil.copytree(MAPS, "maps")
    write("modstore.toml", "settle = 0", "[references]", 'maps = "maps"')
    assert command("sync")[0] == 0
    assert column(store, "SELECT term FROM maps ORDER BY 1") == ["WP99999", "toy00010"]


@pytest.mark.parametrize(
    ("names", "file", "genes"),
    [
        ("human/hgnc.txt.gz", "hsa00240.xml", {"RRM1", "RRM2", "RRM2B", "CAD"}),
        ("yeast/SGD_features.tab.gz", "WP414.gpml", {"CDC28", "CLN3", "GRR1"}),
    ],
)
def test_published_maps_join_through_published_names(store, data, names, file, genes):
    store.add("maps", data / "pathways" / file)
    store.add("names", data / names)
    assert genes <= set(
        column(store, "SELECT symbol FROM annotations JOIN _base.symbols USING (gene_id)")
    )
