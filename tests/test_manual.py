"""The manual's examples, run as they are written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.generated import write_inputs
from tests.helpers import write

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
    assert all(Path(name).exists() for name in ("out/report.html", "modules.xlsx", "best.svg"))
    assert "grew" in command("diff", "--miner", "ccc")[1]


def test_the_readme_and_the_pages_that_build_on_it(command, scanner):
    write_inputs(Path("generated"), 600)
    for file, name in STAND_INS.items():
        shutil.copy(Path("generated") / file, name)
    write("Clusters_Objects.tsv", "C0 (2 genes)", "Genes", "G1", "G2")
    names = {}
    run_examples("README.md", command, names)
    for page in ("exchange", "explain", "motifs", "python", "reports"):
        run_examples(f"docs/{page}.md", command, names)
    assert Path("profiles.svg").exists()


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
