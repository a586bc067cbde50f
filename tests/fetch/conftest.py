import logging

import pytest

from modstore.fetch import client
from modstore.fetch.addresses import ADDRESSES
from tests.fetch.service import Service


@pytest.fixture(autouse=True)
def service(tmp_path, monkeypatch, caplog):
    """Every address leads to loopback, so no test can reach a real service."""
    server = Service()
    for variable in ADDRESSES:
        name = variable.removeprefix("MODSTORE_").removesuffix("_URL").lower()
        monkeypatch.setenv(variable, f"{server.url}/{name}/")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("MODSTORE_CACHE", str(tmp_path / "cache"))
    caplog.set_level(logging.INFO, "modstore")
    yield server
    server.stop()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between attempts, which are noted and not taken."""
    noted = []
    monkeypatch.setattr(client, "sleep", noted.append)
    return noted
