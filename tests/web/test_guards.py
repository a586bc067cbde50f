import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import requests

from modstore import UsageError
from modstore.web.console import Console, Limits
from tests.helpers import write

ENDLESS = "SELECT count(*) FROM range(1000000000000) WHERE hash(range) = 1"


def ask(store, query, style="json", **limits):
    """In a thread, since the browser tests may have an event loop in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(
            asyncio.run, Console(store.path, Limits(**limits)).ask(query, style)
        ).result()


def test_only_its_own_host_and_origin_are_answered(site):
    assert requests.get(site, headers={"Host": "localhost:1"}).ok
    for host in ("other.example", "127.0.0.1.example", "localhost@other.example", ""):
        assert requests.get(site, headers={"Host": host}).status_code == 400
    foreign = requests.post(
        f"{site}/sql", {"query": "SELECT 1"}, headers={"Origin": "http://other.example"}
    )
    assert foreign.status_code == 403
    assert requests.post(f"{site}/sql", {"query": " " * (1 << 20)}).status_code == 413


def test_another_address_is_refused_without_a_good_token(demo_copy, command):
    assert "needs a token" in command("serve", "--host", "0.0.0.0")[2]
    assert "16 characters" in command("serve", "--token", "short")[2]


def test_a_token_is_needed_everywhere_and_leaves_the_address(served, serving):
    token = "a-token-of-some-length"
    with serving(served, "--token", token) as site, requests.Session() as visitor:
        for rest in ("", "openapi.json", "api/runs", "?token=wr%C3%B6ng"):
            assert requests.get(f"{site}/{rest}").status_code == 401
        assert requests.get(f"{site}/api/runs", headers={"Authorization": f"Bearer {token}"}).ok
        assert visitor.get(f"{site}/runs?token={token}").url == f"{site}/runs"
        assert visitor.get(f"{site}/jobs").ok


@pytest.mark.parametrize(
    "query",
    [
        "CREATE TABLE t AS SELECT 1",
        "SELECT 1; DELETE FROM _base.runs",
        "EXPLAIN ANALYZE DELETE FROM _base.runs",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO 'made.csv'",
        "ATTACH 'made.csv'",
        "SET enable_external_access = true",
        "FROM read_text('secret.csv')",
        "FROM 'secret.csv'",
        "FROM glob('*')",
    ],
)
def test_a_query_cannot_write_or_read_files(demo, query):
    write("secret.csv", "a", "private")
    with pytest.raises(UsageError, match=r"cannot change|read-only|disabled"):
        ask(demo, query)
    assert not Path("made.csv").exists()


def test_limits_of_time_rows_and_size_hold(demo):
    with pytest.raises(UsageError, match="stopped after 1 seconds"):
        ask(demo, ENDLESS, seconds=1)
    assert not [p for p in psutil.Process().children() if "modstore.web.query" in p.cmdline()]
    answer = json.loads(ask(demo, "FROM range(1000000000000)", rows=5))
    assert (len(answer["rows"]), answer["is_cut"]) == (5, True)
    with pytest.raises(UsageError, match="over 5 rows"):
        ask(demo, "FROM range(6)", "csv", rows=5)
    with pytest.raises(UsageError, match="over 1 MiB"):
        ask(demo, "SELECT repeat('x', 2000000)", size=1 << 20)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory")
@pytest.mark.parametrize(
    "query", ["SELECT len(range(400000000))", "SELECT len(repeat('x', 3000000000))"]
)
def test_the_limit_of_memory_holds(demo, query):
    with pytest.raises(UsageError, match="more than the limit of 2 GiB"):
        ask(demo, query)


def test_others_are_answered_while_a_heavy_query_runs(site):
    with pytest.raises(requests.ReadTimeout):
        requests.post(f"{site}/api/sql", json={"query": ENDLESS}, timeout=1)
    assert requests.get(f"{site}/modules/1").ok
    assert requests.post(f"{site}/api/sql", json={"query": "SELECT 1"}).ok
    heavy = [p for p in psutil.Process().children(True) if "modstore.web.query" in p.cmdline()]
    assert len(heavy) == 1
    heavy[0].kill()
