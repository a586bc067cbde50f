"""Which columns of a wide table are samples."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from modstore import InputError
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.formats.files import InputFile

HOURS = (1, 2, 8)
N_GENES = 150
KINDS = {
    "level": lambda random: random.normal(8, 2, N_GENES),
    "change": lambda random: random.normal(0, 1, N_GENES),
    "small": lambda random: random.random(N_GENES),
    "few": lambda random: random.integers(2, 4, N_GENES),
    "large": lambda random: random.lognormal(8, 1, N_GENES).round(),
    "text": lambda random: random.choice(["By MS/MS", "By matching"], N_GENES),
}


def table_of(kinds):
    """A column for each hour where a heading has `{}`, and otherwise one."""
    random = np.random.default_rng(0)
    columns = {
        heading.format(hour): KINDS[kind](random)
        for hour in HOURS
        for heading, kind in kinds.items()
    }
    return pd.DataFrame(columns, pd.Index([f"G{row}" for row in range(N_GENES)], name="gene"))


def read(table, sheet=None, **options):
    file = InputFile(Path("data"), table.to_csv(sep="\t", **options).encode())
    return read_expression(file, DesignOptions(sheet and InputFile(Path("sheet"), sheet.encode())))


MAXQUANT = {
    "LFQ intensity {}h": "large",
    **dict.fromkeys(["Intensity {}h", "iBAQ {}h", "Intensity", "Mol. weight [kDa]"], "large"),
    **dict.fromkeys(["Peptides {}h", "Razor + unique peptides {}h", "MS/MS count {}h"], "few"),
    **dict.fromkeys(["Sequence coverage {}h [%]", "Score", "Number of proteins", "id"], "level"),
    "Identification type {}h": "text",
}


# The first heading is that of the samples.
@pytest.mark.parametrize(
    ("kinds", "scale"),
    [
        ({"logFC_{}h": "change", "PValue_{}h": "small", "FDR_{}h": "small"}, "log ratio"),
        ({"{}h_log2FC": "change", "{}h_padj": "small", "{}h_baseMean": "large"}, "log ratio"),
        ({"log2FoldChange.{}h": "change", "lfcSE.{}h": "small", "stat.{}h": "change"}, "log ratio"),
        ({"{}h.logFC": "change", "{}h.t": "change", "{}h.B": "change"}, "log ratio"),
        ({"{}h logFC": "change", "{}h logCPM": "level", "{}h adj.P.Val": "small"}, "log ratio"),
        ({"log2(FC) {}h_vs_0h": "change", "q-value {}h_vs_0h": "small"}, "log ratio"),
        ({"FC {}h": "level", "p {}h": "small"}, "ratio"),
        ({"{}h": "level", "logFC_{}h": "change", "AveExpr": "level", "t": "change"}, None),
        ({"{}h_rep1": "level", "{}h_mean": "level", "{}h_SD": "small"}, None),
        ({"{}h mean": "level", "{}h SD": "small", "{}h SEM": "small", "{}h n": "few"}, None),
        ({"Avg{}h": "level", "StDev{}h": "small", "CV{}h": "level"}, None),
        ({"{}h": "level", "{}h (s.e.)": "small"}, None),
        ({"TPM_{}h": "large", "TPM_{}h_sd": "small"}, "linear"),
        ({"counts.{}h": "large", "abundance.{}h": "level", "length.{}h": "large"}, "counts"),
        ({"{}h_count": "large", "{}h_FPKM": "level"}, "counts"),
        ({"{}h.AVG_Signal": "large", "{}h.Detection Pval": "small"}, None),
        (
            {"D:\\raw\\{}h.raw": "large", "N.Sequences": "few", "N.Proteotypic.Sequences": "few"},
            None,
        ),
        ({"[1] {}h.raw.PG.Quantity": "large"}, "intensity"),
        ({"{}h": "change", "SPOT": "few"}, None),
        (MAXQUANT, "intensity"),
    ],
    ids=lambda value: "|".join(value)[:40] if isinstance(value, dict) else "",
)
@pytest.mark.parametrize("order", [1, -1])
def test_only_the_samples_are_read(kinds, scale, order):
    table = table_of(kinds)
    found = read(table.iloc[:, ::order])
    wanted = table[[next(iter(kinds)).format(hour) for hour in HOURS[::order]]]
    assert found.values == pytest.approx(wanted.to_numpy())
    assert sorted((s.condition, s.time) for s in found.design.samples) == [("", h) for h in HOURS]
    assert found.scale == scale


@pytest.mark.parametrize(
    "pair", ["SD LD", "N P", "RAW BMDM", "FC HC", "STAT1 WT", "log stat", "SE CV", "peptide mock"]
)
def test_conditions_may_be_named_like_statistics(pair):
    found = read(table_of({f"{name}_{{}}h": "level" for name in pair.split()}))
    assert {sample.condition for sample in found.design.samples} == set(pair.split())


def test_replicate_b_is_no_statistic_beside_a_mean():
    found = read(table_of(dict.fromkeys(["{}h_A", "{}h_B", "{}h_mean"], "level")))
    assert len(found.samples) == 6


@pytest.mark.parametrize("kinds", [("level", "small"), ("change", "small"), ("large", "few")])
def test_an_unknown_statistic_is_asked_about(kinds):
    with pytest.raises(InputError, match=r"another kind of value.*--samples"):
        read(table_of(dict(zip(["Wert_{}h", "Streuung_{}h"], kinds, strict=True))))


@pytest.mark.parametrize(
    ("name", "heading"), [("{}h", "LFQ intensity {}h"), ("iBAQ {}h", "iBAQ {}h")]
)
def test_a_sheet_names_samples_with_or_without_their_quantity(name, heading):
    table = table_of(MAXQUANT)
    found = read(table, "sample,time\n" + "".join(f"{name.format(h)},{h}\n" for h in HOURS))
    assert found.values == pytest.approx(table[list(map(heading.format, HOURS))].to_numpy())
    assert found.scale == "intensity"


@pytest.mark.parametrize("large_bytes", [0, 1 << 20])
def test_decoys_and_contaminants_are_left_out(large_bytes, monkeypatch):
    monkeypatch.setattr("modstore.formats.expression.reader.LARGE_BYTES", large_bytes)
    table = table_of(MAXQUANT).rename(index={"G0": "REV__P1", "G1": "CON__P2"})
    table["Potential contaminant"] = np.where(table.index == "G2", "+", "")
    table["Only identified by site"] = np.where(table.index == "G3", "+", "")
    assert read(table).genes == list(table.index[4:])


@pytest.mark.parametrize("spots", [np.arange(N_GENES) * 3, [f"ID_{n}" for n in range(N_GENES)]])
def test_the_spots_of_stem_are_not_genes(spots):
    table = table_of({"{}h": "change"})
    found = read(table.reset_index().set_axis(pd.Index(spots, name="SPOT")))
    assert (found.genes, len(found.samples)) == (list(table.index), 3)


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        ("YAL001C 8.2 7.9 9.1", False),
        ("YAL001C 0 5 15", False),
        ("gene1 4 3 12", False),
        ("TP53 1.5 2.5 7", False),
        ("TP53 -0.5 NA 0.3", False),
        ("7157 12 0 33", False),
        ("ORF 0 5 15", True),
        ("Gene_ID 15 5 0", True),
        ("minutes 5 15 30", True),
        ("Yeast 0 5 15", True),
    ],
)
def test_a_table_needs_a_header(first, is_header):
    file = InputFile(Path("data"), f"{first}\nYAL002W 1 2 3\nYAL003W 4 5 6\n".encode())
    if is_header:
        assert read_expression(file, DesignOptions()).genes == ["YAL002W", "YAL003W"]
    else:
        with pytest.raises(InputError, match="there is no header"):
            read_expression(file, DesignOptions())
