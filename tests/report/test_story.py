"""Page one, the sections of programs and the methods, on experiments whose truth is known."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from modstore import Store
from modstore.model import Course
from modstore.report.figures.heat_map import Columns, cells
from modstore.report.templates import _breakable
from tests.helpers import write, write_matrix

TIMES = (0, 2, 5, 60, 10080)
TREATED, SHARED = np.array([0, 3, 3, 1, 0]), np.array([0, 0, 0, -2, -3])


def experiment(folder, n_subjects):
    """Genes 0 to 39 rise only with the drug, and 40 to 99 fall in both arms."""
    random = np.random.default_rng(1)
    places = [(c, s, t) for c in ("drug", "mock") for s in range(n_subjects) for t in range(5)]
    levels = random.normal(8, 1, (400, 1)) + random.normal(0, 0.4, (400, n_subjects))
    levels += np.arange(n_subjects)
    values = np.column_stack([levels[:, subject] for _, subject, _ in places])
    values += random.normal(0, 0.15, values.shape)
    values[:40] += [TREATED[step] if name == "drug" else 0 for name, _, step in places]
    values[40:100] += [SHARED[step] for *_, step in places]
    rows = [(f"s{n}", c, f"donor{s}", f"{TIMES[t]} min") for n, (c, s, t) in enumerate(places)]
    sheet = write(folder / "sheet.tsv", ("sample", "condition", "donor", "time"), *rows)
    store = Store(folder / "store.duckdb")
    table = write_matrix(folder / "data.tsv", values, [row[0] for row in rows])
    store.add("expression", table, samples=sheet)
    store.mine(miners="programs")
    return store, values.reshape(400, 2, n_subjects, 5)


@pytest.fixture(scope="module")
def paired(tmp_path_factory):
    return experiment(tmp_path_factory.mktemp("paired"), 4)


@pytest.fixture(scope="module")
def unreplicated(tmp_path_factory):
    return experiment(tmp_path_factory.mktemp("unreplicated"), 1)[0]


def words(element):
    return " ".join(element.text.split())


def page_of(store):
    return BeautifulSoup(store.report(formats="html")[0].read_text(), "html.parser")


def test_the_story_tells_what_was_planted_everywhere(paired, command):
    store, _ = paired
    story = store.story()
    assert "tested against the replicates, allowing for subjects" in story.paragraphs[0]
    assert story.paragraphs[1:] == [
        "1 program goes up, mainly in drug: from 2 min, program 1 (40 genes).",
        "1 program goes down: from 60 min, program 2 (60 genes).",
        "The control arm is mock, going by its name. The course differs between drug and mock in "
        "1 of 2 programs, from 2 min. No difference was shown in program 2.",
    ]
    page = page_of(store)
    assert list(map(words, page.select("#overview .story"))) == story.paragraphs
    listed = store.list("modules")
    assert listed.differs.tolist() == ["drug > mock from 2 min", "none shown"]
    assert listed.changes_in[1] == "down in drug, mock"
    assert "drug > mock from 2 min" in command("list", "modules", "--store", store.path)[1]
    shown = command("show", 2, "--store", store.path)[1]
    assert "No difference between the conditions was shown" in shown
    methods = words(page.select_one("#methods-text"))
    for said in ("a level for each subject", "399 permutations", "control arm was mock", "k-means"):
        assert said in methods
    assert "decoys" not in methods


def test_what_both_arms_do_is_drawn_with_each_subject_and_the_standard_error(paired):
    store, values = paired
    details = store.show(2)
    section, scores = details._page.section, values[40:100].mean(axis=0)
    # In a balanced design, a subject's level is its mean, and the residuals are the interaction.
    adjusted = scores - scores.mean(axis=(0, 2), keepdims=True)
    residuals = adjusted - adjusted.mean(axis=1, keepdims=True)
    error = np.sqrt((residuals**2).sum() / (9 * 3) * 2 / 4)
    for drawn, own, mean in zip(section.replicates, adjusted, section.means, strict=True):
        assert mean == pytest.approx(SHARED, abs=0.05)
        assert drawn.errors == pytest.approx([0, *[error] * 4], abs=1e-3)
        subjects = [int(name[-1]) for name in drawn.subjects]
        expected = own[subjects, drawn.steps] - own[:, 0].mean()
        assert drawn.values == pytest.approx(expected, abs=1e-3)
    svg = BeautifulSoup(details.figures["profiles"].svg, "html.parser")
    counts = {
        name: [path["d"].count("M") for path in svg.select(f".{name}")]
        for name in ("samples", "subjects", "control")
    }
    assert counts == {"samples": [20, 20], "subjects": [4, 4], "control": [1]}
    for figure in (details.figures["profiles"], details.figures["heat_map"]):
        assert "from 0 min" in figure.svg


def test_close_times_keep_places_of_their_own_for_the_script(paired):
    for axis in page_of(paired[0]).select(".axis-true"):
        assert len(set(axis["data-places"].split())) == len(TIMES)


def test_without_tests_no_difference_is_suggested(unreplicated, command):
    page, path = page_of(unreplicated), unreplicated.path
    terminal = [command(*given, "--store", path)[1] for given in (["show", 1], ["list", "modules"])]
    parts = [words(page.select_one(name)) for name in ("#overview", "#lists", "#module-1")]
    for text in [*terminal, *parts]:
        assert "conditions were not compared" in text
        assert not re.search("mainly in|higher in|False|[aA]dj.* p [0-9]", text)
    methods = words(page.select_one("#methods-text"))
    assert "decoys" in methods
    assert "linear model" not in methods


def test_the_overview_is_well_formed_and_names_each_program(paired):
    root = ElementTree.fromstring(paired[0].figures()["overview"].svg)
    bands = [[text.text for text in band if text.text] for band in root.findall("*[@class='band']")]
    assert [band[:3] for band in bands] == [
        ["1", "40 genes", "up from 2 min"],
        ["2", "60 genes", "down from 60 min"],
    ]


def test_merged_strokes_paint_every_cell_once():
    levels = np.random.default_rng(0).integers(0, 3, (30, 4))
    columns = Columns.across([Course("a", np.arange(4.0), levels)], 0, 40)
    painted = np.zeros_like(levels)
    for level, path in cells(levels, columns):
        for x, first, stop in re.findall(r"M([\d.]+) (\d+)V(\d+)", path):
            painted[int(first) : int(stop), int(float(x) // 10)] += level + 1
    assert (painted == levels + 1).all()


def test_long_names_break_between_words_and_stay_text():
    assert _breakable("HALLMARK_<b>") == "HALLMARK_<wbr>&lt;b&gt;"


def test_a_published_run_claims_no_decoys_and_an_empty_one_says_what_would_help(store):
    values = np.random.default_rng(0).normal(size=(60, 5))
    store.add("expression", write_matrix("noise.tsv", values))
    published = store.mine(miners="ccc", published=True, keep_all=True)
    assert "Nothing could be tested" in (told := str(store.story()))
    assert f"There are {len(published)} modules" in told
    assert not re.search("shuffled|decoys", told + page_of(store).select_one("#methods-text").text)
    store.mine(miners="programs")
    assert re.search("No module was found.*Replicates would help", str(store.story(runs=[2])))
