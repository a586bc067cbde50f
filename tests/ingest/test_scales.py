import numpy as np
import pytest

from modstore import InputError
from modstore.ingest.guess import guess_scale
from tests.helpers import column, write_matrix

RANDOM = np.random.default_rng(0)
LEVELS = RANDOM.normal(8, 2, (400, 1)) + RANDOM.normal(0, 0.3, (400, 4))
RATIOS = RANDOM.normal(0, 0.6, (400, 4))


@pytest.mark.parametrize(
    ("values", "scale"),
    [
        (LEVELS, "log2"),
        (LEVELS / np.log2(10), "log2"),
        (RATIOS, "log2"),
        (np.log1p(RANDOM.poisson(2 ** (LEVELS - 7))), "log2"),
        (2**LEVELS, "linear"),
        (2**LEVELS - 60, "linear"),
        (2**RATIOS, "linear"),
        (RANDOM.poisson(2**LEVELS) * 1.0, "counts"),
    ],
)
def test_scales_are_recognised(values, scale):
    assert guess_scale(values) == scale


@pytest.mark.parametrize(
    ("values", "scale"), [(LEVELS, None), (LEVELS / np.log2(10), "log10"), (2**LEVELS, None)]
)
def test_every_scale_is_stored_as_log2(store, values, scale):
    added = store.add("expression", write_matrix("data.tsv", values), scale=scale)
    assert column(store, "SELECT value FROM expression ORDER BY gene, time") == pytest.approx(
        LEVELS.ravel()
    )
    assert ("a guess" in added.contents[0]) == (scale is None)


def test_counts_are_filtered_and_freed_of_depth(store):
    depths = np.array([1, 2, 4, 0.5])
    counts = np.vstack([np.outer(np.arange(10, 110) * 20, depths), [[0, 1, 2, 0], [0, 0, 900, 0]]])
    store.add("expression", write_matrix("data.tsv", counts))
    factors = column(store, "SELECT size_factor FROM samples ORDER BY time")
    assert factors == pytest.approx(depths / np.exp(np.log(depths).mean()))
    spread = store.sql(
        "SELECT gene, max(value) - min(value) AS span FROM expression GROUP BY ALL ORDER BY gene"
    )
    assert list(spread.span[:100]) == pytest.approx([0] * 100, abs=1e-12)
    assert list(spread.gene[100:]) == ["G0101"]
    assert store.sql("SELECT gene, reason FROM left_out").values.tolist() == [
        ["G0100", "not 10 reads in 1 sample"]
    ]


@pytest.mark.parametrize(
    ("values", "scale"), [(2**LEVELS, "log2"), (RATIOS, "counts"), (RATIOS, "linear")]
)
def test_a_scale_that_cannot_be_right_is_refused(store, values, scale):
    with pytest.raises(InputError, match="Correct --scale"):
        store.add("expression", write_matrix("data.tsv", values), scale=scale)
