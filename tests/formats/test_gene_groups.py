import pytest

from modstore.formats.files import InputFile
from modstore.formats.tables.gene_groups import read_gene_groups
from modstore.formats.tables.reference_rows import Remarks
from tests.helpers import write


@pytest.mark.parametrize(
    ("header", "last", "labels"),
    [
        ("gene,module", 2, ["1", "2"]),
        ("gene,moduleLabels", 2, ["1", "2"]),
        ('"","x"', 2, ["1", "2"]),
        ("gene,net.colors", 2, ["1", "2"]),
        ("gene,cluster", 2, ["0", "1", "2"]),
        ("gene,module", -1, ["0", "1"]),
    ],
)
def test_zero_is_no_module_only_for_wgcna(header, last, labels):
    path = write("labels.csv", header, "A1,0", "B1,0", "C1,1", "D1,1", f"E1,{last}")
    assert list(read_gene_groups(InputFile(path), Remarks()).groups) == labels
