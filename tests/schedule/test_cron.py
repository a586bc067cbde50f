import subprocess
import time
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from modstore import InputError, Store
from modstore.schedule.config import read_config
from modstore.schedule.cron import next_time
from tests.inbox import make_inbox, start, write_table


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_it_catches_up_then_follows_the_line_and_stops_cleanly_in_mid_write(tmp_path):
    config = make_inbox(tmp_path, 1)
    with start("schedule", "--config", config, stderr=subprocess.PIPE) as service:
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


@pytest.mark.parametrize("line", ["nightly", "0 25 * * *", "0 0 30 2 *"])
def test_a_wrong_line_is_refused_before_the_first_pass(tmp_path, line):
    config = make_inbox(tmp_path)
    config.write_text(config.read_text().replace("* * * * * *", line))
    with pytest.raises(InputError, match="no cron line"):
        Store().schedule(config)
    assert not (tmp_path / "catalog.duckdb").exists()
