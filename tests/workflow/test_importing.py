import pandas as pd
import pytest

from modstore.errors import InputError
from tests.helpers import column, write

FIRST, SECOND = ["DG0100", "DG0101", "DG0102"], ["DG0200", "DG0201"]
PAIRS = [(gene, "2") for gene in FIRST] + [(gene, "10") for gene in SECOND]
LAYOUTS = {
    "sets.gmt": [("2", "na", *FIRST), ("10", "na", *SECOND)],
    "bare.tsv": PAIRS,
    "swapped.tsv": [pair[::-1] for pair in PAIRS],
    "wgcna.csv": ["score,moduleColor,gene", *(f"0.5,{c},{g}" for g, c in PAIRS), "1,grey,DG0300"],
    "numbered.csv": [",locus_tag,cluster", *(f"{n},{g},{c}" for n, (g, c) in enumerate(PAIRS))],
    "parts.tsv": [("gene", "cluster"), *((gene, f"1.{label}") for gene, label in PAIRS)],
    "r.csv": ['"","x"', *(f'"{gene}",{label}' for gene, label in PAIRS)],
    "gaps.tsv": [("Gene ID", "Cluster"), *((g, f"{c}.0") for g, c in PAIRS), ("DG0300", "")],
    "Clusters_Objects.tsv": [
        *(("C0 (3 genes)", "C1 (2 genes)"), ("Genes", "Genes")),
        *zip(FIRST, [*SECOND, ""], strict=True),
    ],
}


def imported(store):
    query = """
        SELECT list(gene ORDER BY gene) FROM module_genes JOIN latest_modules USING (module_id)
        WHERE kind = 'imported' GROUP BY rank ORDER BY rank
    """
    return [list(genes) for genes in column(store, query)]


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_modules(demo_copy, name):
    demo_copy.add("modules", write(name, *LAYOUTS[name]))
    assert imported(demo_copy) == [FIRST, SECOND]


def test_our_own_modules_come_back_by_symbol_with_the_same_terms_and_regulators(demo_copy, command):
    genes = demo_copy.sql(
        "SELECT symbol AS gene, rank AS cluster FROM module_genes JOIN modules USING (module_id) "
        "WHERE miner = 'ccc'"
    )
    extra = pd.DataFrame({"gene": ["NOSUCH"], "cluster": [1]})
    added = demo_copy.add("modules", pd.concat([genes, extra], ignore_index=True), name="ccc")
    assert "1 are not and are left out ('NOSUCH')" in added.matches[0]
    ours, theirs = (demo_copy.list("modules", miner=name) for name in ("ccc", "ccc_imported"))
    columns = ["n_genes", "function", "functions", "regulators"]
    pd.testing.assert_frame_equal(ours[columns], theirs[columns])
    assert command("report", "--format", "html", "--run", theirs.run_id[0])[0] == 0


def test_importing_again_takes_the_genes_that_new_names_match(demo_copy):
    demo_copy.add("modules", write("sets.gmt", ("a", "na", "DG0100", "OTHER")))
    demo_copy.add("names", write("names.tsv", ("id", "symbol"), ("DG0101", "OTHER")))
    assert demo_copy.add("modules", "sets.gmt").is_new[0]
    assert imported(demo_copy) == [["DG0100", "DG0101"]]


def test_a_repeat_or_a_dry_run_writes_nothing(demo_copy):
    demo_copy.add("modules", write("a.tsv", *PAIRS))
    before = demo_copy.path.read_bytes()
    assert not demo_copy.add("modules", "a.tsv").is_new[0]
    assert demo_copy.add("modules", write("b.tsv", *PAIRS), dry_run=True).is_new[0]
    assert demo_copy.path.read_bytes() == before


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("YA1", "a"), ("YA2", "a"), ("YA3", "b")], "none of its genes"),
        ([("DG0100", "0.5", "1.5"), ("DG0101", "0.7", "2.5")], "which columns"),
        ([("DG0100", "0.5"), ("DG0101", "0.5"), ("DG0102", "0.7")], "no column holds"),
        ([("C0 (1 OGs)", ""), ("OGs", "yeast"), ("OG1", "DG0100")], "orthogroups"),
    ],
)
def test_other_files_are_refused(demo_copy, rows, message):
    with pytest.raises(InputError, match=message):
        demo_copy.add("modules", write("file.tsv", *rows))
