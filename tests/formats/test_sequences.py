import gzip
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from modstore import InputError
from modstore.formats.files import InputFile
from modstore.formats.sequences.fasta import read_promoters
from modstore.formats.sequences.motifs import read_motifs
from modstore.formats.tables.reference_rows import Remarks
from tests.helpers import write

COUNTS = [[8, 0, 2, 0], [0, 10, 0, 0], [1, 1, 3, 5]]
MATRICES = {
    "jaspar": ">MA1.1\tFOS::JUN\nA  [ 8 0 1 ]\nC  [ 0 10 1 ]\nG  [ 2 0 3 ]\nT  [ 0 0 5 ]\n",
    "bare": ">MA1.1 FOS::JUN\r\n8.0 0 1\r\n0 10 1\r\n2 0 3\r\n0 0 5",
    "meme": "MEME version 4\n\nALPHABET= ACGT\n\nMOTIF MA1.1 MA1.1.FOS::JUN\n"
    "letter-probability matrix: alength= 4 w= 3 nsites= 10 E= 0\n"
    " 0.8 0 0.2 0\n 0 1 0 0\n 0.1 0.1 0.3 0.5\nURL http://example.org\n",
}
GENOME = ">chrI first\nAAAACCCCGG\nGGTTTTacgt\n>II\nACGTACGTAC\n"
GENES = {
    "gff3": "##gff-version 3\nI\ts\tgene\t7\t9\t.\t+\t.\tID=gene:A%2C1;Name=x\n"
    "I\ts\tmRNA\t8\t9\t.\t+\t.\tID=m\n"
    "I\ts\tgene\t10\t13\t.\t-\t.\tID=B\nII\ts\tgene\t3\t5\t.\t+\t.\tID=C\nII\ts\tgene\t1\t2\t.\t+\t.\tID=D\n##FASTA\n>I\n",
    "gtf": 'I\ts\texon\t9\t9\t.\t+\t.\tgene_id "A,1";\nI\ts\texon\t7\t8\t.\t+\t.\tgene_id "A,1";\n'
    'I\ts\texon\t10\t13\t.\t-\t.\tgene_id "B";\nchrII\ts\texon\t3\t5\t.\t+\t.\tgene_id "C";\n',
}


def given_as(text):
    return InputFile(Path("file.txt"), text.encode())


@pytest.mark.parametrize("form", MATRICES)
def test_each_format_gives_the_same_matrix(form):
    (motif,) = read_motifs(given_as(MATRICES[form]))
    assert motif.regulators == ["FOS", "JUN"]
    assert motif.counts == pytest.approx(np.array(COUNTS))


@pytest.mark.parametrize(
    "text", ["ABRE1\tACGTGKC\n", "sequence,notes,name\nacgtgkc,x y,ABRE1\n", ">ABRE1\nACGTGKC\n"]
)
def test_consensus_strings(text):
    (motif,) = read_motifs(given_as(text))
    assert (motif.name, motif.is_consensus, motif.counts[5].tolist()) == (
        "ABRE1",
        True,
        [0, 0, 1, 1],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MATRICES["jaspar"][:-13], "not a matrix|lacks a count"),
        (MATRICES["meme"].replace(" 0 1 0 0\n", ""), "2 of its 3 rows"),
        (MATRICES["jaspar"].replace("8", "-8"), "log-odds"),
        ("name\tconsensus\nA\tACGT\nB\tAC[GT]A\n", "line 3: this is not a consensus"),
    ],
)
def test_bad_motifs_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_motifs(given_as(text))


@given(
    st.dictionaries(
        st.from_regex(r"[A-Z][\w.-]{0,6}", fullmatch=True), st.text("ACGTN", min_size=1), min_size=1
    )
)
def test_promoters_round_trip_however_they_are_wrapped(promoters):
    text = "".join(
        f">{name}|x y\r\n{seq[:3].lower()}\r\n\r\n{seq[3:]} \n" for name, seq in promoters.items()
    )
    assert read_promoters(given_as(text), Remarks()) == list(promoters.items())


@given(st.sampled_from([*MATRICES.values(), GENOME, "a\tACGT\nb\tGGN\n"]), st.data())
def test_mangled_files_give_no_traceback(text, data):
    start, stop = sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    file = given_as(text[:start] + data.draw(st.text(">\n\t [].=1AN", max_size=3)) + text[stop:])
    for read in (read_motifs, lambda file: read_promoters(file, Remarks())):
        try:
            assert read(file)
        except InputError as error:
            assert "file.txt" in str(error)


@pytest.mark.parametrize("form", GENES)
def test_promoters_are_cut_from_either_strand(store, command, form):
    Path("genome.fa.gz").write_bytes(gzip.compress(GENOME.encode()))
    assert (
        command(
            "add",
            "promoters",
            "genome.fa.gz",
            "--gff",
            write("genes", GENES[form]),
            "--upstream",
            5,
        )[0]
        == 0
    )
    assert dict(store.sql("SELECT gene, sequence FROM promoters").values) == {
        "A,1": "AAACC",
        "B": "GTAAA",
        "C": "AC",
    }


def test_mistakes_with_sequences_are_named(command):
    genome = write("genome.fa", GENOME)
    other = write("other.gff", "X\ts\tgene\t7\t9\t.\t+\t.\tID=A")
    assert "are not those of" in command("add", "promoters", genome, "--gff", other)[2]
    beyond = write("beyond.gff", "I\ts\tgene\t70\t90\t.\t+\t.\tID=A")
    assert "beyond the end" in command("add", "promoters", genome, "--gff", beyond)[2]
    assert "with --gff" in command("add", "promoters", write("long.fa", ">I", "A" * 30_000))[2]
    assert "not protein" in command("add", "promoters", write("protein.fa", ">P", "MELQ"))[2]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (">AHR.H12CORE.0.P.B\n" + "1 2 3 4\n" * 6, "AHR"),
        (">M1 (Tfap2a)_(Mus_musculus)_(DBD_0.99)\n" + "1 2\n" * 4 + "[]\n", "Tfap2a"),
        (">MSN2 stress response element\nAGGGG\n", "MSN2"),
        ("name\tDNA\nMSN2\tAGGGG\n", "MSN2"),
        (MATRICES["meme"].replace("MA1.1 MA1.1.FOS::JUN", "1-ACT STREME-1"), "1-ACT"),
    ],
)
def test_each_database_s_way_of_naming_a_regulator(text, name):
    assert [motif.regulators for motif in read_motifs(given_as(text))] == [[name]]


def test_each_source_s_way_of_naming_genes_and_chromosomes(store):
    titles = ["hg38_knownGene_A.2 range=chr1:1-4", "|B|x", "C::chr1:1-4(+)", "D_up_1000_chr1_5_f"]
    text = "".join(f">{title}\nACGT\n" for title in titles)
    assert [name for name, _ in read_promoters(given_as(text), Remarks())] == ["A.2", "B", "C", "D"]
    genome = write("genome.fa", ">ref|NC_1| [chromosome=I]", "ACGTACGT", ">MT", "ACGTACGT")
    ids = {"chrI": "ID=Gene:A", "I": "ID=gene12;Name=B", "chrM": "ID=C.v1;Name=C", "X": "ID=D"}
    gff = write("genes.gff", *((at, "s", "gene", 4, 6, ".", "+", ".", x) for at, x in ids.items()))
    assert (
        "1 gene on 'x', which the genome lacks"
        in store.add("promoters", genome, gff=gff).contents[0]
    )
    assert sorted(store.sql("FROM promoters").gene) == ["A", "B", "C"]
