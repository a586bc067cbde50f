from pathlib import Path

import pytest

from modstore.formats.files import InputFile
from modstore.formats.tables.gene_list import read_gene_list

NAMES = ["HSP12", "ADE5,7", "MF(ALPHA)1", "Su(H)", "IMP2'", "l(2)gl", "CTT1"]
IDS = ["7157", "2353", "3558", "1", "100", "25", "4609"]


def each(pattern, names):
    return "\n".join(pattern.format(name=name, n=n) for n, name in enumerate(names, 1))


def quoted(names, mark=", "):
    return mark.join(f'"{name}"' for name in names)


@pytest.mark.parametrize("names", [NAMES, IDS])
@pytest.mark.parametrize(
    "paste",
    [
        "\n".join,
        " ".join,
        ", ".join,
        ";".join,
        repr,
        quoted,
        lambda names: repr(tuple(names)),
        lambda names: f"({', '.join(names)})",
        lambda names: f"[{', '.join(names)}]",
        lambda names: f"up <- c({quoted(names[:4])},\n  {quoted(names[4:])})",
        lambda names: f"[1] {quoted(names[:4], ' ')}\n[5] {quoted(names[4:], ' ')}",
        lambda names: "Up\n{}\n\nDown-regulated genes\n{}".format(names[0], "\n".join(names[1:])),
        lambda names: "Heat shock: " + ", ".join(names),
        lambda names: "Cluster 2\n" + "\n".join(names),
        lambda names: each("- “{name}”", names),
        lambda names: each("{n}\t{name}", names),
        lambda names: "Up\n" + each("{name}\t-{n}.5", names),
        lambda names: "Gene list\n{}\n{}".format(", ".join(names[:3]), ", ".join(names[3:])),
        lambda names: each("{n}. {name}", names),
        lambda names: each("{name}\t{n}.5", names),
        lambda names: each("{name} 1{n}", names),
        lambda names: '"","x"\n' + each('"{n}","{name}"', names),
        lambda names: "   gene  score\n" + each("{n}  {name}  2{n}", names),
    ],
)
def test_a_list_is_the_same_however_it_is_pasted(names, paste):
    assert read_gene_list(InputFile(Path("list"), paste(names).encode())).columns[0] == names


@pytest.mark.parametrize("pattern", ["{n}\n{name}", "{name}: {n}.5", "{n},{name}"])
def test_numbers_among_names_are_no_genes(pattern):
    names = ["c(3)G", "TP53", "FOS"]
    assert (
        read_gene_list(InputFile(Path("list"), each(pattern, names).encode())).columns[0] == names
    )


def test_a_comma_in_every_line_may_be_part_of_the_names():
    read = read_gene_list(InputFile(Path("list"), b"ADE5,7\nARG5,6"))
    assert read.columns == [["ADE5,7", "ARG5,6"], ["ADE5", "ARG5"]]
