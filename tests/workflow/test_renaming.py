import shutil
from pathlib import Path

from modstore import Store
from tests.helpers import column
from tests.inbox import make_inbox, write_table


def test_a_renamed_file_is_the_same_data_set_and_a_copy_does_not_recur_with_it(store):
    write_table("first.tsv", 0)
    store.add("expression", "first.tsv")
    store.mine("first", miners="ccc")
    store.add("expression", Path("first.tsv").rename("final.tsv"))
    assert column(store, "SELECT name FROM inputs") == ["final"]
    assert column(store, "SELECT dataset FROM runs") == ["final"]

    store.add("expression", shutil.copy("final.tsv", "copy.tsv"))
    assert len(store.mine("copy", miners="ccc")) > 0
    assert column(store, "SELECT dataset FROM datasets ORDER BY 1") == ["copy", "final"]
    assert column(store, "FROM recurring_modules") == []


def test_a_chosen_name_is_kept(store):
    write_table("first.tsv", 0)
    store.add("expression", "first.tsv", name="heat")
    store.add("expression", Path("first.tsv").rename("final.tsv"))
    assert "heat" in column(store, "SELECT dataset FROM datasets")


def test_sync_follows_a_rename_there_and_back_and_mines_nothing(tmp_path):
    config, store = make_inbox(tmp_path, 1), Store(tmp_path / "catalog.duckdb")
    store.sync(config)
    file = tmp_path / "inbox" / "study0.tsv"
    for name in ("final", "study0"):
        file = file.rename(file.with_stem(name))
        assert store.sync(config).n_failed == 0
        assert store.sql("SELECT dataset, run_id FROM runs").values.tolist() == [[name, 1]]
        assert column(store, "SELECT dataset FROM datasets") == [name]
    assert store.sync(config).entries == []
