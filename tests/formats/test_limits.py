import gzip
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from modstore import InputError
from tests.helpers import write

# RLIMIT_DATA counts what is allocated, where RLIMIT_AS would count what libraries merely reserve.
CAPPED = """
import resource, sys
from modstore.cli.main import main
resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000, 1_500_000_000))
sys.exit(main(sys.argv[1:]))
"""


def refusal(path):
    result = subprocess.run(
        [sys.executable, "-c", CAPPED, "add", "expression", path], capture_output=True, text=True
    )
    assert result.returncode == 1
    assert not Path("modstore.duckdb").exists()
    return result.stderr


def test_a_compression_bomb_is_refused_under_a_memory_cap():
    Path("bomb.tsv.gz").write_bytes(gzip.compress(b"0\t" * (8 << 20)) * 1000)
    assert "larger than the limit of 1 GiB" in refusal("bomb.tsv.gz")


def test_a_huge_file_is_refused_unread():
    with Path("huge.tsv").open("wb") as file:
        file.truncate(50 << 30)
    assert "larger than the limit of 1 GiB" in refusal("huge.tsv")


def test_too_many_rows_are_refused_before_they_are_split():
    Path("rows.tsv.gz").write_bytes(gzip.compress(b"a\n" * (1 << 20)) * 100)
    assert "limit of 50,000,000 rows" in refusal("rows.tsv.gz")


def test_a_workbook_with_a_cell_in_its_far_corner_is_refused():
    with pd.ExcelWriter("corner.xlsx", engine="openpyxl") as book:
        pd.DataFrame({"gene": ["A"]}).to_excel(book)
        book.sheets["Sheet1"]["XFD1000000"] = 1
    assert zipfile.is_zipfile("corner.xlsx")
    assert "limit of 200,000,000 cells" in refusal("corner.xlsx")


def test_too_many_samples_are_refused(store):
    hours = range(20_001)
    with pytest.raises(InputError, match="limit of 20,000 samples"):
        store.add(
            "expression",
            write("wide.tsv", ["gene", *(f"{hour}h" for hour in hours)], ["A", *hours]),
        )
