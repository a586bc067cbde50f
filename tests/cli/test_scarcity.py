import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These limits are Linux's")


@pytest.mark.parametrize("query", ["SELECT 1", "FROM range(100000)"])
def test_a_full_disk_is_one_line(demo, query):
    command = [sys.executable, "-m", "modstore", "sql", query, "--format=csv", "--store", demo.path]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "modstore: error: No space left on device.\n")


def test_duckdb_starts_few_threads_however_many_cores_there_are(demo):
    script = 'ulimit -v 2000000 && exec "$0" -m modstore sql "$1" --format csv --store "$2"'
    query = "SELECT current_setting('threads') + current_setting('async_threads') AS n"
    output = subprocess.check_output(["bash", "-c", script, sys.executable, query, demo.path])
    assert output == b"n\n2\n"


def test_the_demo_runs_in_two_gigabytes_of_address_space():
    script = 'ulimit -v 2000000 && exec "$0" -m modstore demo --out demo --format html'
    subprocess.run(["bash", "-c", script, sys.executable], check=True)
    assert Path("demo/report.html").exists()
