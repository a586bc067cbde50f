"""The public views against limma, given the same values and model."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, stats

from tests import naive_model
from tests.designs import noise_for, plant, sheet_of
from tests.helpers import column


@pytest.fixture(scope="module")
def rscript():
    path = shutil.which("Rscript")
    if not path or subprocess.run([path, "-e", "library(limma)"], capture_output=True).returncode:
        pytest.skip("R with limma is not installed")
    return path


def limma(rscript, values, twin, hypotheses):
    """For each list of contrasts of the points' means: p-values, estimates and errors."""
    design, shapes = twin.design(), twin.shapes()
    independent = linalg.orth(design.T, rcond=1e-9)
    np.savetxt("values.tsv", values, delimiter="\t", fmt="%.17g")
    np.savetxt("design.tsv", design @ independent, delimiter="\t")
    for number, contrasts in enumerate(hypotheses):
        rows = np.pad(np.array(contrasts) @ shapes, [(0, 0), (0, twin.blocks.shape[1])])
        rows = rows[np.abs(rows).sum(axis=1) > 1e-9]
        np.savetxt(f"contrasts{number}.tsv", (rows @ independent).T, delimiter="\t")
    subprocess.run([rscript, Path(__file__).parents[1] / "limma.R", "."], check=True)
    results = [np.loadtxt(f"results{number}.tsv") for number in range(len(hypotheses))]
    return [(each[:, 0], *np.hsplit(each[:, 1:], 2)) for each in results]


def assert_agrees(store, rscript, blocks):
    sheet = store.sql("FROM samples WHERE excluded IS NULL")
    twin = naive_model.Model(sheet, blocks)
    table = store.sql("SELECT DISTINCT gene, sample, value FROM replicates")
    table = table.pivot(index="gene", columns="sample", values="value")[twin.names]
    (control,) = column(store, "SELECT reference FROM datasets")
    courses = [name for name in twin.conditions if (name, twin.times[-1]) in twin.points]
    courses = [name for name in courses if (name, twin.times[0]) in twin.points]
    asked = {("time", None): twin.no_change(courses)}
    asked |= {("time", name): twin.no_change([name]) for name in courses}
    if len(courses) > 1:
        asked["difference", None] = twin.no_difference(courses)
    if control in courses:
        others = [name for name in courses if name != control]
        asked |= {("difference", name): twin.no_difference([control, name]) for name in others}
    last = courses[0], twin.times[-1]
    versus = (control, last[1]) if control in courses[1:] else (last[0], twin.times[0])
    *results, (_, changes, errors) = limma(
        rscript, table, twin, [*asked.values(), [twin.mean(*last) - twin.mean(*versus)]]
    )
    query = "FROM gene_tests WHERE test = ? AND condition IS NOT DISTINCT FROM ?"
    for question, (expected, _, _) in zip(asked, results, strict=True):
        found = store.sql(query, question).set_index("gene").loc[table.index]
        assert_allclose(found.p_value, expected, rtol=1e-6, atol=1e-300, err_msg=str(question))
        assert (
            (found.p_adjusted <= 0.05) == (stats.false_discovery_control(expected) <= 0.05)
        ).all()
    found = store.sql("FROM gene_changes WHERE condition = ? AND time = ?", last)
    found = found.set_index("gene").loc[table.index]
    assert_allclose(found[["change", "standard_error"]], np.hstack([changes, errors]), atol=1e-6)


def run_tests(store):
    """Mining fills the views, and mining two genes does it quickly."""
    store.mine(miners="ccc", genes=column(store, "SELECT DISTINCT gene FROM expression LIMIT 2"))


def test_an_unbalanced_design_with_donors_and_batches(store, rscript):
    random = np.random.default_rng(0)
    sheet = sheet_of(["act", "mock"], n=4, subjects="crossed").drop([2, 7, 20])
    sheet["batch"] = random.choice(["x", "y"], len(sheet))
    table = noise_for(sheet, random)
    plant(table, sheet, slice(40), [0, 1, 2], ["act"])
    store.add("expression", table, samples=sheet)
    run_tests(store)
    assert_agrees(store, rscript, ["subject", "batch"])


@pytest.mark.parametrize(
    ("name", "blocks"),
    [("emt", []), ("tcell", ["subject"]), ("egf", []), ("endoderm", ["subject", "batch"])],
)
def test_real_experiments(store, data, rscript, name, blocks):
    store.add(
        "expression", data / f"human/{name}.tsv.gz", samples=data / f"human/{name}_samples.tsv"
    )
    run_tests(store)
    assert_agrees(store, rscript, blocks)
