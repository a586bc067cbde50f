import resource
import subprocess

from modstore import Store
from tests.crashes import require_finished, survive_kills
from tests.inbox import make_inbox, results, start, write_table


def test_killed_commands_leave_whole_runs_and_the_next_sync_finishes(tmp_path):
    killed, _ = survive_kills(tmp_path, n_kills=6)
    assert killed == {"sync": 2, "add": 2, "mine": 2}


def test_a_disk_that_fills_leaves_the_store_as_it_was(tmp_path):
    config, store = make_inbox(tmp_path / "lab", 1), Store()
    store.sync(config)
    before = store.path.read_bytes()
    write_table(config.parent / "inbox" / "study0.tsv", seed=7)
    for room in (len(before) // 2, len(before)):  # While copying, and while changing the copy.

        def limit(room=room):
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        with start("sync", "--config", config, preexec_fn=limit, stderr=subprocess.PIPE) as sync:
            complaint = sync.stderr.read()
        assert sync.returncode == 1
        assert "File too large" in complaint
        assert "Traceback" not in complaint
        assert store.path.read_bytes() == before
    require_finished(tmp_path, config, store)


def test_two_passes_at_once_do_the_work_once(tmp_path):
    config = make_inbox(tmp_path / "lab")
    with start("sync", "--config", config) as one, start("sync", "--config", config) as other:
        pass
    assert (one.returncode, other.returncode) == (0, 0)
    store = Store(config.with_name("catalog.duckdb"))
    assert list(store.list("runs").dataset) == ["study0", "study1"]
    assert "rising" in results(store)
