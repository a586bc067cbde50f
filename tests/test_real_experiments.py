"""Experiments with several conditions, replicates, gaps and raw counts, on the real files."""

import pytest

from modstore import InputError
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.ingest.design import tidy_design
from modstore.ingest.sources import as_file
from tests import naive
from tests.helpers import column

ENRICHED = """
SELECT module_id
FROM modules JOIN enrichment USING (module_id) JOIN module_conditions USING (module_id)
WHERE name = ? AND enrichment.p_adjusted < 1e-6 AND n_conditions >= ? AND condition = ?
"""


def test_yeast_stress_has_ribosome_biogenesis_across_stresses(store, data):
    store.run(
        data / "yeast/stress.tsv.gz",
        samples=data / "yeast/stress_samples.tsv",
        reference="zero",
        annotations=data / "yeast/go_bp.gmt.gz",
        miners="edisa",
        formats="html",
    )
    assert column(store, ENRICHED, "ribosome biogenesis", 5, "heat_hs1")
    assert all(stored == satisfied for stored, satisfied in naive.edisa_kinds(store, 1))


def test_arabidopsis_has_the_heat_response_and_cbf1_in_the_cold(store, data):
    folder = data / "arabidopsis"
    store.add("expression", folder / "cold_heat.tsv.gz", samples=folder / "cold_heat_samples.tsv")
    store.add("annotations", folder / "go_bp.gmt.gz")
    store.mine(miners="edisa")
    assert column(store, ENRICHED, "response to heat", 1, "heat")
    query = (
        "SELECT condition FROM module_genes NATURAL JOIN module_conditions WHERE gene = 'AT4G25490'"
    )
    assert "cold" in column(store, query)


def test_size_factors_equal_pydeseq2s(store, data):
    """The figures are from `pydeseq2.preprocessing.deseq2_norm`, version 0.5.4, on this table."""
    store.add(
        "expression",
        data / "formats/fission_counts.tsv.gz",
        samples=data / "formats/fission_samples.tsv",
    )
    expected = [1.581073253052143, 0.7445876266642634, 1.2224600159448962, 1.286377417180835]
    assert column(
        store, "SELECT size_factor FROM samples ORDER BY sample LIMIT 4"
    ) == pytest.approx(expected, rel=1e-12)
    assert store.sql("SELECT scale, n_conditions, n_samples FROM datasets").values.tolist() == [
        ["counts", 2, 36]
    ]


@pytest.mark.parametrize(
    ("file", "n_genes", "n_conditions", "scale"),
    [
        ("yeast/heat_by_name.tsv", 6142, 1, "log2"),
        ("human/ifnb.tsv", 76, 2, "linear"),
        ("formats/ifnb.xlsx", 76, 2, "linear"),
        ("formats/GSE3431_series_matrix.txt.gz", 9335, 1, "linear"),
        ("formats/moscot_temporal_tests.h5ad", 1479, 1, "log2"),
    ],
)
def test_files_that_need_no_option(store, data, file, n_genes, n_conditions, scale):
    store.add("expression", data / file)
    assert store.sql("SELECT n_genes, n_conditions, scale FROM datasets").values.tolist() == [
        [n_genes, n_conditions, scale]
    ]


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("GSE42872_series_matrix.txt.gz", "only one time point"),
        ("test_l1000.gct.gz", "only one time point"),
        ("GSE99709_series_matrix.txt.gz", "empty table"),
        ("all_aml_train.gct.gz", "no single time can be read.*--samples"),
        ("featureCounts.txt.gz", "could be times, replicates or ids.*--samples"),
    ],
)
def test_files_that_are_no_time_series(store, data, file, reason):
    with pytest.raises(InputError, match=reason):
        store.add("expression", data / "formats" / file)


def test_patients_go_through_run(store, data):
    outcome = store.run(
        data / "human/ifnb.tsv",
        condition="Patient code",
        scale="normalised",
        formats="html",
        params={"edisa.samples": 500},
    )
    assert list(outcome.runs.miner) == ["programs", "adaptive", "edisa", "ccc"]
    assert outcome.modules.conditions.map(len).max() > 10


EGF = [0, 15, 40, 90, 180, 300]


@pytest.mark.parametrize(
    ("name", "courses", "n_subjects", "n_batches"),
    [
        ("human/tcell", {name: [0, 6, 12, 24, 48, 72] for name in ("act", "ctr")}, 0, 0),
        ("human/egf", {"ki": EGF, "ko": EGF, "pten": EGF, "wt": EGF, "konost": [300]}, 0, 0),
        ("human/endoderm", {"chimp": [0, 1, 2, 3], "human": [0, 1, 2, 3]}, 10, 2),
        ("mouse/lps", {"data": [0, 6, 24, 48, 72, 168]}, 0, 0),
        ("mouse/liver", {name: [0, 4, 8, 12, 16, 20] for name in ("HFD", "NC")}, 0, 0),
    ],
)
def test_sheets_that_need_no_option(data, name, courses, n_subjects, n_batches):
    """As the sheet has them: only the values can show that tcell's replicates are donors."""
    file, sheet = as_file(data / f"{name}.tsv.gz"), as_file(data / f"{name}_samples.tsv")
    samples = tidy_design(file, read_expression(file, DesignOptions(sheet)).design, "data").samples
    assert {(s.condition, s.time) for s in samples} == {
        (condition, time) for condition, times in courses.items() for time in times
    }
    assert len({s.subject for s in samples} - {""}) == n_subjects
    assert len({s.batch for s in samples} - {""}) == n_batches
    assert not any(s.library for s in samples)


def test_il2_rises_from_the_start_that_the_t_cells_share(store, data):
    store.add("expression", data / "human/tcell.tsv.gz", samples=data / "human/tcell_samples.tsv")
    query = "SELECT value FROM expression WHERE gene = 'IL2' AND condition = 'act' ORDER BY time"
    start, *later = column(store, query)
    assert max(later) - start == pytest.approx(11.5, abs=0.3)
