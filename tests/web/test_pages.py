from io import BytesIO

import pandas as pd
import requests
from pypdf import PdfReader

from tests.helpers import column
from tests.odd_names import GENES, ODD


def test_a_visitor_goes_from_a_data_set_to_a_module_a_regulator_and_a_gene(served, site, tab):
    tab.goto(site)
    tab.get_by_role("link", name="synthetic_demo").click()
    best = served.show(served.list("modules").module_id[0])
    tab.locator("table[data-name=modules] a").first.click()
    assert tab.locator("svg.snapshot").first.is_visible()
    tab.get_by_role("link", name=best.regulators.symbol[0], exact=True).first.click()
    assert tab.locator("h1").inner_text() == f"Regulator {best.regulators.symbol[0]}"
    tab.get_by_label("Find a gene").fill(best.genes.gene[0].lower())
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/gene?*")
    links = tab.locator("table[data-name=modules] td:first-child").all_inner_texts()
    assert list(map(int, links)) == column(served, "FROM modules_with(?)", best.genes.gene[0])
    for name in ("Runs", "Jobs", "Data sets"):
        tab.get_by_role("link", name=name, exact=True).click()
        assert tab.locator("h1").is_visible()


def test_a_pasted_list_finds_its_module_terms_and_regulators(served, site, tab):
    module = served.show(1)
    tab.goto(f"{site}/gene-list")
    tab.locator("textarea").fill(",".join(module.genes.symbol) + "\n nosuch;")
    tab.get_by_role("button", name="Find modules").click()
    assert tab.locator("table[data-name=left_out] td").all_inner_texts() == ["nosuch", "unknown"]
    firsts = [
        tab.locator(f"table[data-name={x}] td").first.inner_text()
        for x in ("modules", "regulators")
    ]
    assert firsts == ["1", module.regulators.symbol[0]]
    assert module.summary.function in tab.locator("table[data-name=terms]").inner_text()


def test_the_console_runs_each_example_and_downloads_csv(served, site, tab):
    tab.goto(f"{site}/sql")
    for index in range(tab.locator("button[name=example]").count()):
        with tab.expect_navigation():
            tab.locator("button[name=example]").nth(index).click()
        assert "row" in tab.get_by_role("status").inner_text()
    tab.locator("textarea").fill("SELECT module_id, '=1' AS text FROM modules ORDER BY 1")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download CSV").click()
    table = pd.read_csv(download.value.path())
    assert table.module_id.tolist() == column(served, "SELECT module_id FROM modules ORDER BY 1")
    assert set(table.text) == {"'=1"}
    tab.locator("textarea").fill("SELECT nosuch")
    tab.get_by_role("button", name="Run", exact=True).click()
    assert "nosuch" in tab.get_by_role("alert").inner_text()


def test_names_stay_text_on_every_page(odd, serving, tab, pango):
    with serving(odd) as site:
        tab.goto(site)
        tab.get_by_role("link", name=ODD, exact=True).click()
        pdf = requests.get(site + tab.get_by_role("link", name="PDF").get_attribute("href"))
        assert "Gene modules in" in PdfReader(BytesIO(pdf.content)).pages[0].extract_text()
        assert not set('<>"/') & set(pdf.headers["content-disposition"])
        names = [f"{kind}?name={requests.utils.quote(GENES[80])}" for kind in ("gene", "regulator")]
        for address in [
            tab.url,
            *(f"{site}/{rest}" for rest in ("runs", "runs/2", "modules/1", *names)),
        ]:
            assert tab.goto(address).ok
            assert ODD in tab.locator("main").text_content()
            assert tab.locator("img, b, i, u, s, q, em").count() == 0


def test_every_address_of_the_openapi_description_answers(served, site):
    paths = requests.get(f"{site}/openapi.json").json()["paths"]
    regulator = served.show(1).regulators.symbol[0]
    body = {"query": "SELECT 1 AS one, 'nan'::DOUBLE AS gap", "genes": [regulator]}
    assert len(paths) == 10
    for path, methods in paths.items():
        name = "synthetic_demo" if path == "/api/dataset" else regulator
        address = site + path.replace("{id}", "1")
        answer = requests.request(*methods, address, params={"name": name}, json=body)
        assert answer.status_code == 200, path
        assert answer.json().get("tables") or answer.json()["rows"] == [{"one": 1, "gap": None}]
    genes = requests.get(f"{site}/api/modules/1").json()["tables"]["genes"]
    assert [gene["gene"] for gene in genes] == served.show(1).genes.gene.tolist()
    for address in ("api/modules/999", "modules/999", "gene?name=nosuch", "nosuch"):
        assert requests.get(f"{site}/{address}").status_code == 404


def test_a_new_run_shows_without_a_restart(served, site):
    before = requests.get(f"{site}/api/runs").json()["tables"]["runs"]
    served.mine(miners="ccc")
    assert requests.get(f"{site}/api/runs").json()["tables"]["runs"][1:] == before
    count = requests.post(f"{site}/api/sql", json={"query": "SELECT count(*) AS n FROM runs"})
    assert count.json()["rows"] == [{"n": len(before) + 1}]
