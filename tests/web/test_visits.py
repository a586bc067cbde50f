"""What depends on the browser, on a proxy, or on how the server ends."""

import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import psutil
import requests

from tests.inbox import start

TOKEN = "a+token/with+signs=="


@contextmanager
def proxy_to(site):
    """A proxy on loopback that passes every header on, Host among them."""

    class Forward(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with closing(HTTPConnection(urlsplit(site).netloc)) as server:
                server.request(self.command, self.path, body, dict(self.headers))
                answer = server.getresponse()
                self.send_response_only(answer.status)
                for header in answer.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(answer.read())

        do_GET = do_POST = forward  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), Forward) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()


def run_query(tab, query):
    tab.locator("textarea").fill(query)
    with tab.expect_navigation():
        tab.get_by_role("button", name="Run", exact=True).click()


def test_two_servers_keep_their_visitor_and_one_is_behind_a_proxy(served, serving, tab):
    with (
        serving(served, "--token", TOKEN) as hidden,
        serving(served, "--token", TOKEN[::-1]) as other,
        proxy_to(hidden) as site,
    ):
        assert tab.goto(f"{site}/sql?token={TOKEN}").url == f"{site}/sql"
        assert tab.goto(f"{other}/?token={requests.utils.quote(TOKEN[::-1])}").ok
        assert tab.goto(f"{site}/sql").ok
        run_query(tab, "SELECT 1 AS module_id")
        tab.locator("td a").click()
        tab.wait_for_url(f"{site}/modules/1")
        assert tab.locator("svg.snapshot").first.is_visible()


def test_back_returns_to_a_result_and_a_plan_keeps_its_lines(site, tab):
    tab.goto(f"{site}/sql")
    run_query(tab, "PIVOT (SELECT 'é;' AS a, 42 AS b) ON a USING sum(b); -- Done;")
    run_query(tab, "EXPLAIN SELECT * FROM runs")
    assert tab.locator("main pre").inner_text().count("\n") > 5
    tab.go_back()
    assert tab.locator("td").all_inner_texts() == ["42"]


def test_a_report_that_was_saved_works_from_disk_with_no_server(served, site, tab, tmp_path):
    saved = tmp_path / "saved report.html"
    saved.write_bytes(requests.get(f"{site}/report.html?name=synthetic_demo").content)
    tab.context.set_offline(True)
    tab.goto(saved.as_uri())
    tab.get_by_label("Find a gene").fill(served.show(1).genes.gene[0])
    assert " is in " in tab.locator("#found").inner_text()
    assert tab.locator("a[href^='/']").count() == 0


def test_sigterm_during_a_pdf_ends_the_server_and_its_work_quietly(served):
    with (
        start("serve", "--store", served.path, "--port", 0, stderr=subprocess.PIPE) as server,
        ThreadPoolExecutor(1) as pool,
    ):
        site = re.search(r"http://\S+(?=/ )", server.stderr.readline())[0]
        asked = pool.submit(requests.get, f"{site}/report.pdf?name=synthetic_demo")
        while not (workers := psutil.Process(server.pid).children()) and not asked.done():
            time.sleep(0.02)
        server.terminate()
        assert (server.stderr.read(), server.wait()) == ("", 0)
        assert asked.result().status_code == 503
        assert not any(worker.is_running() for worker in workers)
