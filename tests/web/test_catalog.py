"""What the pages say of names, versions, jobs and long tables."""

import pandas as pd
import pytest
import requests

from modstore import Store
from modstore.derive.opening import reading
from modstore.report.templates import render
from modstore.web.gene_list import pasted_list
from modstore.web.page import Page
from tests.helpers import write

GENES = [f"G{number}x" for number in range(2100)]


@pytest.fixture(scope="module")
def replaced(tmp_path_factory):
    """Version 1 has an imported module. Version 2 has not been mined."""
    folder = tmp_path_factory.mktemp("replaced")
    store = Store(folder / "store.duckdb")
    header = ["gene", "0min", "10min", "20min", "30min"]
    rows = [[gene, 5, 6 + at % 3, 7, 8.5] for at, gene in enumerate([*GENES[:40], "COX2"])]
    names = [(7378, "UPP1", "UP"), (5743, "PTGS2", "COX2"), (4513, "MT-CO2", "COX2")]
    names += [(1, "A1BG", "-"), (2, "A2M", "-")]
    info = [["#tax_id", "GeneID", "Symbol", "LocusTag", "Synonyms"]]
    info += [[9606, key, symbol, "-", alias] for key, symbol, alias in names]
    store.add("names", write(folder / "gene_info", *info))
    store.add("expression", write(folder / "study.tsv", header, *rows))
    edges = [["UPP1", gene, 0.123456789] for gene in GENES]
    store.add("network", write(folder / "net.tsv", ["source", "target", "weight"], *edges))
    members = [[gene, "a"] for gene in GENES[:10]]
    store.add("modules", write(folder / "mine.tsv", ["gene", "cluster"], *members))
    store.add("expression", write(folder / "study.tsv", header, *rows[1:]))
    return store


@pytest.fixture(scope="module")
def address(replaced, serving):
    with serving(replaced) as site:
        yield site


def test_a_list_says_what_each_name_was_taken_for(replaced):
    unknown = [f"nosuch{number}" for number in range(40)]
    text = "\n".join(["Up", "1 g1x", "2 PTGS2", "COX2", "up", *unknown])
    with reading(replaced.path) as catalog:
        page = pasted_list(catalog, text, None)
    assert [(row["name"], row["symbol"]) for row in page.tables["names"]] == [
        ("g1x", "G1x"),
        ("PTGS2", "PTGS2"),
    ]
    left_out = {row["name"]: row["candidates"] for row in page.tables["left_out"]}
    assert set(left_out) == {"Up", "up", "1", "2", "COX2", *unknown}
    assert [gene["symbol"] for gene in left_out["COX2"]] == ["MT-CO2", "PTGS2"]
    assert page.notes[0].startswith("2 genes")


def test_a_replaced_version_says_so_and_offers_no_report(address):
    for rest in ("runs/1", "modules/1", "api/modules/1"):
        assert "replaced by version 2" in requests.get(f"{address}/{rest}").text
    for rest in ("runs", "dataset?name=study", "gene?name=G1x"):
        assert "replaced version" in requests.get(f"{address}/{rest}").text
    assert "/report." not in requests.get(f"{address}/dataset?name=study").text
    assert "--run" not in requests.get(f"{address}/report.html?name=study").text
    assert "From (min)" in requests.get(f"{address}/runs/1").text


@pytest.mark.parametrize(("page", "n_rows"), [("regulator?name=UPP1", 2100), ("gene?name=G1x", 1)])
def test_a_table_downloads_whole_and_exact(address, tab, page, n_rows):
    tab.goto(f"{address}/{page}")
    with tab.expect_download() as download:
        tab.get_by_text("Download CSV").last.click()
    table = pd.read_csv(download.value.path()).rename(columns=str.lower)
    assert table.weight.tolist() == [0.123456789] * n_rows


def test_a_failed_job_stands_out_and_a_job_links_to_its_runs(tab):
    jobs = [
        {"job_id": 2, "name": "cold", "status": "failed", "run_ids": []},
        {"job_id": 1, "name": "heat", "status": "done", "run_ids": [3, 4]},
    ]
    page = Page("Jobs", {"jobs": jobs})
    tab.set_content(render("web/tables.html", medium="html", page=page, asked={}))
    links = [link.get_attribute("href") for link in tab.locator("td a").all()]
    assert links == ["/dataset?name=heat", "/runs/3", "/runs/4"]
    colours = "rows => rows.map(row => getComputedStyle(row).backgroundColor)"
    assert len(set(tab.locator("tbody tr").evaluate_all(colours))) == 2


def test_options_regulators_and_relatives_are_links(served, site, tab):
    tab.goto(f"{site}/dataset?name=synthetic_demo")
    assert tab.locator("table[data-name=modules] a[href^='/regulator']").count()
    member = served.sql(
        "FROM _base.families JOIN modules USING (module_id) "
        "WHERE family_id <> module_id ORDER BY n_genes DESC"
    ).iloc[0]
    tab.goto(f"{site}/modules/{member.module_id}")
    assert tab.locator(f".opening a[href='/modules/{member.family_id}']").count() == 1
    with tab.expect_navigation():
        tab.get_by_role("link", name="the longer page").first.click()
    assert tab.get_by_role("link", name="the longer page").count() == 0
    assert "--full" not in requests.get(f"{site}/report.html?name=synthetic_demo").text
