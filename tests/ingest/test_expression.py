import numpy as np
import pytest

from modstore import InputError
from tests.helpers import column, write, write_matrix


def test_ids_stay_text_times_sort_as_numbers_and_missing_stays_missing(store):
    rows = [[gene, 1.5, "", -0.5] for gene in ("NA", "nan", "TRUE", "007")]
    store.add("expression", write("my.data.tsv", "id\t10h\t2h\t30min", *rows, "empty\tNA\t\t"))
    assert column(store, "SELECT DISTINCT gene FROM expression ORDER BY 1") == [
        "007",
        "NA",
        "TRUE",
        "nan",
    ]
    assert store.sql(
        "SELECT condition, time, value FROM expression WHERE gene = 'NA' ORDER BY time"
    ).values.tolist() == [
        ["my.data", 30, -0.5],
        ["my.data", 600, 1.5],
    ]
    assert store.sql("SELECT gene, reason FROM left_out").values.tolist() == [
        ["empty", "no values"]
    ]


def test_replicates_and_repeated_rows_are_averaged(store):
    store.add(
        "expression", write("data.tsv", "id\t0h_r1\t0h_r2\t1h", "A\t1\t2\t-4.5", "A\t3\t\t0.5")
    )
    assert column(store, "SELECT value FROM expression ORDER BY time") == [2, -2]
    assert column(store, "SELECT value FROM replicates ORDER BY sample") == [2, 2, -2]


def test_one_time_point_is_refused(store):
    with pytest.raises(InputError, match="only one time point"):
        store.add("expression", write("data.tsv", "id\tcold_0h\theat_0h", "A\t1.5\t2"))


def test_the_same_content_does_nothing_and_new_content_is_a_new_version(store):
    random = np.random.default_rng(0)
    store.add("expression", write_matrix("data.tsv", random.normal(size=(30, 4))))
    store.add("network", write("net.tsv", *(f"TF\tG{row:04d}" for row in range(30))))
    store.mine(miners="ccc", published=True, keep_all=True)
    before, snapshots = store.path.stat(), store.sql("FROM snapshots ORDER BY ALL")
    assert not store.add("expression", "data.tsv").is_new[0]
    assert (store.path.stat().st_ino, store.path.stat().st_mtime_ns) == (
        before.st_ino,
        before.st_mtime_ns,
    )
    assert (
        store.add("expression", write_matrix("data.tsv", random.normal(size=(20, 5)))).version[0]
        == 2
    )
    assert column(store, "SELECT count(*) FROM expression") == [100]
    assert column(store, "SELECT dataset_version FROM runs") == [1]
    assert store.sql("FROM snapshots ORDER BY ALL").round(9).equals(snapshots.round(9))
