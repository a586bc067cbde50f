"""The report's search, snapshots and downloads, on a store that is small enough to check by eye."""

import re

import numpy as np
import pandas as pd
import pytest

from modstore import Store
from tests.helpers import sgd_row, write, write_matrix

TIMES = {"hot": [0, 2, 5, 60, 40320], "cold": [0, 60, 120, 40320]}
SHAPES = {"hot": [0, 1, 2, 4, 1], "cold": [0, 1, 0.5, 0.2]}
NAMES = [
    ("YFL014W", "HSP12", "GLP1|TWIN"),
    ("YBR019C", "GAL10", "TWIN"),
    ("YER069W", "ARG5,6", "HSF1"),
    ("YGL073W", "HSF1", "PROBE2"),
    ("YMR037C", "MSN2", ""),
    ("YBR020W", "GAL1", ""),
    ("YCR040W", "MATA1", ""),
]
MEMBERS = [row[0] for row in NAMES[:5]] + ["PROBE2", "=1+1", *(f"G{n}" for n in range(1200))]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    genes = [*MEMBERS, "YBR020W", "EMPTY", *(f"Q{n}" for n in range(1500))]
    values = np.random.default_rng(0).normal(0, 0.1, (len(genes), 9))
    values[: len(MEMBERS)] += SHAPES["hot"] + SHAPES["cold"]
    values[genes.index("PROBE2")] *= np.arange(9) % 3
    values[genes.index("EMPTY")] = np.nan
    samples = [(f"{name}_{time}", name, time) for name, times in TIMES.items() for time in times]
    edges = [("HSF1", gene) for gene in MEMBERS[:3] + MEMBERS[7:]]
    edges += [("MSN2", "HSP12"), *(("MSN2", gene) for gene in genes[-1500:])]
    edges += [("HSF1", "MSN2")]
    store = Store(folder / "small.duckdb")
    records = [sgd_row(number, *row) for number, row in enumerate(NAMES, 1)]
    store.add("names", write(folder / "names.tab", *records))
    store.add("network", write(folder / "net.tsv", ("tf", "target"), *edges))
    table = write_matrix(folder / "data.tsv", values, [sample[0] for sample in samples], genes)
    sheet = write(folder / "sheet.tsv", ("sample", "condition", "minutes"), *samples)
    store.add("expression", table, samples=sheet)
    store.add("modules", write(folder / "own.gmt", ("set", "na", *MEMBERS)))
    return store


@pytest.fixture(scope="module")
def address(small):
    return small.report(formats="html", out=small.path.parent)[0].absolute().as_uri()


@pytest.fixture
def report(tab, address):
    tab.goto(address)
    return tab


def answers(report, text):
    report.get_by_label("Find a gene").fill(text)
    return report.locator("#found > *").all_inner_texts()


def test_search_takes_a_name_as_explain_does(small, report):
    for name in ("glp1", "S000000001", "yfl014w", "HSF1", "hsf1", "probe2", "arg5,6", "=1+1"):
        (answer,) = answers(report, name)
        assert report.locator("#found strong").inner_text() == small.explain(name, 1).gene
        assert answer.endswith("is in module 1.")


def test_search_answers_for_each_pasted_name(report):
    said = answers(report, 'GAL1\nARG5,6, "MATA1";nothing\tEMPTY twin')
    assert said[:3] == [
        "GAL1 (YBR020W) was measured, but is in no module.",
        "ARG5,6 (YER069W) is in module 1.",
        "MATA1 (YCR040W) was not measured in this data set.",
    ]
    assert said[3].startswith("nothing is unknown")
    assert said[4].startswith("EMPTY is in no module. Left out on import: ")
    assert said[5].startswith("twin is ambiguous")
    assert report.locator("#found li strong").all_inner_texts() == ["GAL10", "HSP12"]


def test_a_longer_name_is_only_a_suggestion(report):
    assert "GAL10" not in "".join(answers(report, "GAL1"))
    report.locator("#suggested").get_by_role("button", name="GAL10").click()
    assert report.locator("#found").inner_text() == "GAL10 (YBR019C) is in module 1."


def test_search_leads_to_the_gene_s_own_row(report):
    answers(report, "g999")
    report.locator("#found a").click()
    assert report.locator("tr:target td").first.inner_text() == "G999"
    report.wait_for_function("""() => {
        const {top, height} = document.querySelector(':target').getBoundingClientRect();
        return height > 0 && top > 0 && top < innerHeight;
    }""")


def show_both(report, time):
    box = report.locator(".snapshots")
    box.get_by_label("Least score").fill("0")
    box.get_by_label("Beside").select_option(label="cold")
    box.get_by_role("slider", name="Time").fill(str(TIMES["hot"].index(time)))
    return box


def test_two_snapshots_share_the_scales_of_their_key(small, report):
    hot, cold = show_both(report, 60).locator("svg.snapshot").all()
    query = "SELECT condition, score FROM snapshots WHERE time = 60 AND rank = 1"
    scores = dict(small.sql(query).values)
    key_radius = float(hot.locator(".key circle").last.get_attribute("r"))
    key_score = float(hot.locator(".key circle + text").last.text_content())
    palette = hot.locator(".key path").evaluate_all("all => all.map(p => p.getAttribute('fill'))")
    limit = float(hot.locator(".key text", has_text="≥").text_content()[1:])
    for name, svg in (("hot", hot), ("cold", cold)):
        radius = float(svg.locator(".regulators circle").first.get_attribute("r"))
        assert radius == pytest.approx(key_radius * (scores[name] / key_score) ** 0.5, abs=0.15)
        shade = palette.index(svg.locator(".targets circle").last.get_attribute("fill"))
        change = SHAPES[name][TIMES[name].index(60)]
        assert (shade - 5) * limit / 5 == pytest.approx(change, abs=0.8)


def test_the_sentence_covers_both_panels_and_only_what_is_drawn(report):
    box = show_both(report, 60)
    box.get_by_label("Highlight").select_option(label="MSN2")
    sentences = box.locator(".partners p")
    assert [text.split(" regulates ")[0] for text in sentences.all_inner_texts()] == [
        "In hot at 60 min, MSN2",
        "In cold at 60 min, MSN2",
    ]
    box.get_by_label("Least score").fill("50")
    assert [" regulates " in text for text in sentences.all_inner_texts()] == [False, False]
    assert "absolute z-scores" in box.locator(".caption").inner_text()


def test_another_condition_keeps_the_time_or_the_nearest(report):
    for time, nearest in ((60, 60), (5, 0)):
        box = show_both(report, time)
        for condition, expected in (("cold", nearest), ("hot", time)):
            box.get_by_label("Condition").select_option(label=condition)
            assert box.locator(".moment").first.text_content() == f"{expected} min"


def test_a_regulator_with_two_probes_has_the_mean_of_their_z(small):
    regulation = small.show(1)._page.section.regulation[0]
    values = small.sql("FROM expression WHERE gene_id = 'YGL073W' AND condition = 'hot'")
    probes = values.pivot_table("value", "time", "gene")
    expected = ((probes - probes.mean()) / probes.std(ddof=0)).abs().mean(axis=1)
    own = regulation.series[0].own[:, regulation.regulators.index("HSF1")]
    assert probes.shape[1] == 2
    assert own == pytest.approx(expected.to_numpy())


def test_times_that_share_a_pixel_are_spaced_evenly(report):
    report.get_by_role("button", name="Space times evenly").first.click()
    mean = report.locator('.panel[data-condition="hot"] .trace').last.get_attribute("d")
    steps = np.diff([float(x) for x in re.findall(r"[-\d.]+", mean)[::2]])
    assert steps == pytest.approx([steps.mean()] * 4, abs=0.2)


def downloaded(report, name):
    button = report.locator(f'.scrolls:has([data-name="{name}"]) + button')
    with report.expect_download() as download:
        button.evaluate("button => button.click()")
    return download.value.path()


def test_a_download_has_one_plain_exact_number_in_a_cell(small, report):
    table = pd.read_csv(downloaded(report, "module_1_regulators"), dtype={"Adj. p": str})
    expected = small.sql("FROM regulators ORDER BY rank")
    assert table["Targets in the module"].tolist() == expected.hits.tolist()
    assert table["Background genes"].tolist() == expected.background_size.tolist()
    # The first is too small for a float.
    digits, exponent = table["Adj. p"][0].split("e")
    assert int(exponent) < -324
    assert np.log10(float(digits)) + int(exponent) == pytest.approx(
        expected.log10_p_adjusted[0], abs=1e-9
    )
    assert "'=1+1" in pd.read_csv(downloaded(report, "module_1_genes")).Gene.tolist()


def test_numbers_sort_as_numbers(report):
    table = report.locator('[data-name="module_1_regulators"]')
    for heading, first in (("Targets in the module", "MSN2"), ("Adj. p", "HSF1")):
        table.get_by_role("button", name=heading).click()
        assert table.locator("td").first.inner_text() == first
