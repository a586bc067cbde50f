"""What the values are taken for, and what is stored of them."""

from pathlib import Path

import numpy as np
import pytest

from modstore.formats.expression.measurements import Measurements
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.formats.files import InputFile
from modstore.ingest.experiment import build_experiment
from modstore.model import Design, Sample
from tests.helpers import write_matrix

HOURS = np.repeat([0, 1, 2, 4, 8, 24], 3)
NAMES = [f"{hour}h_rep{place % 3 + 1}" for place, hour in enumerate(HOURS)]
DEPTHS = np.array([1, 2.5, 0.4, 0.5, 1.1, 2, 2.2, 0.9, 0.45, 0.6, 2.4, 1, 1.8, 0.4, 1.2, 1, 0.5, 2])
SEEDS = pytest.mark.parametrize("seed", range(3))


def built(values, scale=None, hint=None, genes=None):
    design = Design(tuple(map(Sample, ["a"] * len(HOURS), HOURS.tolist(), NAMES)), "h")
    genes = genes or [f"G{row:04d}" for row in range(len(values))]
    read = Measurements("", genes, NAMES, np.array(values, float), design, hint)
    return build_experiment(InputFile(Path("data"), b""), read, "data", scale)


def logs(random, mean, spread, n_genes=2000):
    return random.normal(mean, spread, (n_genes, 1)) + random.normal(0, 0.2, (n_genes, len(HOURS)))


def reads(random, depths=DEPTHS, mean=6, spread=3):
    return random.poisson(2 ** logs(random, mean, spread) * depths).astype(float)


def per_million(random, is_per_length=True):
    lengths = random.uniform(0.5, 5, (2000, 1)) if is_per_length else 1
    rates = reads(random) / lengths
    return rates / rates.sum(axis=0) * 1e6


def with_gaps(random, values, gap=0.0):
    return np.where(random.random(values.shape) < 0.08, gap, values)


def with_strays(values, *strays):
    values[np.arange(len(strays)) * 7, 3] = strays
    return values


def shared(random, counts):
    return counts + (random.random(counts.shape) < 0.4) * random.random(counts.shape)


TABLES = {
    "salmon": ("counts", lambda r: shared(r, reads(r))),
    "counts scaled for length": ("counts", lambda r: reads(r) * r.uniform(0.8, 1.2, (2000, 18))),
    "counts with none low": ("counts", lambda r: reads(r, mean=9, spread=1) * 0.973),
    "normalised counts": ("counts", lambda r: reads(r, mean=8) / (DEPTHS * 1.01)),
    "shallow counts": ("counts", lambda r: reads(r, mean=0, spread=2)),
    "TPM": ("linear", per_million),
    "CPM": ("linear", lambda r: per_million(r, False)),
    "FPKM": ("linear", lambda r: per_million(r) / 400 * r.uniform(0.7, 1.3, 18)),
    "arrays": ("linear", lambda r: (2 ** logs(r, 8, 2)).round(1)),
    "MaxQuant": ("intensity", lambda r: with_gaps(r, (2 ** logs(r, 25, 2) * DEPTHS).round())),
    "DIA-NN": ("intensity", lambda r: with_gaps(r, 2 ** logs(r, 12, 2) * DEPTHS, np.nan)),
    "small whole intensities": ("intensity", lambda r: with_gaps(r, (2 ** logs(r, 13, 2)).round())),
    "log2 with a stray": ("log2", lambda r: with_strays(logs(r, 9, 2), 40.2)),
    "log2 with strays": ("log2", lambda r: with_strays(logs(r, 9, 2, 100), 999, 41, 55, 9999)),
    "log2 intensities": ("log2", lambda r: with_strays(logs(r, 29, 3), 40.2)),
    "log2 counts": ("log2", lambda r: with_strays(np.log2(reads(r) + 1), 40.2)),
    "log2 TPM": ("log2", lambda r: with_strays(np.log2(per_million(r) / 400 + 1), 40.2)),
}


@SEEDS
@pytest.mark.parametrize("kind", TABLES)
def test_each_kind_of_table_is_recognised_and_has_no_depth_left(kind, seed):
    scale, make = TABLES[kind]
    experiment = built(make(np.random.default_rng(seed)))
    assert (experiment.scale, experiment.is_ratio, experiment.notes) == (scale, False, [])
    if not scale.startswith("log"):
        levels = np.nanmean(experiment.values, axis=1, keepdims=True)
        changes = (experiment.values - levels)[levels[:, 0] > np.quantile(levels, 0.8)]
        assert np.abs(np.nanmedian(changes, axis=0)).max() < 0.12


@SEEDS
def test_genes_that_respond_do_not_move_the_others(seed):
    truth = logs(np.random.default_rng(seed), 8, 2)
    truth[:400] += 2 * (HOURS > 2)
    experiment = built(2**truth * DEPTHS, "linear")
    assert np.ptp(np.log2(experiment.size_factors / DEPTHS)) < 0.05


@pytest.mark.parametrize("share", [0.01, 0.0001])
def test_a_failed_library_changes_nothing_for_the_others(share):
    random = np.random.default_rng(0)
    counts = reads(random)
    whole = built(counts).size_factors
    counts[:, 4] = random.binomial(counts[:, 4].astype(int), share)
    experiment = built(counts)
    ratios = experiment.size_factors / whole
    assert np.delete(ratios, 4) == pytest.approx([1] * 17, rel=0.03)
    assert ratios[4] == pytest.approx(share, rel=0.3)
    assert sum("library failed" in s.excluded for s in experiment.design.samples) == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda r: 2 ** logs(r, 24, 2) * DEPTHS,
        lambda r: (2 ** logs(r, 24, 2)).round(),
        lambda r: 2 ** logs(r, 11, 2),
        lambda r: logs(r, 24, 2),
        lambda r: logs(r, 7, 0.7),
    ],
)
def test_zeros_and_blanks_in_intensities_are_the_same(make):
    values = with_gaps(np.random.default_rng(1), make(np.random.default_rng(0)))
    zeros, blanks = built(values), built(np.where(values == 0, np.nan, values))
    np.testing.assert_array_equal(zeros.values, blanks.values)
    np.testing.assert_array_equal(np.isnan(zeros.values), values == 0)


@pytest.mark.parametrize("transform", [lambda tpm: tpm, lambda tpm: np.log2(tpm + 1)])
def test_zeros_in_tpm_are_zeros(transform):
    values = transform(per_million(np.random.default_rng(0)))
    assert set(built(values).values[values == 0]) == {0}


def test_the_scale_settles_what_zero_means_and_whether_to_normalise():
    random = np.random.default_rng(0)
    values = with_gaps(random, 2 ** logs(random, 12, 1) * DEPTHS)
    assert not np.isnan(built(values, "linear").values).any()
    assert np.isnan(built(values / 1e4, "intensity").values).sum() == (values == 0).sum()
    assert built(values, "normalised").values == pytest.approx(np.log2(values + 1))


@pytest.mark.parametrize("rise", [HOURS / 12, 1.5 * np.isin(HOURS, [2, 4])])
def test_size_factors_that_follow_time_are_noted_and_kept_in_a_panel(rise):
    random = np.random.default_rng(0)
    assert "follow time" in built(reads(random, 2**rise)).notes[0]
    assert "follow time" in built(2 ** (logs(random, 8, 2) + rise), "linear").notes[0]
    panel = built(2 ** (logs(random, 8, 2, 84) + rise) * np.tile([0.8, 1, 1.25], 6))
    assert "kept as a real change" in panel.notes[0]
    assert np.ptp(panel.values.mean(axis=0) - rise) < 0.25


@SEEDS
def test_ratios_are_told_from_levels(seed):
    random = np.random.default_rng(seed)
    levels = logs(random, 8, 2)
    ratios = logs(random, 0, 0.05) + random.normal(0, 0.4, (2000, 1)) * np.log1p(HOURS)
    assert built(ratios).is_ratio
    assert built(2**ratios).is_ratio
    assert built(2**ratios).values == pytest.approx(ratios)
    centred = levels - levels.mean(axis=1, keepdims=True)
    for values in (
        levels,
        levels - 8,
        centred.round(2),
        centred / centred.std(axis=1, keepdims=True),
        levels - np.median(levels, axis=1, keepdims=True),
    ):
        assert not built(values).is_ratio


def test_headings_say_that_values_are_changes():
    changes = logs(np.random.default_rng(0), 0, 2, 50)
    signed = np.sign(changes) * 2 ** np.abs(changes)
    for values, hint in ((changes, "log ratio"), (2**changes, "ratio"), (signed, "ratio")):
        experiment = built(values, hint=hint)
        assert experiment.is_ratio
        assert experiment.values == pytest.approx(changes)


def test_headings_do_not_have_logs_logged_again():
    values = logs(np.random.default_rng(0), 24, 2)
    assert built(values, hint="intensity").values == pytest.approx(values)
    assert built(values, hint="ratio").values == pytest.approx(values)
    assert built(reads(np.random.default_rng(0)), hint="intensity").scale == "counts"


def test_repeated_genes_are_recorded():
    values, genes = np.full((4, len(HOURS)), 50), ["B", "A", "B", "B"]
    counts, levels = built(values, genes=genes), built(values / 7, genes=genes)
    assert (counts.combined, counts.combined_how) == ({"B": 3}, "added up")
    assert (levels.combined, levels.combined_how) == ({"B": 3}, "averaged")


@pytest.mark.parametrize(
    ("table", "sheet", "scale", "is_ratio"),
    [
        ("yeast/heat.tsv", None, "log2", True),
        ("yeast/stress.tsv.gz", "yeast/stress_samples.tsv", "log2", True),
        ("formats/GSE3431_series_matrix.txt.gz", None, "linear", False),
    ],
)
def test_real_tables(data, table, sheet, scale, is_ratio):
    file = InputFile(data / table)
    read = read_expression(file, DesignOptions(sheet and InputFile(data / sheet)))
    experiment = build_experiment(file, read, "data", None)
    assert (experiment.scale, experiment.is_ratio) == (scale, is_ratio)


def test_noise_as_fractional_counts_at_uneven_depths_has_no_modules(store):
    random = np.random.default_rng(0)
    store.add("expression", write_matrix("noise.tsv", reads(random) * 0.973, NAMES))
    store.mine()
    assert store.sql("FROM modules").empty
