import os
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from pypdf import PdfReader

from modstore.report.pdf import render_pdf
from tests.helpers import column, write, write_matrix
from tests.odd_names import MARKUP


def text_of(page):
    return " ".join(page.extract_text().split())


@pytest.fixture(scope="module")
def pdf(demo, pango, tmp_path_factory):
    return PdfReader(*demo.report(formats="pdf", max_modules=2, out=tmp_path_factory.mktemp("pdf")))


def test_page_one_has_the_story_and_every_program_whatever_the_cap(demo, pdf):
    story, first = demo.story(), text_of(pdf.pages[0])
    assert all(text in first for text in [*story.paragraphs, *story.notes])
    assert all(f"{program['n_genes']} genes" in first for program in story.leaders)
    assert len(story.leaders) > 2
    assert "The responding genes, by program" in first
    (n_families,) = column(demo, "SELECT max(family_rank) FROM families")
    assert f"--max-modules {n_families}" in text_of(pdf.pages[1])


def test_sixteen_programs_in_many_conditions_with_long_names_fit_on_page_one(store, pango):
    random = np.random.default_rng(0)
    values = np.repeat(random.normal(0, 2, (16, 54)), 12, axis=0) + random.normal(0, 0.1, (192, 54))
    samples = [(f"s{n}", f"a condition with a very long name {n // 3}", n % 3) for n in range(54)]
    sheet = write("sheet.tsv", ("sample", "condition", "time"), *samples)
    table = write_matrix("data.tsv", values, [sample[0] for sample in samples])
    store.add("expression", table, samples=sheet, name="a long name " * 6, drop=["s1", "s4"])
    assert len(store.mine(miners="programs", keep_all=True)) > 12
    first = text_of(PdfReader(*store.report(formats="pdf", max_modules=1)).pages[0])
    assert "--drop excludes 2 samples" in first
    assert "Add a network to see what regulates them." in first


def test_the_contents_and_bookmarks_lead_to_the_right_pages(pdf):
    marks = next(entry for entry in pdf.outline if isinstance(entry, list))
    chapters = {m.title: pdf.get_destination_page_number(m) for m in marks if isinstance(m, dict)}
    contents = text_of(pdf.pages[chapters.pop("Contents")]).replace(".", "").replace(" ", "")
    assert len(chapters) == 9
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
        "Supper et al., 2007",
    ):
        assert words in text
    assert len(set(demo.show(best).genes.symbol) & set(text.split())) >= 40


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
