import os
import signal
import time
from functools import partial

import pytest

from modstore import Store, UsageError
from modstore.schedule.workers import workers_for
from tests.inbox import make_inbox, results, start

OPTIONS = "params = { edisa.samples = 300 }"


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    store = Store()
    store.sync(make_inbox(tmp_path_factory.mktemp("alone"), 4, OPTIONS))
    return store


def require_same(store, alone):
    assert results(store) == results(alone)
    query = "FROM module_genes ORDER BY ALL"
    assert store.sql(query).equals(alone.sql(query))
    assert store.path.with_name("out").joinpath("study3", "report.html").exists()


def test_two_processes_give_what_one_does(alone, tmp_path):
    store = Store()
    assert store.sync(make_inbox(tmp_path, 4, OPTIONS), jobs=2).n_failed == 0
    require_same(store, alone)


def test_a_call_that_kills_its_worker_fails_alone():
    calls = [partial(pow, 2, 3), partial(os._exit, 1), partial(pow, 2, 4), partial(int, "x")]
    with workers_for(2, None) as workers:
        given = [result for _, result in workers.run(enumerate(calls))]
    assert [result.value for result in given] == [8, None, 16, None]
    assert "terminated" in str(given[1].error)
    assert isinstance(given[3].error, ValueError)


@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_that_loses_a_worker_gives_the_same(alone, tmp_path):
    distributed = pytest.importorskip("distributed")
    config = make_inbox(tmp_path, 4, OPTIONS)
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        processes = client.run(os.getpid)
        with start("sync", "--config", config, "--scheduler", cluster.scheduler_address) as sync:
            while not (busy := [name for name, keys in client.processing().items() if keys]):
                assert sync.poll() is None
                time.sleep(0.01)
            os.kill(processes[busy[0]], signal.SIGKILL)
    assert sync.returncode == 0
    require_same(Store(config.with_name("catalog.duckdb")), alone)


@pytest.mark.filterwarnings("ignore")
def test_a_scheduler_that_is_no_address_is_refused_before_any_work(tmp_path):
    pytest.importorskip("distributed")
    with pytest.raises(UsageError, match="cannot be reached"):
        Store().sync(make_inbox(tmp_path), scheduler="tcp://127.0.0.1:port")
    assert not (tmp_path / "catalog.duckdb").exists()
