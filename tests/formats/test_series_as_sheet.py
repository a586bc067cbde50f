import pytest

from modstore.errors import InputError
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.formats.files import InputFile
from tests.helpers import write

SERIES = [
    '!Series_title\t"Reads"',
    '!Sample_title\t"heat 0 min"\t"heat 10 min"\t"heat 30 min"',
    "!series_matrix_table_begin",
    '"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"',
    "!series_matrix_table_end",
]


def read(columns, series):
    rows = [["gene", *columns], *([gene, *range(1, len(columns) + 1)] for gene in ("A1", "B1"))]
    options = DesignOptions(sheet=InputFile(series))
    return read_expression(InputFile(write("counts.tsv", *rows)), options)


@pytest.mark.parametrize(
    "columns",
    [
        ["GSM3", "GSM1", "GSM2"],
        ["GSM3_c.bam", "GSM1_a.bam", "GSM2_b.bam"],
        ["heat 30 min", "heat 0 min", "heat 10 min"],
        ["heat.30.min", "heat.0.min", "heat.10.min"],
    ],
)
def test_counts_find_their_samples_by_accession_or_title(columns):
    found = read(columns, write("series.txt", *SERIES))
    times = {sample.name: sample.time for sample in found.design.samples}
    values = dict(zip(map(times.get, found.samples), found.values[0], strict=True))
    assert values == {30: 1, 0: 2, 10: 3}


def test_counts_of_another_series_are_refused():
    with pytest.raises(InputError, match="no sample of this series"):
        read(["GSM11", "GSM12"], write("series.txt", *SERIES))


def test_a_real_series_with_no_times_asks_for_them(data):
    columns = [f"GSM{number}" for number in range(2650749, 2650761)]
    with pytest.raises(InputError, match="time") as refusal:
        read(columns, data / "formats/GSE99709_series_matrix.txt.gz")
    assert "truncated" not in str(refusal.value)
