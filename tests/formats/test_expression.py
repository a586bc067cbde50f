"""Every layout and format of one experiment gives the same result."""

import datetime
import gzip
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modstore import InputError, ModstoreError
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.formats.files import InputFile
from modstore.ingest.readers import expression_input
from modstore.ingest.sources import as_file
from tests.helpers import column, write

POINTS = [
    (name, time, number) for name in ("cold", "heat") for time in (0, 0.5, 12) for number in (1, 2)
]
NAMES = [f"{name}_{time}h_rep{number}" for name, time, number in POINTS]
DESIGN = pd.DataFrame(POINTS, columns=["condition", "time_h", "replicate"])


def experiment(seed=0, genes=("NA", "007", "ADE5,7", "HR", "naïve", "G 6")):
    values = np.random.default_rng(seed).normal(0, 3, (len(genes), len(NAMES))).round(2)
    values[1, 3] = np.nan
    return pd.DataFrame(values, pd.Index(genes, name="gene"), NAMES)


def understood(source, **options):
    """Each gene's sorted values at each condition and time."""
    file = InputFile(Path("data"), source) if isinstance(source, bytes) else as_file(source)
    read = read_expression(file, DesignOptions(**options))
    result = {}
    for sample in read.design.samples:
        for gene, value in zip(
            read.genes, read.values[:, read.samples.index(sample.name)], strict=True
        ):
            if not np.isnan(value):
                result.setdefault((gene, sample.condition, sample.time), []).append(value)
    return {key: sorted(values) for key, values in result.items()}


def expected(table):
    result = {}
    for (name, time, _), heading in zip(POINTS, NAMES, strict=True):
        for gene, value in table[heading].dropna().items():
            result.setdefault((gene, name, time), []).append(value)
    return {key: sorted(values) for key, values in result.items()}


def tsv(table, **options):
    return table.to_csv(sep="\t", **options)


def long(table):
    melted = table.reset_index().melt("gene", var_name="sample")
    return melted.join(DESIGN.set_axis(NAMES), on="sample")


def by_sample(table):
    return pd.concat([DESIGN, table.T.reset_index(drop=True)], axis=1)


def gct(table, version):
    if version == "1.2":
        rows = table.rename_axis("Name").assign(Description="na")[["Description", *NAMES]]
        return f"#1.2\t\t\n{len(table)}\t{len(NAMES)}\n{tsv(rows)}"
    fields = [
        ["id", "title", *(f"s{n}" for n in range(len(NAMES)))],
        *([key, "na", *DESIGN[key]] for key in DESIGN),
    ]
    head = "".join("\t".join(map(str, row)) + "\n" for row in fields)
    rows = table.assign(title="a gene")[["title", *NAMES]]
    return f"#1.3\n{len(table)}\t{len(NAMES)}\t1\t3\n{head}{tsv(rows, header=False, na_rep='-666')}"


def series_matrix(table, with_characteristics):
    def line(label, cells):
        return "\t".join([label, *(f'"{cell}"' for cell in cells)]) + "\n"

    ids = [f"GSM{number}" for number in range(len(NAMES))]
    text = line("!Series_title", ['A "quoted" title']) + "\n"
    text += line("!Sample_title", ids if with_characteristics else NAMES)
    if with_characteristics:
        text += line("!Sample_characteristics_ch1", (f"treatment: {name}" for name, _, _ in POINTS))
        text += line(
            "!Sample_characteristics_ch1", (f"time point: {time} hours" for _, time, _ in POINTS)
        )
    rows = table.set_axis([f'"{gene}"' for gene in table.index])
    body = tsv(rows, header=False, na_rep="null", quoting=3)
    return (
        text
        + "!series_matrix_table_begin\n"
        + line('"ID_REF"', ids)
        + body
        + "!series_matrix_table_end\n"
    )


def two_rows(table):
    upper = ["", "cold", *[""] * 5, "heat", *[""] * 5]
    lower = ["gene", *(f"{time}h" for _, time, _ in POINTS)]
    return "\t".join(upper) + "\n" + "\t".join(lower) + "\n" + tsv(table, header=False)


def feature_counts(table):
    paths = table.rename(columns=lambda name: f"/runs/7/{name}.sorted.bam").rename_axis("Geneid")
    notes = pd.DataFrame(
        {"Chr": "1;1", "Start": 5, "End": 90, "Strand": "+", "Length": 85}, paths.index
    )
    return '# Program:featureCounts v2; Command:"featureCounts" "-p"\n' + tsv(
        pd.concat([notes, paths], axis=1)
    )


TEXTS = {
    "tabs": tsv,
    "commas": lambda t: t.to_csv(),
    "semicolons and decimal commas": lambda t: t.to_csv(sep=";", decimal=","),
    "a declared separator": lambda t: "sep=;\n" + t.to_csv(sep=";"),
    "R": lambda t: tsv(t, index_label=False, quoting=2, na_rep="NA"),
    "row numbers": lambda t: tsv(t.reset_index()),
    "genes last": lambda t: tsv(t.assign(symbol=t.index), index=False),
    "a title and a footnote": lambda t: (
        "My experiment\nDate\t2027\n\n" + tsv(t) + "\nMeasured in the lab\n"
    ),
    "a commented header": lambda t: "# made by a script\n#" + tsv(t),
    "empty rows and columns": lambda t: "".join(
        f"\t{line}\t\t\n\t\t\n" for line in tsv(t).splitlines()
    ),
    "stray spaces": lambda t: tsv(t).replace("\t", " \t\xa0"),
    "annotation columns": lambda t: tsv(t.assign(description="a, gene", length=1234)),
    "a total": lambda t: tsv(pd.concat([t, t.sum().to_frame("Total").T])),
    "other spellings": lambda t: tsv(t, na_rep="#DIV/0!").replace("\t-", "\t−"),
    "two header rows": two_rows,
    "featureCounts": feature_counts,
    "long": lambda t: tsv(long(t).drop(columns="sample"), index=False),
    "long with no replicate column": lambda t: (
        long(t).drop(columns=["sample", "replicate"]).to_csv()
    ),
    "long with sample names": lambda t: tsv(
        long(t)[["sample", "gene", "value"]].dropna(), index=False
    ),
    "samples as rows": lambda t: tsv(by_sample(t), index=False),
    "named samples as rows": lambda t: tsv(t.T),
    "GCT 1.2": lambda t: gct(t, "1.2"),
    "GCT 1.3": lambda t: gct(t, "1.3"),
    "GEO by titles": lambda t: series_matrix(t, False),
    "GEO by characteristics": lambda t: series_matrix(t, True),
}


@pytest.mark.parametrize("form", TEXTS)
@settings(max_examples=8)
@given(
    seed=st.integers(0, 999),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    is_zipped=st.booleans(),
)
def test_text_round_trips(form, seed, encoding, newline, is_zipped):
    table = experiment(seed)
    text = TEXTS[form](table).replace("\n", newline)
    data = text.encode("utf-8" if "−" in text else encoding)
    assert understood(gzip.compress(data) if is_zipped else data) == expected(table)


@pytest.mark.parametrize("layout", [pd.DataFrame.reset_index, long, by_sample])
def test_workbooks_parquet_and_data_frames(layout):
    table = experiment()
    with pd.ExcelWriter("data.xlsx") as book:
        pd.DataFrame({"About": ["this study"]}).to_excel(book, sheet_name="Notes", index=False)
        layout(table).to_excel(book, sheet_name="Values", index=False, startrow=2, startcol=1)
    layout(table).to_parquet("data.parquet")
    table.to_parquet("indexed.parquet")
    for source in ("data.xlsx", "data.parquet", "indexed.parquet", layout(table), table):
        assert understood(source) == expected(table)


def test_two_tables_in_a_workbook_need_a_choice_and_dates_are_never_combined(store):
    table = experiment(genes=[datetime.datetime(2020, 3, 1), datetime.datetime(2020, 3, 1), "A"])
    with pd.ExcelWriter("data.xlsx") as book:
        for name in ("raw", "normalised"):
            table.to_excel(book, sheet_name=name)
    with pytest.raises(InputError, match=r"'raw', 'normalised'\. Choose one with --worksheet"):
        store.add("expression", "data.xlsx")
    store.add("expression", "data.xlsx", worksheet="raw")
    assert column(store, "SELECT DISTINCT gene FROM expression ORDER BY 1") == [
        "2020-03-01",
        "2020-03-01 (2)",
        "A",
    ]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "12"], [1234.5, 12]),
        (["1 234,5", "0,125"], [1234.5, 0.125]),
        (["1,234,567", "8,900"], [1234567, 8900]),
        (["8.125", "9.250"], [8.125, 9.25]),
        (["1,234", "567"], None),
        (["1.234", "567"], None),
    ],
)
def test_thousands_marks_are_read_or_asked_about(store, cells, values):
    path = write("data.tsv", ["gene", "0h", "1h"], ["A", *cells])
    if values is None:
        with pytest.raises(InputError, match=r"line 2: .* could have a decimal mark.*--decimal"):
            understood(path)
        read = read_expression(as_file(path, decimal=",."[cells[0][1] == ","]), DesignOptions())
        assert read.values.tolist() == [[1234, 567]]
    else:
        assert list(understood(path).values()) == [[value] for value in values]


@pytest.mark.parametrize("form", TEXTS)
@settings(max_examples=25)
@given(st.randoms(use_true_random=False))
def test_mangled_text_gives_a_message_or_a_result(form, random):
    data = bytearray(TEXTS[form](experiment()).encode())
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data) // random.choice([1, 6]) + 1)
        data[start : start + random.choice([0, 1, 9, 200, 9999])] = random.choice(
            [b"", b"\t", b"\n", b'"', b",", b";", b"#", b"-", b"1e999", b"\xff", b"\n\n\t"]
        )
    assert outcome(bytes(data)) in ("read", "refused")


@pytest.mark.parametrize("extension", ["xlsx", "parquet"])
def test_mangled_binary_files_give_a_message_or_a_result(extension):
    getattr(experiment(), "to_excel" if extension == "xlsx" else "to_parquet")(f"data.{extension}")
    whole, random = Path(f"data.{extension}").read_bytes(), np.random.default_rng(0)
    assert outcome(whole[: len(whole) // 2]) == "refused"
    for start in random.integers(len(whole), size=150):
        assert outcome(whole[:start] + random.bytes(3) + whole[start + 3 :]) in ("read", "refused")


def outcome(data):
    Path("mangled").write_bytes(data)
    try:
        expression_input("mangled").read()
    except ModstoreError:
        return "refused"
    return "read"


@pytest.mark.parametrize("form", ["GCT 1.2", "GCT 1.3", "GEO by titles"])
def test_formats_that_state_their_end_are_refused_without_it(form):
    text = TEXTS[form](experiment())
    with pytest.raises(InputError, match="truncated"):
        understood(text[: text.rindex("\n", 0, -1) + 1].encode())


@pytest.mark.parametrize("form", TEXTS)
@pytest.mark.parametrize("last_gene", ["last", "Total", "#comment", '"quoted"'])
def test_a_large_file_reads_as_a_small_one_would(form, last_gene, monkeypatch):
    table = experiment(genes=[*(f"G{row}" for row in range(300)), last_gene])
    data = TEXTS[form](table).encode()

    def result():
        try:
            return understood(data)
        except InputError as error:
            return str(error)

    small = result()
    monkeypatch.setattr("modstore.formats.expression.reader.LARGE_BYTES", 0)
    monkeypatch.setattr("modstore.formats.expression.bulk._OPENING_BYTES", 4000)
    assert result() == small


def test_a_late_bad_cell_in_a_large_file_is_named(monkeypatch):
    monkeypatch.setattr("modstore.formats.expression.reader.LARGE_BYTES", 0)
    monkeypatch.setattr("modstore.formats.expression.bulk._OPENING_BYTES", 4000)
    text = tsv(experiment(genes=[f"G{row}" for row in range(300)])) + "late" + "\toops" * len(NAMES)
    with pytest.raises(InputError, match="line 302: 'oops' in column 2"):
        understood(text.encode())


@pytest.mark.parametrize("spelling", ["cold\xa0shock", "cold  shock", '"cold\nshock"'])
def test_unseen_spaces_make_no_condition_or_sample_of_their_own(spelling):
    wanted = {("A", "cold shock", 0): [1], ("A", "cold shock", 12): [2]}
    rows = ["sample,condition,time", f"S\xa01,{spelling},0", "S 2,cold shock,12"]
    sheet = InputFile(write("sheet.csv", *rows))
    assert understood(b"gene,S 1,S 2\nA,1,2\n", sheet=sheet) == wanted
    assert understood(b'gene,"cold\nshock 0h","cold shock\n12h"\nA,1,2\n') == wanted
    rows = [f"A,{spelling},0,1", "A,cold shock,12,2", "B,cold shock,0,3", "B,cold shock,12,4"]
    file = InputFile(write("long.csv", "gene,condition,time,value", *rows))
    assert read_expression(file, DesignOptions()).values.tolist() == [[1, 2], [3, 4]]


def test_times_in_scientific_notation():
    sheet = InputFile(write("sheet.csv", "sample;time", "a;5,0E-01", "b;1.2e+01"))
    assert understood(b"gene,a,b\nA,1,2\n", sheet=sheet) == {
        ("A", "", 0.5): [1],
        ("A", "", 12): [2],
    }


def test_a_long_table_whose_values_are_not_numbers_names_the_cell():
    with pytest.raises(InputError, match=r"line 2: '\(1.5\)' in column 3 is not a number"):
        understood(b"gene,time,value\nA,0,(1.5)\nA,1,(2)\nB,0,(3)\nB,1,4\n")
