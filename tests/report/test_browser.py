from xml.etree import ElementTree

import pandas as pd
import pytest

from tests.helpers import column
from tests.odd_names import GENES

OUTSIDE = """svgs => svgs.flatMap(svg => {
    const box = svg.getBoundingClientRect();
    return [...svg.querySelectorAll('text')].filter(text => {
        const own = text.getBoundingClientRect();
        return own.width && (own.left < box.left - 2 || own.right > box.right + 2
            || own.top < box.top - 3 || own.bottom > box.bottom + 3);
    }).map(text => text.textContent);
})"""


@pytest.fixture(scope="module")
def address(demo, tmp_path_factory):
    return demo.report(formats="html", out=tmp_path_factory.mktemp("html"))[0].absolute().as_uri()


@pytest.fixture
def report(tab, address):
    tab.goto(address)
    return tab


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def test_search_finds_every_module_of_a_gene(demo, report):
    gene = demo.show(1).genes.iloc[0]
    report.get_by_label("Find a gene").fill(gene.symbol.lower())
    expected = column(demo, "SELECT module_id FROM modules_with(?) ORDER BY 1", gene.gene)
    assert report.locator("#found a").all_inner_texts() == list(map(str, expected))
    report.locator("#found a").first.click()
    assert report.locator(":target").is_visible()


def test_tables_sort_by_keyboard_and_download(report):
    report.locator("table.overview").get_by_role("button", name="Genes").press("Enter")
    table = pd.read_csv(saved(report, report.get_by_role("button", name="Download CSV").first))
    assert table.Genes.is_monotonic_increasing
    assert not table.Rank.is_monotonic_increasing


def test_spacing_switches_as_python_would_draw_it_and_figures_download(demo, report):
    def traces():
        return report.locator(".panel .trace").evaluate_all(
            "all => all.map(p => p.getAttribute('d'))"
        )

    true = traces()
    report.get_by_role("button", name="Space times evenly").first.click()
    switched = traces()
    path = saved(report, report.locator(".module").get_by_role("button", name="Download SVG").first)
    assert ElementTree.parse(path).getroot().get("class") == "profiles"
    report.goto(demo.report(formats="html", even_spacing=True)[0].absolute().as_uri())
    assert true != switched == traces()


def test_snapshots_follow_the_slider_the_threshold_and_the_pointer(demo, report):
    module = report.locator(".module", has=report.get_by_label("Beside")).first
    box, key = module.locator(".snapshots"), int(module.get_attribute("id").split("-")[1])
    main, twin, _ = box.locator("figure").all()
    shown = '.regulators > g[display="inline"] text'
    query = """
        SELECT list(symbol ORDER BY rank)[:20]
        FROM (FROM snapshots WHERE module_id = ? AND condition = ?)
        GROUP BY time ORDER BY time
    """
    box.get_by_label("Least score").fill("0")
    box.get_by_label("Beside").select_option("1")
    conditions = box.locator("figcaption").all_inner_texts()[:2]
    for figure, condition in zip((main, twin), conditions, strict=True):
        for step, symbols in enumerate(column(demo, query, key, condition)):
            box.get_by_role("slider", name="Time").fill(str(step))
            assert figure.locator(shown).all_text_contents() == list(symbols)
    node = main.locator(shown).nth(1)
    node.hover()
    edges = demo.sql(
        "SELECT a.symbol AS start, b.symbol AS finish FROM regulations "
        "JOIN gene_names a ON a.name = regulator JOIN gene_names b ON b.name = target"
    )
    drawn = set(main.locator(f"{shown}, .targets text").all_text_contents())
    expected = set(edges.finish[edges.start == node.text_content()]) & drawn
    said = box.locator(".partners").inner_text().split(" regulates ")[1].split(", and is")[0]
    assert set(said.split(", ")) == expected
    assert main.locator("path.regulates").get_attribute("d").count("M") >= len(expected)
    node.click()
    assert box.get_by_label("Highlight").locator(":checked").inner_text() == node.text_content()
    box.get_by_label("Least score").fill("90")
    assert main.locator(shown).count() <= 1


def test_it_fits_a_phone_and_no_label_leaves_its_figure(report):
    assert report.locator("figure svg").evaluate_all(OUTSIDE) == []
    report.set_viewport_size({"width": 360, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") <= 360


def test_it_reads_without_javascript(browser, address):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(address)
        page.locator(".module summary", has_text="Members").first.click()
        for part in ("table.overview", "svg.snapshot", "table.members", "#methods-text"):
            assert page.locator(part).first.is_visible()
        assert page.locator("button, input").count() == 0


def test_names_stay_text_when_the_script_handles_them(odd, tab):
    tab.goto(odd.report(formats="html")[0].absolute().as_uri())
    tab.get_by_label("Find a gene").fill(GENES[0])
    tab.get_by_label("Beside").first.select_option("1")
    assert GENES[0] in tab.locator("#found").inner_text()
    assert tab.locator("img").count() == 0
    members = tab.locator("details", has_text="Members").first
    members.locator("summary").click()
    table = pd.read_csv(saved(tab, members.get_by_role("button", name="Download CSV")))
    assert table.Gene.str.startswith("'=").all()


def test_a_module_shows_itself_in_a_notebook(demo, tab):
    tab.set_content(demo.show(1)._repr_html_())
    frame = tab.frame_locator("iframe")
    assert frame.locator("h2").inner_text().startswith("Program 1")
    frame.get_by_role("button", name="Space times evenly").click()
    assert frame.get_by_role("button", name="Use true time").is_visible()
