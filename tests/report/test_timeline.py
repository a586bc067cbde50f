"""Timelines and other activities in the report and the server, where the truth is known."""

from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from modstore import Store
from modstore.derive.opening import reading
from modstore.query.timeline import Activity, timeline
from modstore.report.figures import timeline as drawing
from modstore.report.figures.axes import Axes
from modstore.web import pages
from tests.helpers import write, write_matrix

TIMES = (0, 1, 4, 8)
EARLY, LATE = np.array([0, 3, 3, 2]), np.array([0, 0, 0, -3])
# Each regulator's targets, and the sign of its edges.
REGULONS = {
    "EARLY": (range(40), 1),
    "TWIN": (range(25), 1),
    "LATE": (range(40, 70), 1),
    "BRAKE": (range(70, 100), -1),
    "IDLE": (range(100, 400), 1),
}


def gene_name(row):
    return f"G{row:04d}"


def add_experiment(store, folder, name, n_replicates=3, size=1):
    """With the drug, genes 0 to 39 rise at once, and 40 to 99 fall at the end."""
    places = [(c, r, t) for c in ("drug", "mock") for r in range(n_replicates) for t in range(4)]
    random = np.random.default_rng(2)
    values = random.normal(8, 1, (400, 1)) + random.normal(0, 0.15, (400, len(places)))
    for genes, course in ((slice(40), EARLY), (slice(40, 100), LATE)):
        values[genes] += [size * course[t] if c == "drug" else 0 for c, _, t in places]
    names = [f"{c}_{TIMES[t]}h_rep{r + 1}" for c, r, t in places]
    store.add("expression", write_matrix(folder / f"{name}.tsv", values, names))


def catalog_of(folder, is_signed=True, **design):
    store = Store(folder / "store.duckdb")
    add_experiment(store, folder, "first", **design)
    edges = [(name, gene_name(g), sign) for name, (genes, sign) in REGULONS.items() for g in genes]
    rows = [row[: 3 if is_signed else 2] for row in [("regulator", "target", "sign"), *edges]]
    store.add("network", write(folder / "network.tsv", *rows))
    sets = [(name.lower(), "", *map(gene_name, REGULONS[name][0])) for name in ("EARLY", "IDLE")]
    store.add("annotations", write(folder / "sets.gmt", *sets))
    store.mine(miners="programs", keep_all=design.get("n_replicates") == 1)
    return store


@pytest.fixture(scope="module")
def signed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("signed")
    store = catalog_of(folder)
    add_experiment(store, folder, "opposite", size=-1)
    return store


def page_of(store):
    return BeautifulSoup(store.report("first", formats="html")[0].read_text(), "html.parser")


def words(element):
    return " ".join(element.text.split())


def candidate(name, scores, genes, is_secondary=False, conditions=("a",)):
    by_point = {(c, float(time)): score for c in conditions for time, score in enumerate(scores)}
    activity = Activity("source", name, name, True, by_point, frozenset(by_point))
    return activity, {"genes": list(genes), "is_secondary": is_secondary}


def test_regulators_come_in_the_order_that_they_were_switched(signed):
    story = signed.story("first")
    rows = [(a.name, a.direction, a.onset, a.folded) for a in story.timelines[0].rows]
    assert [row for row in rows if row[0] != "IDLE"] == [
        ("EARLY", "up", 1, ("TWIN",)),
        ("BRAKE", "up", 8, ()),
        ("LATE", "down", 8, ()),
    ]
    assert "Leading regulators in drug, against mock: EARLY up from 1 h;" in str(story)
    assert "Leading pathways in drug, against mock: early up from 1 h" in str(story)


def test_the_report_marks_what_is_significant_and_what_moves_against_its_program(signed):
    page = page_of(signed)
    figure = page.select_one("#timeline figure")
    assert "against mock at the same time" in words(figure)
    n_significant = signed.sql(
        "FROM activities WHERE dataset = 'first' AND kind = 'regulator' AND name <> 'TWIN' "
        "AND p_adjusted <= 0.05"
    )
    assert str(figure.svg).count("h.01") == len(n_significant)
    marked = {text.text for text in page.select("svg.overview text")}
    assert {"EARLY +", "LATE +", "BRAKE \N{MINUS SIGN}"} <= marked
    rows = [words(row) for row in page.select("table[data-name$=_regulators] tr")]
    assert next(row for row in rows if row.startswith("BRAKE")).endswith("against it")
    assert page.select(".snapshots svg.timeline")
    assert "Bioinformatics Advances 2: vbac016" in words(page.select_one("#methods"))


def test_without_signs_or_replicates_the_report_claims_neither(tmp_path):
    page = page_of(catalog_of(tmp_path, is_signed=False, n_replicates=1))
    section = page.select_one("#timeline")
    assert "BRAKE targets" in words(section.svg)
    assert "There are no p-values" in words(section)
    assert "h.01" not in str(section)
    assert "(not tested): the targets of EARLY up from 1 h" in words(page.select_one("#overview"))


def test_noise_gets_a_sentence_and_no_figure(tmp_path):
    page = page_of(catalog_of(tmp_path, size=0))
    assert not page.select("#timeline svg")
    assert "No regulator changes significantly" in words(page.select_one("#timeline"))
    assert "Leading" not in words(page.select_one("#overview"))


def test_the_server_follows_a_regulator_and_a_module_into_another_study(signed):
    (rising,) = (m["module_id"] for m in signed.story("first").leaders if m["direction"] == "up")
    with reading(signed.path) as catalog:
        courses = pages.regulator(catalog, "EARLY").tables["activities"]
        elsewhere = pages.module(catalog, rising).tables["elsewhere"]
    found = {(row["dataset"], row["against"], row["score"] > 0) for row in courses[:2]}
    assert found == {("first", "mock", True), ("opposite", "mock", False)}
    assert [point["time"] for point in courses[0]["course"]] == list(TIMES)
    assert [(row["dataset"], row["condition"], row["direction"]) for row in elsewhere] == [
        ("opposite", "drug", "down")
    ]


def test_a_weak_time_keeps_its_leader_among_many_stronger_ones():
    crowd = [candidate(f"R{n}", [0.1, 20 - n / 10], [n]) for n in range(60)]
    found = timeline("regulator", [*crowd, candidate("FIRST", [7, 0.1], [-1])])
    assert found.rows[0].name == "FIRST"
    assert found.leaders[0].name == "R0"


@pytest.mark.parametrize(
    ("scores", "genes", "is_folded"),
    [
        ([1, 8], range(60), True),
        ([1, 8], range(10), False),  # Lost in a hub.
        ([8, 1], range(60), False),  # At another time.
        ([1, -8], range(60), False),
        ([1, 8], range(70, 130), False),
    ],
)
def test_a_regulator_is_folded_only_into_one_that_can_stand_for_it(scores, genes, is_folded):
    both = [candidate("OTHER", scores, genes), candidate("HEAD", [1, 10], range(100))]
    assert timeline("regulator", both).leaders[0].folded == (("OTHER",) if is_folded else ())


def test_processes_come_before_stronger_and_earlier_locations():
    both = [candidate("nucleus", [9, 9], [1], is_secondary=True), candidate("repair", [0, 3], [1])]
    assert [each.name for each in timeline("term", both).rows] == ["repair", "nucleus"]


@pytest.mark.parametrize("n_conditions", [1, 18])
def test_names_stay_text_and_inside_the_figure(n_conditions):
    conditions = [f"<b>\x01 condition {n}" for n in range(n_conditions)]
    sets = [candidate(f"<i>&\x01{n}" * 30, [n + 1] * 8, [0], False, conditions) for n in range(3)]
    figure = drawing.timeline(timeline("term", sets), Axes("h", "from 0 h", None))
    texts = ElementTree.fromstring(figure.svg).findall(".//{*}text")
    assert any(text.text.startswith("<i>&") for text in texts)
    assert max(float(text.get("x")) for text in texts) < figure.width - 50
