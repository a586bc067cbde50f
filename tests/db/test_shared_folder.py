import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from modstore import Store
from tests.helpers import column

GROUP, FIRST, SECOND = 61000, 61001, 61002
# The code may be closed to other users, so it is loaded by a write of root's own.
WRITE = """
import os, pathlib, sys
from modstore.db.publish import writing
with writing(pathlib.Path(f"warm{sys.argv[2]}.duckdb")):
    pass
path, user, group, ending = sys.argv[1:]
os.setgroups([int(group)]), os.setgid(int(user)), os.setuid(int(user)), os.umask(0o022)
with writing(pathlib.Path(path)) as catalog:
    catalog.execute(f"CREATE TABLE by_{user} AS SELECT 1")
    if ending == "crash":
        os._exit(0)
"""


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can act as other users")
def test_a_colleagues_lock_and_crash_keep_no_one_out():
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, 0, GROUP)
        Path(folder).chmod(0o2770)
        path = Path(folder) / "lab.duckdb"
        for user, ending in ((FIRST, "crash"), (SECOND, "finish"), (FIRST, "finish")):
            arguments = map(str, (path, user, GROUP, ending))
            subprocess.run([sys.executable, "-c", WRITE, *arguments], check=True)
        assert column(Store(path), f"FROM by_{FIRST} UNION ALL FROM by_{SECOND}") == [1, 1]
        assert not list(path.parent.glob(".*draft*"))
