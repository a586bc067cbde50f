import os
import subprocess
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader

from modstore.report.pdf import render_pdf
from tests.helpers import column, write
from tests.odd_names import MARKUP


def text_of(page):
    return " ".join(page.extract_text().split())


@pytest.fixture(scope="module")
def pdf(demo, pango, tmp_path_factory):
    return PdfReader(*demo.report(formats="pdf", max_modules=2, out=tmp_path_factory.mktemp("pdf")))


def test_page_one_says_what_happened_and_what_a_cap_left_out(demo, pdf):
    (n_families,) = column(demo, "SELECT max(family_rank) FROM families")
    best = demo.list("modules").iloc[0]
    for words in ("Gene modules in synthetic_demo", f"--max-modules {n_families}", best.function):
        assert words in text_of(pdf.pages[0])


def test_the_contents_and_bookmarks_lead_to_the_right_pages(pdf):
    marks = next(entry for entry in pdf.outline if isinstance(entry, list))
    chapters = {m.title: pdf.get_destination_page_number(m) for m in marks if isinstance(m, dict)}
    del chapters["Contents"]
    contents = text_of(pdf.pages[1]).replace(".", "").replace(" ", "")
    assert len(chapters) == 7
    for title, index in chapters.items():
        assert f"{title}{index + 1}".replace(" ", "") in contents
        assert title in text_of(pdf.pages[index])
        assert f"{index + 1} / {len(pdf.pages)}" in text_of(pdf.pages[index])


def test_figures_are_vectors_whose_text_can_be_read(demo, pdf):
    assert not any(page.images for page in pdf.pages)
    text, best = " ".join(map(text_of, pdf.pages)), demo.list("modules").module_id[0]
    for words in (
        "Log2 fold change",
        "Regulatory snapshots in",
        "TFRank rank",
        "Supper et al., 2007",
    ):
        assert words in text
    assert set(demo.show(best).genes.symbol) <= set(text.split())


def test_names_stay_text(odd, pango):
    pdf = PdfReader(*odd.report(formats="pdf", max_modules=1))
    assert MARKUP in text_of(pdf.pages[0])
    assert not any(page.images for page in pdf.pages)


def test_no_local_file_is_read(pango):
    secret, style = (
        write("secret.txt", "private"),
        write("a.css", "body::after { content: 'leak' }"),
    )
    page = (
        f'<link rel="attachment" href="{secret.as_uri()}">'
        f'<link rel="stylesheet" href="{style.as_uri()}">'
        "<p>shown</p>"
    )
    pdf = PdfReader(BytesIO(render_pdf(page)))
    assert (text_of(pdf.pages[0]), dict(pdf.attachments)) == ("shown", {})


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
