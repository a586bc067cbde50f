import gzip
import random
import re
from pathlib import Path

import pytest

from modstore.errors import InputError
from modstore.formats.files import InputFile
from modstore.ingest import references
from tests.helpers import gaf_row, sgd_row, write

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


REFERENCES = {
    "list.tsv": "A1\tB1\tActivation\t1\nA1\tC1|C1\tUnknown\t2\n",
    "named.csv": "tf,target,weight,mor\nA1,B1,0.5,1\nA1,C1,2,-1\n",
    "grid.tsv": "ID\tA1 (B)\tC1\nG1\t1\t0\nG2\t0\t-1\n",
    "sets.gmt": "S1\tna\tA1\tB1\nS2\t\tC1\n",
    "genes.gaf": "!gaf\n" + "".join("\t".join(gaf_row(g, "GO:1")) + "\n" for g in "AB"),
    "gene2go": "#tax_id\tGeneID\tGO_ID\tEvidence\n9\t1\tGO:0000001\tIDA\n9\t2\tGO:0000002\tND\n",
    "lists.txt": "A1\tGO:0000001;GO:0000002\nB1\tGO:0000001\n",
    "sgd.tab": "".join("\t".join(sgd_row(n, f"Y{n}", "A", "B|C")) + "\n" for n in range(2)),
    "hgnc.txt": "hgnc_id\tsymbol\tprev_symbol\nHGNC:1\tA1\tB|C\nHGNC:2\tD1\t\n",
    "gene_info": "#tax_id\tGeneID\tSymbol\tLocusTag\t\n9\t1\tA\t-\tB\tMIM:1\t1\t-\t-\tother\t-\n",
    "gpl.annot": "^Annotation\n!platform_table_begin\nID\tORF\n1\tA///B\n!platform_table_end\n",
    "map.csv": "probe,symbol\n1_at,A1\n2_at,\n",
    "go.obo": "[Term]\nid: GO:1\nname: a\n\n[Term]\nid: GO:2\nname: b\nis_a: GO:1 ! a\n",
}
DAMAGE = ["", "\t", "\n", ",", "|", '"', "#", "!", " ", "NA", "-", "1e999", "é", "\t\t\t", "///"]


@pytest.mark.parametrize("name", REFERENCES)
def test_a_mangled_reference_is_read_or_refused_with_its_name(name):
    generator, refusals = random.Random(name), []
    for _ in range(40):
        text = REFERENCES[name]
        for _ in range(generator.randint(1, 3)):
            start = generator.randint(0, len(text))
            end = start + generator.choice([0, 1, 2, 8, 30, 500])
            text = text[:start] + generator.choice(DAMAGE) + text[end:]
        Path(name).write_text(text, encoding="utf-8")
        for kind in KINDS[1:]:
            try:
                getattr(references, f"{kind}_content")(InputFile(Path(name)))
            except InputError as error:
                refusals.append(error)
    assert refusals
    assert all(error.file == name and error.line and error.remedy for error in refusals)
