"""The manual's examples, run as they are written."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.generated import write_inputs
from tests.helpers import column, write, write_matrix

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The files that the pages name, and the generated ones that stand for them.
STAND_INS = {
    "data.tsv": "heat.tsv",
    "names.tsv": "SGD_features.tab",
    "network.tsv": "yeastract.tsv",
    "terms.obo": "go-basic.obo",
    "terms.gaf": "sgd.gaf",
    "promoters.fa": "upstream.fa",
    "motifs.jaspar": "JASPAR_CORE.jaspar",
}
HTML = {"run": ("--format", "html")}  # The PDF has tests of its own, and takes seconds.


def run_examples(page, command, names):
    n_run = 0
    for language, text in re.findall(
        r"^```(sh|python)\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S
    ):
        if language == "python":
            exec(text, names)
            n_run += 1
            continue
        for line in re.findall(r"^modstore (.*)", text.replace("\\\n", " "), re.M):
            status, _, problem = command(*shlex.split(line, comments=True))
            assert status == 0, f"{line}: {problem}"
            n_run += 1
    assert n_run


def test_the_tutorial(command):
    run_examples("docs/tutorial.md", command, {})
    assert all(Path(name).exists() for name in ("out/report.html", "modules.xlsx", "first.svg"))
    assert "grew" in command("diff", "--miner", "ccc")[1]


def test_the_readme_and_the_pages_that_build_on_it(command):
    write_inputs(Path("generated"), 600)
    for file, name in STAND_INS.items():
        shutil.copy(Path("generated") / file, name)
    write("Clusters_Objects.tsv", "C0 (2 genes)", "Genes", "G1", "G2")
    names = {}
    run_examples("README.md", command, names)
    for page in ("exchange", "explain", "motifs", "python", "reports"):
        run_examples(f"docs/{page}.md", command, names)
    assert Path("profiles.svg").exists()


def test_the_recipes(command, store):
    random = np.random.default_rng(0)

    def table(name, hours, columns, counts=False):
        values = random.normal(8, 1, (300, 1)) + random.normal(0, 0.2, (300, len(hours)))
        values[:40] += np.minimum(hours, 3)
        write_matrix(name, random.poisson(2**values) * 0.97 if counts else values, columns)

    points = [(arm, hour, n) for arm in ("resting", "LPS") for hour in (0, 2, 8) for n in (1, 2, 3)]
    hours, ids = [hour for _, hour, _ in points], [f"S{row}" for row in range(len(points))]
    table("course.tsv", hours[:9], [f"{hour}h_rep{n}" for _, hour, n in points[:9]])
    table("arms.tsv", hours, [f"{arm}_{hour}h_rep{n}" for arm, hour, n in points])
    table("single.tsv", range(6), [f"{hour}h" for hour in range(6)])
    for name in ("patients.tsv", "batches.tsv", "salmon.merged.gene_counts.tsv"):
        table(name, hours, ids, counts="salmon" in name)
    rows = [
        (name, arm, hour, f"{arm}{n}", n) for name, (arm, hour, n) in zip(ids, points, strict=True)
    ]
    write("patients_sheet.tsv", ("sample", "group", "day", "patient"), *(row[:4] for row in rows))
    write("batches_sheet.tsv", ("sample", "group", "day", "plate"), *((*r[:3], r[4]) for r in rows))
    write("design.csv", "sample,group,day", *(",".join(map(str, row[:3])) for row in rows))
    run_examples("docs/recipes.md", lambda *words: command(*words, *HTML.get(words[0], ())), {})
    assert column(store, "SELECT count(DISTINCT dataset) FROM modules WHERE kind = 'program'") == [
        6
    ]
    blocks = (
        "SELECT dataset, count(DISTINCT subject), count(DISTINCT batch) FROM samples GROUP BY 1"
    )
    assert {("patients", 6, 0), ("batches", 0, 3)} <= set(map(tuple, store.sql(blocks).values))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [
                re.sub(r"[^\w\- ]", "", h).lower().replace(" ", "-") for h in headings
            ]
