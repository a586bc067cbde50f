import gzip
import io
import sys
import time
from email.utils import formatdate
from pathlib import Path

import pytest

from modstore import UsageError
from modstore.fetch import DownloadError, fetch
from modstore.fetch.client import Client
from modstore.fetch.model import Resource
from tests.fetch.service import GAF, ONTOLOGY_PATH, PAGE, YEAST_PATH, Reply, ontology

FAULTS = {
    "dropped connection": (Reply(framing="drop"), "cannot be reached"),
    "short body": (Reply(GAF, withheld=9), "broke off"),
    "short chunks": (Reply(GAF, framing="chunked", withheld=5), "broke off"),
    "short gzip of no stated length": (Reply(GAF[:-9], framing="close"), "truncated"),
    "corrupt gzip": (Reply(GAF[:40] + b"\0\0" + GAF[42:]), "damaged"),
    "wrong gzip sum": (Reply(GAF[:-8] + bytes(8)), "damaged"),
    "error page": (Reply(PAGE), "a web page"),
    "another file": (Reply(gzip.compress(b"hello")), "'hello'"),
    "empty": (Reply(), "empty"),
    "server error": (Reply(PAGE, 503), "503"),
    "part of a file": (Reply(GAF, 206), "206"),
    "huge": (Reply(headers={"Content-Length": 3 << 30}), "limit of 2,048 MiB"),
    "malformed redirect": (Reply(status=302, headers={"Location": "http://["}), "leads nowhere"),
}


def files():
    return [path for path in Path().rglob("*") if path.is_file()]


@pytest.mark.parametrize(("reply", "problem"), FAULTS.values(), ids=FAULTS)
def test_a_failed_download_leaves_no_file(service, reply, problem):
    service.files[YEAST_PATH] = reply
    with pytest.raises(DownloadError, match=problem):
        fetch("annotations", "yeast")
    assert files() == []


@pytest.mark.parametrize(("reply", "problem"), FAULTS.values(), ids=FAULTS)
def test_a_failed_download_spares_the_cached_file(service, caplog, reply, problem):
    fetch("annotations", "yeast")
    service.faults[YEAST_PATH] = [reply] * 8
    with pytest.raises(DownloadError, match=problem):
        fetch("annotations", "yeast", refresh=True)
    [fetched] = fetch("annotations", "yeast", out="again")
    assert fetched.from_cache and fetched.path.read_bytes() == GAF
    assert "Using the copy cached on" in caplog.text


def test_passing_faults_are_retried(service, pauses):
    service.faults[YEAST_PATH] = [Reply(status=502), Reply(GAF, withheld=9), Reply(framing="drop")]
    assert fetch("annotations", "yeast")[0].path.read_bytes() == GAF
    assert pauses == [1, 2, 4]


@pytest.mark.parametrize(("status", "attempts"), [(500, 4), (429, 4), (404, 1), (403, 1), (304, 1)])
def test_attempts_are_bounded(service, status, attempts):
    service.files[ONTOLOGY_PATH] = Reply(status=status)
    with pytest.raises(DownloadError, match=str(status)):
        fetch("go")
    assert service.statuses == [status] * attempts


def test_retry_after_is_honoured(service, pauses):
    wishes = ["17", formatdate(time.time() + 40, usegmt=True), "soon"]
    service.faults[ONTOLOGY_PATH] = [Reply(status=429, headers={"Retry-After": w}) for w in wishes]
    fetch("go")
    assert pauses == [17, pytest.approx(38, abs=5), 4]


def test_a_long_retry_after_ends_the_attempts(service, pauses):
    service.files[ONTOLOGY_PATH] = Reply(status=503, headers={"Retry-After": "3600"})
    with pytest.raises(DownloadError, match="pause of 3,600 s"):
        fetch("go")
    assert (pauses, service.statuses) == ([], [503])


@pytest.mark.parametrize("reply", [Reply(framing="silence"), Reply(GAF, withheld=9, stalls=True)])
def test_silence_times_out(service, reply):
    service.files[YEAST_PATH] = reply
    with pytest.raises(DownloadError, match=r"silent for 0\.05 s.*--timeout"):
        fetch("annotations", "yeast", timeout=0.05)
    assert files() == []


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf")])
def test_an_impossible_timeout_is_refused(timeout):
    with pytest.raises(UsageError, match="timeout above 0"):
        fetch("go", timeout=timeout)


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("endless.txt", Reply(bytes(3 << 20), framing="close")),
        ("bomb.gz", Reply(gzip.compress(bytes(3 << 20)))),
        ("encoded.txt", Reply(gzip.compress(bytes(3 << 20)), headers={"Content-Encoding": "gzip"})),
    ],
)
def test_the_size_limit_holds_whatever_the_stated_length(service, name, reply):
    service.files["/large"] = reply
    resource = Resource(f"{service.url}/large", name, max_bytes=1 << 20)
    with Client(5) as client, pytest.raises(DownloadError, match="limit of 1 MiB"):
        client.download(resource, Path("draft"), None)
    assert Path("draft").stat().st_size < 2 << 20


def test_an_encoding_is_undone_but_a_gzipped_file_stays_so(service):
    encoded = {"Content-Encoding": "gzip"}
    service.files[ONTOLOGY_PATH] = Reply(gzip.compress(ontology()), headers=encoded)
    service.files[YEAST_PATH] = Reply(GAF, headers=encoded)
    assert fetch("go")[0].path.read_bytes() == ontology()
    assert fetch("annotations", "yeast")[0].path.read_bytes() == GAF


def test_redirects_are_followed_but_not_for_ever(service):
    service.files["/moved"] = Reply(ontology())
    service.files[ONTOLOGY_PATH] = Reply(status=302, headers={"Location": "/moved"})
    assert fetch("go")[0].release == "2026-06-15"
    service.files["/moved"] = service.files[ONTOLOGY_PATH]
    with pytest.raises(DownloadError, match="leads nowhere"):
        fetch("go", refresh=True)


def test_an_interrupt_leaves_no_file(service, monkeypatch):
    def interrupt(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr("modstore.fetch.client.sleep", interrupt)
    service.files[YEAST_PATH] = Reply(GAF[:-9])
    with pytest.raises(KeyboardInterrupt):
        fetch("annotations", "yeast")
    assert files() == []


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, is_terminal):
    class Screen(io.StringIO):
        def isatty(self):
            return is_terminal

    monkeypatch.setattr(sys, "stderr", screen := Screen())
    fetch("go")
    assert ("%|" in screen.getvalue()) == is_terminal


def test_missing_certificates_are_named(service, monkeypatch):
    monkeypatch.setenv("MODSTORE_GO_URL", service.url.replace("http:", "https:"))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "absent.pem")
    with pytest.raises(DownloadError, match=r"absent\.pem.*REQUESTS_CA_BUNDLE"):
        fetch("go")
