import pytest

from modstore.errors import InputError
from modstore.formats.files import InputFile
from modstore.formats.sequences.motifs import read_motifs
from tests.helpers import write

MATRIX = ["1 2 3 4"] * 6
TRANSFAC = ["VV  release", "XX", "//", "AC  M1", "ID  V$MYOD_01", "P0  T  G  C  A"]
TRANSFAC += ["01  4  3  2  1  N", "02  0  0  0  9  A", "XX", "//"]


def motifs(*lines):
    return read_motifs(InputFile(write("motifs.txt", *lines)))


@pytest.mark.parametrize(
    ("title", "regulators"),
    [
        ("P63_HUMAN.H11MO.0.A", ["TP63"]),
        ("P63_MOUSE.H11MO.0.A", ["Trp63"]),
        ("ZN143.H12CORE.0.P.B", ["ZNF143"]),
        ("NKX25_HUMAN.H11MO.0.B", ["NKX2-5"]),
        ("GATA1_HUMAN.H11MO.0.A", ["GATA1"]),
        ("ACATGY\tp63(p53)/Keratinocyte-p63-ChIP-Seq(GSE17611)/Homer\t6.5", ["TP63"]),
        ("GGAAGT\tPU.1:IRF8(ETS:IRF)/pDC-Irf8-ChIP-Seq(GSE66899)/Homer", ["SPI1", "IRF8"]),
        ("TGASTC\t1-TGASTC,BestGuess:Atf3(bZIP)/GBM/Homer(0.9)\t6.5", ["1-TGASTC"]),
        ("MA0004.1_Arnt", ["Arnt"]),
    ],
)
def test_a_title_gives_gene_symbols(title, regulators):
    (motif,) = motifs("# A collection", f">{title}", *MATRIX, "# The end")
    assert motif.regulators == regulators


def test_transfac_is_read_in_the_order_of_its_bases():
    (motif,) = motifs(*TRANSFAC)
    assert (motif.regulators, motif.counts.tolist()) == (["MYOD"], [[1, 2, 3, 4], [9, 0, 0, 0]])
    with pytest.raises(InputError, match="truncated"):
        motifs(*TRANSFAC[:-3])


@pytest.mark.parametrize(
    ("name", "regulators"),
    [
        ("hocomoco11_five.pfm", ["AR", "NR3C1", "TP63", "NR5A1", "RELA"]),
        ("homer.motifs", ["AP1", "TFAP2C", "TFAP2A"]),
        ("MA0056.1.transfac", ["MZF1"]),
        ("commented.pfm", ["ABF2", "ACE2", "ADR1"]),
    ],
)
def test_real_collections(data, name, regulators):
    found = read_motifs(InputFile(data / "formats" / name))
    assert [motif.regulators for motif in found[:5]][: len(regulators)] == [[r] for r in regulators]
