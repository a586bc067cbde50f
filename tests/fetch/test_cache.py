import hashlib
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from modstore import UsageError
from modstore.fetch import DownloadError, fetch
from tests.fetch.service import MODIFIED, ONTOLOGY_PATH, Reply, ontology, static


def cached(pattern):
    [path] = Path("cache").glob(f"*/{pattern}")
    return path


def test_the_version_is_recorded_beside_the_copy(service):
    [fetched] = fetch("go", out="new/folder")
    record = json.loads(Path("new/folder/go-basic.obo.source.json").read_text())
    age = datetime.now(UTC) - datetime.fromisoformat(record.pop("downloaded_at"))
    assert 0 <= age.total_seconds() < 60
    assert record == {
        "url": service.url + ONTOLOGY_PATH,
        "sha256": hashlib.sha256(ontology()).hexdigest(),
        "release": "2026-06-15",
        "etag": service.files[ONTOLOGY_PATH].headers["ETag"],
        "last_modified": MODIFIED,
    }
    assert (fetched.path, fetched.from_cache) == (Path("new/folder/go-basic.obo"), False)


@pytest.mark.parametrize("validator", [{"ETag": '"1"'}, {"Last-Modified": MODIFIED}])
def test_a_second_fetch_revalidates(service, validator):
    service.files[ONTOLOGY_PATH] = Reply(ontology(), headers=validator)
    [first], [second] = fetch("go"), fetch("go")
    assert second.from_cache and second.path == first.path
    assert not fetch("go", refresh=True)[0].from_cache
    assert service.statuses == [200, 304, 200]


def test_a_file_without_validators_is_kept_for_a_day(service):
    service.files[ONTOLOGY_PATH] = Reply(ontology())
    fetch("go")
    assert fetch("go")[0].from_cache and service.statuses == [200]
    record = json.loads(cached("record.json").read_text())
    cached("record.json").write_text(json.dumps(record | {"downloaded_at": "2020-01-01T00:00Z"}))
    assert not fetch("go")[0].from_cache


def test_a_new_release_goes_beside_the_old_copy(service, caplog):
    [old] = fetch("go")
    service.files[ONTOLOGY_PATH] = static(ontology("2026-07-20"))
    [new] = fetch("go")
    assert (new.release, new.path.name) == ("2026-07-20", f"go-basic-{new.sha256[:8]}.obo")
    assert old.path.read_bytes() == ontology()
    assert f"modstore add ontology {new.path} --name go-basic" in caplog.text
    assert cached("?" * 64).name == new.sha256
    assert fetch("go")[0].path == new.path


def test_nothing_of_the_users_is_overwritten():
    tag = hashlib.sha256(ontology()).hexdigest()[:8]
    Path("go-basic.obo").symlink_to("elsewhere")
    Path(f"go-basic-{tag}.obo").mkdir()
    mine = [Path(f"go-basic-{tag}-2.obo"), Path(f"go-basic-{tag}-3.obo.source.json")]
    for path in mine:
        path.write_text("mine")
    assert fetch("go")[0].path == Path(f"go-basic-{tag}-3.obo")
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert not Path("elsewhere").exists()


def test_the_cache_serves_while_the_service_is_unreachable(service, caplog):
    fetch("go")[0].path.write_text("An edit to the copy does not reach the cache.")
    service.stop()
    assert fetch("go", out="offline")[0].path.read_bytes() == ontology()
    assert "cannot be reached. Using the copy cached on" in caplog.text
    with pytest.raises(DownloadError, match="Check your connection"):
        fetch("annotations", "yeast")


@pytest.mark.parametrize("pattern", ["record.json", "?" * 64])
@pytest.mark.parametrize("damage", ["", "[]", '{"url": 1}'])
def test_a_damaged_cache_is_filled_again(service, pattern, damage):
    fetch("go")
    cached(pattern).write_text(damage)
    assert fetch("go", out="again")[0].path.read_bytes() == ontology()
    assert service.statuses == [200, 200]


def test_folders_that_cannot_be_written_are_named(monkeypatch):
    Path("file").touch()
    with pytest.raises(UsageError, match=r"go-basic\.obo cannot be written"):
        fetch("go", out="file")
    monkeypatch.setenv("MODSTORE_CACHE", "file")
    with pytest.raises(UsageError, match="MODSTORE_CACHE"):
        fetch("go")
