import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from modstore import Store
from modstore.cli.main import main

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
