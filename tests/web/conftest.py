import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from modstore import Store
from tests.inbox import start


@contextmanager
def _serving(store, *options):
    with start(
        "serve", "--store", store.path, "--port", 0, *options, stderr=subprocess.PIPE
    ) as server:
        try:
            yield re.search(r"http://\S+(?=/ )", server.stderr.readline())[0]
        finally:
            server.terminate()
        assert (server.stderr.read(), server.wait()) == ("", 0)


@pytest.fixture(scope="session")
def serving():
    """Run `modstore serve` on a store, and give its address."""
    return _serving


@pytest.fixture(scope="module")
def served(demo, tmp_path_factory):
    return Store(shutil.copy(demo.path, tmp_path_factory.mktemp("served")))


@pytest.fixture(scope="module")
def site(served):
    with _serving(served) as address:
        yield address
