import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from modstore.report.pdf import MissingPangoError, render_pdf
from tests.helpers import column, write, write_matrix


@pytest.fixture(scope="module")
def pango():
    try:
        render_pdf("")
    except MissingPangoError:
        pytest.skip("Pango is not installed")


def page_of(path):
    return BeautifulSoup(Path(path).read_text(), "html.parser")


def test_each_module_has_a_row_profiles_terms_and_a_snapshot_at_each_time(demo):
    (path,) = demo.report(formats="html", runs=[1], max_modules=100)
    page, modules = page_of(path), demo.list("modules", runs=[1])
    assert len(page.select("table.overview tbody tr")) == len(modules)
    first = page.select_one("#module-1")
    assert first.select("svg.panel")
    assert modules.function[0] in first.text
    leaders = demo.sql(
        "SELECT list(symbol ORDER BY rank)[:15] FROM snapshots "
        "WHERE module_id = 1 GROUP BY time ORDER BY time"
    )
    drawn = [
        [label.text for label in svg.select("text")[1:16]] for svg in first.select("svg.snapshot")
    ]
    assert drawn == [list(symbols) for symbols in leaders.iloc[:, 0]]


def test_the_pdf_holds_the_text_and_says_what_a_cap_left_out(demo, pango):
    (path,) = demo.report(formats="pdf", max_modules=2)
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    (n_modules,) = column(demo, "SELECT max(family_rank) FROM families")
    assert "Gene modules in synthetic_demo" in text
    assert f"--max-modules {n_modules}" in text
    assert "Regulatory snapshots" in text


def test_names_stay_text(store):
    nasty = "</script><img/onerror=x>';DROP"
    genes = [f"{nasty}{row}" for row in range(30)]
    write_matrix("data.tsv", np.random.default_rng(0).normal(size=(30, 4)), genes=genes)
    network = write("net.tsv", *(f"<b>TF\t{gene}" for gene in genes))
    store.run(
        "data.tsv",
        name=nasty,
        network=network,
        miners="ccc",
        published=True,
        keep_all=True,
        formats="html",
    )
    page = page_of("out/report.html")
    assert not page.select("img, b")
    assert nasty in page.h1.text
    assert not re.search(r'(src|href)="(?!#|data:)', str(page))


def test_without_pango_all_else_works(demo, tmp_path):
    write("weasyprint.py", "print('a banner')", "raise OSError('cannot load library libpango')")

    def report(*options):
        command = [sys.executable, "-m", "modstore", "report", "--store", demo.path, *options]
        return subprocess.run(
            command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(tmp_path)}
        )

    both, pdf = report(), report("--format", "pdf")
    assert (both.returncode, both.stdout, pdf.returncode) == (0, "out/report.html\n", 1)
    for result in (both, pdf):
        assert result.stderr.count("\n") == 1
        assert "needs Pango. Install it with" in result.stderr


def test_several_conditions_get_panels_an_overlap_graph_and_groups(demo):
    (path,) = demo.report(formats="html", runs=[2])
    page, modules = page_of(path), demo.list("modules", runs=[2])
    for module in modules.itertuples():
        panels = page.select(f"#module-{module.module_id} svg.panel")
        coloured = [panel.select("text")[-1].text for panel in panels if "#0b6aa8" in str(panel)]
        assert (len(panels), coloured) == (4, module.conditions)
    pairs = demo.sql("FROM module_overlap(0.15, among := ?)", [modules.module_id.tolist()])
    assert len(page.select("svg.overlap path")) == len(pairs) > 0
    assert len(page.select("svg.overlap a")) == len(modules)
    assert [item.text for item in page.select("#conditions li")] == ["cold, heat", "drought, salt"]
