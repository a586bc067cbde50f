import numpy as np
import pytest

from tests.helpers import column, write, write_matrix

POINTS = [(c, t, r) for c in ("cold", "heat") for t in (0, 2, 6, 24) for r in (1, 2, 3)]


def add(store, level_of, spread, **options):
    random = np.random.default_rng(0)
    levels = random.normal(0, spread, (300, 6))[:, [level_of(*point) for point in POINTS]]
    names = [f"S{number}" for number in range(len(POINTS))]
    table = write_matrix("x.tsv", 8 + levels + random.normal(0, 0.3, levels.shape), names)
    rows = [(name, *point, f"note {name}") for name, point in zip(names, POINTS, strict=True)]
    sheet = write("sheet.tsv", ["sample", "condition", "time_h", "replicate", "remark"], *rows)
    store.add("expression", table, samples=sheet, **options)
    return column(store, "SELECT count(DISTINCT subject) FROM samples")[0]


@pytest.mark.parametrize(
    ("level_of", "spread", "options", "n_subjects"),
    [
        (lambda c, t, r: r - 1, 0.4, {}, 3),
        (lambda c, t, r: r - 1 + 3 * (c == "heat"), 0.4, {}, 6),
        (lambda c, t, r: r - 1, 0, {}, 0),
        (lambda c, t, r: r - 1, 0.4, {"subject": "none"}, 0),
    ],
)
def test_replicate_labels_that_explain_variance_are_subjects(
    store, level_of, spread, options, n_subjects
):
    assert add(store, level_of, spread, **options) == n_subjects
    assert ("taken as" in column(store, "SELECT reading FROM datasets")[0]) == (n_subjects > 0)


def test_every_cell_of_the_sheet_is_kept(store):
    add(store, lambda c, t, r: 0, 0)
    cells = store.sql("SELECT attribute, value FROM sample_attributes WHERE sample = 'S4'")
    assert dict(cells.to_numpy()).items() >= {"remark": "note S4", "time_h": "2"}.items()
    store.remove("dataset", "x")
    assert column(store, "SELECT count(*) FROM _base.attributes") == [0]


def test_the_donors_of_the_t_cells_are_subjects(store, data):
    store.add("expression", data / "human/tcell.tsv.gz", samples=data / "human/tcell_samples.tsv")
    assert column(store, "SELECT DISTINCT subject FROM samples ORDER BY 1") == [
        *("D1", "D2", "D3", "D4")
    ]
