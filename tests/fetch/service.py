"""A server on loopback that answers as GO, Zenodo, OmniPath and GEO do, and can misbehave."""

import gzip
import hashlib
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODIFIED = "Mon, 06 Jul 2026 10:00:00 GMT"
PAGE = b"<!DOCTYPE html>\n<html><body>Down for maintenance</body></html>\n"
ONTOLOGY_PATH = "/go/ontology/go-basic.obo"
YEAST_PATH = "/go/annotations/gaf/YEAST-mod.gaf.gz"
GAF = gzip.compress(
    b"!gaf-version: 2.2\n!date-generated: 2026-06-19T18:36\n!date-generated: 20260509\n"
    b"SGD\tS000001880\tHSP12\tinvolved_in\tGO:0008150\tPMID:1\tIDA\t\tP\t\tYFL014W\tgene"
    b"\ttaxon:559292\t20200101\tSGD\t\t\n"
)


def ontology(release="2026-06-15"):
    return (
        f"format-version: 1.2\ndata-version: releases/{release}\n\n"
        "[Term]\nid: GO:0008150\nname: biological_process\nnamespace: biological_process\n"
    ).encode()


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    # "length", "chunked" or "close" say where the body ends; "drop" and "silence" send nothing.
    framing: str = "length"
    # Bytes of the body that are promised and not sent.
    withheld: int = 0
    stalls: bool = False


def static(body):
    """A file on disk, which has validators. What a query makes has none."""
    etag = f'"{hashlib.sha256(body).hexdigest()[:12]}"'
    return Reply(body, headers={"ETag": etag, "Last-Modified": MODIFIED})


class Service(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {ONTOLOGY_PATH: static(ontology()), YEAST_PATH: static(GAF)}
        self.faults = defaultdict(list)  # Each is served once, before the file.
        self.log = []
        self.stopped = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    @property
    def statuses(self):
        return [status for _, status in self.log]

    def answer(self, path, headers):
        if headers.get("User-Agent", "Python-urllib").startswith("Python-urllib"):
            return Reply(PAGE, 403)
        if self.faults[path]:
            return self.faults[path].pop(0)
        reply = self.files.get(path, Reply(PAGE, 404))
        for condition, name in ("If-None-Match", "ETag"), ("If-Modified-Since", "Last-Modified"):
            if condition in headers:
                return Reply(status=304) if headers[condition] == reply.headers.get(name) else reply
        return reply


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        reply = self.server.answer(self.path, self.headers)
        self.server.log.append((self.path, reply.status))
        self.close_connection = True
        if reply.framing not in ("drop", "silence"):
            with suppress(ConnectionError):
                self.send(reply)
        if reply.stalls or reply.framing == "silence":
            self.server.stopped.wait(5)

    def send(self, reply):
        body, headers = reply.body, {"Connection": "close", **reply.headers}
        if reply.framing == "length":
            headers.setdefault("Content-Length", len(body))
        elif reply.framing == "chunked":
            headers["Transfer-Encoding"] = "chunked"
            body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) - reply.withheld])

    def log_message(self, *arguments):
        pass
