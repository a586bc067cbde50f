import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from modstore import Store
from modstore.cli.main import main
from modstore.report.pdf import MissingPangoError, render_pdf
from tests.odd_names import odd_store

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MODSTORE_STORE", raising=False)


@pytest.fixture
def store(tmp_path):
    """The store that commands use by default, not yet created."""
    return Store(tmp_path / "modstore.duckdb")


@pytest.fixture
def command(capsys):
    """Run a command line; return its exit status, stdout and stderr."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's store, for tests that only read."""
    folder = tmp_path_factory.mktemp("demo")
    catalog = Store(folder / "demo.duckdb")
    catalog.demo(folder, formats="html")
    return catalog


@pytest.fixture
def demo_copy(demo, store):
    shutil.copy(demo.path, store.path)
    return store


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("MODSTORE_TEST_DATA")
    if not folder:
        pytest.skip("MODSTORE_TEST_DATA does not name the folder of public data sets")
    return Path(__file__).parent.parent / folder


@pytest.fixture(scope="session")
def pango():
    try:
        render_pdf("")
    except MissingPangoError:
        pytest.skip("Pango is not installed")


@pytest.fixture(scope="session")
def odd(tmp_path_factory):
    """A store in which every name tries to be markup or SQL."""
    return odd_store(tmp_path_factory.mktemp("odd"))


@pytest.fixture(scope="module")
def browser():
    if not (path := os.environ.get("MODSTORE_TEST_BROWSER") or shutil.which("chromium")):
        pytest.skip("There is no chromium on the PATH, and MODSTORE_TEST_BROWSER names none")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(browser):
    """A page that fails the test on an error in its console, a dialog or an outside request."""
    problems = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on(
            "console", lambda message: message.type == "error" and problems.append(message.text)
        )
        for event in ("pageerror", "dialog"):
            page.on(event, problems.append)
        own = ("file:", "data:", "blob:", "http://127.0.0.1:")
        page.on("request", lambda asked: asked.url.startswith(own) or problems.append(asked.url))
        yield page
    assert problems == []
