import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from modstore import UsageError
from modstore.report.figures.overlap import condition_grid
from modstore.report.terms import folded_terms
from tests.helpers import column, write, write_matrix
from tests.odd_names import GENES, ODD


def page_of(store, **options):
    return BeautifulSoup(store.report(formats="html", **options)[0].read_text(), "html.parser")


def test_each_module_has_a_row_figures_terms_and_members(demo):
    page, modules = page_of(demo, runs=[1], max_modules=100), demo.list("modules", runs=[1])
    assert len(page.select("table.overview tbody tr")) == len(modules)
    first, details = page.select_one("#module-1"), demo.show(1)
    drawn = {svg["class"][0] for svg in first.select("svg")}
    assert drawn == {"profiles", "heat_map", "terms", "snapshot", "timeline", "ranks", "roles"}
    members = [row.td.text for row in first.select("table.members tbody tr")]
    assert members == details.genes.symbol.tolist()
    _, term, _, genes, _ = (
        cell.text for cell in first.select_one("table.terms tbody tr").select("td")
    )
    query = (
        "SELECT symbol FROM module_genes JOIN annotations USING (gene_id) "
        "WHERE module_id = 1 AND term = ?"
    )
    assert genes.split() == sorted(column(demo, query, term))


def test_the_snapshots_of_a_figure_are_those_of_the_view(demo):
    figure = demo.show(1).figures["snapshots"]
    svg = BeautifulSoup(figure.svg, "html.parser")
    leaders = column(
        demo,
        "SELECT list(symbol ORDER BY rank)[:10] FROM (FROM snapshots WHERE module_id = 1 "
        "AND condition = ? QUALIFY score >= 0.05 * max(score) OVER ()) GROUP BY time ORDER BY time",
        figure.title.removeprefix("Regulatory snapshots in "),
    )
    drawn = [[text.text for text in each.select("text")] for each in svg.select(".regulators")]
    assert drawn == [list(symbols) for symbols in leaders]


def test_a_regulator_s_role_is_its_score_against_its_own_z(demo):
    regulation = demo.show(1)._page.section.regulation[0]
    series, name = regulation.series[0], regulation.regulators[0]
    query = """
        SELECT abs(value - avg(value) OVER ()) / stddev_pop(value) OVER () AS z, time
        FROM expression JOIN (SELECT DISTINCT gene_id, symbol FROM gene_names) USING (gene_id)
        WHERE symbol = ? AND condition = ? ORDER BY time
    """
    own = demo.sql(query, [name, series.condition]).set_index("time").z
    assert series.own[:, 0] == pytest.approx(own[series.times].to_numpy())


def test_conditions_get_panels_that_are_grey_outside_and_an_overlap_graph(demo):
    page, modules = page_of(demo, runs=[4], max_modules=100), demo.list("modules", runs=[4])
    for module in modules.itertuples():
        panels = page.select(f"#module-{module.module_id} .panel")
        coloured = {panel["data-condition"] for panel in panels if "#0b6aa8" in str(panel)}
        assert (len(panels), coloured) == (5, set(module.conditions) - {"control"})
    pairs = demo.sql("FROM module_overlap(0.15, among := ?)", [modules.module_id.tolist()])
    assert len(page.select("svg.overlap path")) == len(pairs) > 0
    assert all(page.select(link["href"]) for link in page.select("svg.overlap a"))


def test_conditions_that_share_modules_are_grouped():
    links = [("cold", "heat", 0.8), ("drought", "salt", 0.7), ("heat", "salt", 0.1)]
    overlaps = [dict(zip(("condition_a", "condition_b", "jaccard"), x, strict=True)) for x in links]
    module = {"module_id": 1, "n_conditions": 2, "conditions": ["cold", "heat"]}
    svg = BeautifulSoup(condition_grid([module], overlaps).svg, "html.parser")
    groups = [[text.text for text in each.select("text")] for each in svg.select(".community")]
    assert groups == [["cold", "heat"], ["drought", "salt"]]


def test_quality_agrees_with_numpy_and_points_at_a_bad_sample(store):
    random = np.random.default_rng(0)
    values = np.repeat(random.normal(size=(200, 4)), 3, axis=1) + random.normal(0, 0.1, (200, 12))
    values[:, 7] = random.normal(size=200)
    columns = [f"{hour}h_rep{number}" for hour in range(4) for number in (1, 2, 3)]
    store.add("expression", write_matrix("data.tsv", values, columns), keep="2h_rep2")
    store.mine(miners="ccc")
    text = " ".join(page_of(store).select_one("#quality").text.split())
    r = np.corrcoef(values[:, 7], values[:, [6, 8]].mean(axis=1))[0, 1]
    assert f"replicates: 2h_rep2 ({r:.3f})" in text
    spread = np.linalg.eigvalsh(np.cov((values - values.mean(axis=1, keepdims=True)), bias=True))
    assert f"PC1 ({spread[-1] / spread.sum():.0%}" in text


def test_the_sql_that_is_shown_runs_and_history_appears(demo_copy):
    demo_copy.mine(miners="ccc", params={"ccc.min_genes": 90})
    page = page_of(demo_copy)
    assert "parameter min_genes (2 to 90)" in page.select_one("#history").text
    queries = {each.summary.text: each.pre.text for each in page.select("#sql details")}
    assert len(queries) >= 10
    assert all(len(demo_copy.sql(query)) for query in queries.values())
    assert len(demo_copy.sql(queries["Modules"])) == len(page.select("#all-modules tbody tr"))
    methods = page.select_one("#methods-text").text
    assert all(
        words in methods for words in ("min_genes = 90", "Madeira et al.", "synthetic_network")
    )


def test_full_lifts_every_cap_that_is_stated(demo):
    assert "--full" in page_of(demo, max_modules=1).text
    page = page_of(demo, max_modules=1, full=True)
    assert "--full" not in page.text
    genes = {row.td.text for row in page.select("table.members tbody tr")}
    assert genes <= {text.text for text in page.select(".module svg.heat_map text")}


def test_terms_fold_only_within_their_group():
    def term(name, genes, namespace="biological_process"):
        return {
            "name": name,
            "genes": list(genes),
            "source": "go",
            "namespace": namespace,
            "log10_p": 0,
        }

    terms = [term("a", "ABCD"), term("b", "ABC"), term("c", "DEFG"), term("d", "ABCD", "other")]
    assert {t["name"]: t["folded"] for t in folded_terms(terms)} == {"a": ["b"], "c": [], "d": []}


def test_own_templates_extend_ours_and_mistakes_are_named(demo, command):
    Path("own").mkdir()
    write("own/custom.css", "h1 { color: teal }")
    write(
        "own/report.html",
        '{% extends "modstore/report.html" %}{% block heading %}<h1>Our lab</h1>{% endblock %}',
    )
    page = page_of(demo, templates="own", max_modules=1)
    assert (page.h1.text, "teal" in page.style.text, len(page.select(".module"))) == (
        "Our lab",
        True,
        1,
    )
    write("own/report.html", "", "{% if %}")
    with pytest.raises(UsageError, match=r"report.html, line 2"):
        page_of(demo, templates="own")
    assert "no folder of templates" in command("run", "x.tsv", "--templates", "absent")[2]


def test_names_stay_text_in_html_and_svg(odd):
    page = page_of(odd)
    assert not page.select("img, b, i, u, s, q, em")
    assert ODD in page.h1.text
    assert GENES[0] in [cell.text for cell in page.select("table.members td")]
    assert not re.search(r'(src|href)="(?!#|data:)', str(page))
    for figure in [*odd.figures().values(), *odd.show(1).figures.values()]:
        root = ElementTree.parse(figure.save(f"{figure.name}.svg")).getroot()
        tags = {node.tag.split("}")[1] for node in root.iter()}
        assert tags <= {"svg", "g", "path", "text", "circle", "rect", "a"}


@pytest.mark.parametrize("shape", [(1, 2), (3, 2), (40, 3), (6, 60)])
def test_small_flat_and_gappy_data_draws_without_nan(store, shape):
    values = np.random.default_rng(0).normal(size=shape)
    values[1::3], values[2::3, 1] = 1, np.nan
    store.add("expression", write_matrix("data.tsv", values))
    genes = column(store, "SELECT DISTINCT gene FROM expression ORDER BY 1")
    store.add("network", write("net.tsv", ("tf", "target"), *((genes[-1], gene) for gene in genes)))
    sets = [("all", "na", *genes), *((gene, "na", gene) for gene in genes[:3])]
    store.add("modules", write("sets.gmt", *sets))
    drawn = " ".join(map(str, page_of(store).select("svg")))
    assert not re.search(r"\b(nan|inf)\b", drawn)
