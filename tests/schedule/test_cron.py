import subprocess
import sys
import time
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from modstore import InputError, Store
from modstore.schedule.config import read_config
from modstore.schedule.cron import next_time
from tests.inbox import make_inbox, write_table

# A cron line comes at most once a minute, which is too long for a test to wait.
EVERY_SECOND = """
import cronsim
usual = cronsim.CronSim
cronsim.CronSim = lambda line, after: usual(f"* {line}", after)
from modstore.cli.main import run
run()
"""


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_it_catches_up_then_follows_the_line_and_stops_cleanly_in_mid_write(tmp_path):
    config = make_inbox(tmp_path, 1)
    command = [sys.executable, "-c", EVERY_SECOND, "schedule", "--config", config]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as service:
        try:
            until((tmp_path / "out" / "index.html").exists)
            write_table(tmp_path / "later.tsv", 1)
            (tmp_path / "later.tsv").rename(tmp_path / "inbox" / "later.tsv")
            until((tmp_path / ".catalog.duckdb.draft").exists)
        finally:
            service.terminate()
        log = service.stderr.read()
    assert service.returncode == 0
    assert log.endswith("Stopped.\n")
    assert "Traceback" not in log
    assert not (tmp_path / ".catalog.duckdb.draft").exists()
    store = Store()
    store.sync(config)
    assert list(store.list("runs").dataset) == ["study0", "later"]


def test_a_pass_comes_once_on_the_nights_when_the_clocks_change(tmp_path):
    config = replace(read_config(make_inbox(tmp_path, 0)), schedule="30 2 * * *")
    for month, day in ((3, 28), (10, 24)):
        moment, days = datetime(2026, month, day, 12, tzinfo=ZoneInfo("Europe/Lisbon")), []
        moment = moment.astimezone(ZoneInfo("Europe/Berlin"))
        for _ in range(2):
            days.append((moment := next_time(config, moment)).day)
        assert days == [day + 1, day + 2]


@pytest.mark.parametrize(
    ("line", "due"),
    [
        ("@hourly", "2026-03-04 13:00"),
        ("@daily", "2026-03-05 00:00"),
        (" @Midnight", "2026-03-05 00:00"),
        ("@weekly", "2026-03-08 00:00"),
        ("@monthly", "2026-04-01 00:00"),
        ("@yearly", "2027-01-01 00:00"),
        ("@annually", "2027-01-01 00:00"),
    ],
)
def test_nicknames_mean_what_they_do_to_cron(tmp_path, line, due):
    config = replace(read_config(make_inbox(tmp_path, 0)), schedule=line)
    after = datetime(2026, 3, 4, 12, 30, tzinfo=ZoneInfo("UTC"))
    assert f"{next_time(config, after):%Y-%m-%d %H:%M}" == due


@pytest.mark.parametrize("line", ["nightly", "0 2 * * * *", "@reboot", "0 25 * * *", "0 0 30 2 *"])
def test_a_wrong_line_is_refused_before_the_first_pass(tmp_path, line):
    config = make_inbox(tmp_path)
    config.write_text(config.read_text().replace("* * * * *", line))
    with pytest.raises(InputError, match="no cron line"):
        Store().schedule(config)
    assert not (tmp_path / "catalog.duckdb").exists()
