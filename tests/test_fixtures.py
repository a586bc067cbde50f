"""Each file of the toy experiment is read, and those that say the same thing agree."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from modstore.formats.annotations.obo import read_obo
from modstore.formats.annotations.reader import read_annotations
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.formats.files import InputFile
from modstore.formats.names.orthologs import read_orthologs
from modstore.formats.names.reader import read_names
from modstore.formats.network.reader import read_network
from modstore.formats.sequences.fasta import read_promoters
from modstore.formats.sequences.genome import cut_promoters
from modstore.formats.sequences.motifs import read_motifs
from modstore.formats.sequences.streams import LargeFile
from modstore.formats.tables.gene_groups import read_gene_groups
from modstore.formats.tables.reference_rows import Remarks

TOY = Path(__file__).parent.parent / "fixtures" / "toy"
README = (TOY.parent / "README.md").read_text()
LAYOUTS = [*(path.name for path in sorted(TOY.glob("counts*"))), "series_matrix.txt"]
GROUPS = {name: [f"{name}{n}" for n in range(1, 16)] for name in ("EARLY", "LATE", "DOWN")}
ID_OF = pd.read_table(TOY / "names.tsv", index_col="symbol").gene_id


def read(reader, name):
    return reader(InputFile(TOY / name), Remarks())


def rows(table, *columns):
    return {tuple(row[column] for column in columns) for row in table.to_pylist()}


def test_every_file_is_described_and_tested():
    for path in TOY.iterdir():
        assert path.name in README
        assert path.name in LAYOUTS or f'"{path.name}"' in Path(__file__).read_text()


@pytest.mark.parametrize(
    ("name", "sheet"), [*((name, None) for name in LAYOUTS), ("featurecounts.txt", "samples.csv")]
)
def test_the_layouts_give_the_same_values(name, sheet):
    wanted = pd.read_table(TOY / "counts.tsv", index_col=0)
    found = read_expression(InputFile(TOY / name), DesignOptions(sheet and InputFile(TOY / sheet)))
    assert found.genes == list(wanted.index)
    np.testing.assert_array_equal(found.values, wanted)
    points = {each.name: f"{each.condition}_{each.time:g}h" for each in found.design.samples}
    assert [points[each] for each in found.samples] == [x.split("_rep")[0] for x in wanted]


@pytest.mark.parametrize("name", ["network.tsv", "network.sif", "network_grid.tsv"])
def test_the_networks_agree(name):
    wanted = {(f"REG{n}", gene) for n, genes in enumerate(GROUPS.values(), 1) for gene in genes}
    assert rows(read(read_network, name), "regulator", "target") == wanted


def test_names_orthologues_and_modules():
    assert rows(read(read_names, "names.tsv"), "symbol") == {(name,) for name in ID_OF.index}
    pairs = read(read_orthologs, "orthologs.tsv").pairs.to_pylist()
    assert len(pairs) == 120
    assert any({"EARLY1", "Early1"} <= set(pair.values()) for pair in pairs)
    planted = {name.lower(): list(ID_OF[genes]) for name, genes in GROUPS.items()}
    assert read(read_gene_groups, "modules.tsv").groups == planted


def test_the_annotations_agree():
    titles = dict(rows(read_obo(InputFile(TOY / "ontology.obo")).terms, "term", "name"))
    gaf, table, sets = (
        rows(read(read_annotations, name).pairs, "gene", "term")
        for name in ("annotations.gaf", "annotations.tsv", "sets.gmt")
    )
    assert gaf == {(ID_OF[gene], term) for gene, term in table}
    assert sets == {(gene, titles[term]) for gene, term in table}
    assert {gene for gene, title in sets if title == "growth"} == set(GROUPS["DOWN"])


def test_the_promoters_agree_and_hold_the_motifs():
    promoters = dict(read(read_promoters, "promoters.fa"))
    genome, genes = LargeFile(TOY / "genome.fa"), LargeFile(TOY / "genes.gff3")
    assert dict(cut_promoters(genome, genes, 60, Remarks())) == promoters
    for name in ("motifs.jaspar", "motifs.meme"):
        for motif, group in zip(read_motifs(InputFile(TOY / name)), GROUPS.values(), strict=True):
            word = "".join("ACGT"[base] for base in motif.counts.argmax(axis=1))
            assert all(word in promoters[gene] for gene in ID_OF[group])


def test_the_command_in_the_readme_finds_the_three_programs(command):
    shutil.copytree(TOY, "toy")
    line = re.search(r"^modstore (.*)", README.replace("\\\n", " "), re.MULTILINE)[1]
    status, said, _ = command(*shlex.split(line))
    assert status == 0
    assert "45 genes fall into 3 programs" in said
    for term, regulator in [("early response", 1), ("late response", 2), ("growth", 3)]:
        assert re.search(rf" 15 .*{term} +REG{regulator}", said)
