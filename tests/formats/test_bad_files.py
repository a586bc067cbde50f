import gzip
import re
from pathlib import Path

import pytest

from tests.helpers import sgd_row, write

KINDS = ["expression", "names", "network", "ontology", "annotations"]


@pytest.fixture
def good(demo):
    folder = demo.path.parent / "inputs"
    files = {kind: next(folder.glob(f"*{kind}*")) for kind in KINDS[2:]}
    names = write("names.tab", *(sgd_row(number, f"Y{number}") for number in range(200)))
    return files | {"expression": folder / "synthetic_demo.tsv", "names": names}


@pytest.fixture
def refusal(demo_copy, command):
    def add(kind, content):
        before = demo_copy.path.read_bytes()
        if content is not None:
            Path("bad.file").write_bytes(content)
        status, out, err = command("add", kind, "bad.file")
        assert (status, out) == (1, ""), err
        assert demo_copy.path.read_bytes() == before
        place = "" if content is None else r", line \d+"
        assert re.fullmatch(rf"modstore: error: bad\.file{place}: .+\. [A-Z].+\.\n", err)
        return err

    return add


@pytest.mark.parametrize("kind", KINDS)
def test_missing_empty_and_binary_files(refusal, kind):
    assert "No such file" in refusal(kind, None)
    assert "empty" in refusal(kind, b"")
    assert "empty" in refusal(kind, gzip.compress(b"\n\n"))
    assert "not text" in refusal(kind, b"%PDF-1.4\n\x00\x01\x02\xff")


@pytest.mark.parametrize("kind", KINDS)
def test_truncated_files(refusal, good, kind):
    content = good[kind].read_bytes()
    zipped = gzip.compress(content)
    assert "truncated" in refusal(kind, zipped[: len(zipped) // 2])
    marker = b"\nid: " if kind == "ontology" else b"\n"
    assert "truncated" in refusal(
        kind, content[: content.index(marker, len(content) // 2) + len(marker) + 2]
    )


@pytest.mark.parametrize("kind", KINDS)
def test_the_wrong_kind_of_file(refusal, good, kind):
    for other in set(KINDS) - {kind}:
        assert refusal(kind, good[other].read_bytes())
    assert refusal(
        kind, b"<!DOCTYPE html>\n<html>\n<head><title>404 Not Found</title></head>\n</html>\n"
    )


def test_a_bad_cell_is_named_with_its_line(refusal):
    message = refusal("expression", b"gene\t0h\t1h\n\nA\t1\t2\nB\t1\toops\n")
    assert "line 4: 'oops' in column 3 is not a number" in message
