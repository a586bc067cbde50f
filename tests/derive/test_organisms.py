"""Each file is read in one organism's names, and its numbers as one kind of id."""

import numpy as np
import pytest

from modstore import Store
from modstore.derive.matches import require_shared_genes
from modstore.derive.opening import reading
from modstore.query.selection import find_dataset
from tests.helpers import column, gaf_row, write, write_matrix

HGNC = [
    "hgnc_id,symbol,alias_symbol,entrez_id",
    *("HGNC:1,MET,,4233", "HGNC:2,SLTM,Met,79811", "HGNC:3,FLI1,,2313", "HGNC:4,FLII,Fli1,2314"),
    *("HGNC:5,TP53,,7157", "HGNC:6,OTHER,Lone,9582", "HGNC:7,A1BG,,1", "HGNC:8,SERPINA3,,12"),
    *("HGNC:9,C6,,729", "HGNC:10,TWIN,,900"),
]
GENE_INFO = "#tax_id\tGeneID\tSymbol\tdbXrefs\tSymbol_from_nomenclature_authority"


def dataset(name, *genes):
    values = np.random.default_rng(0).normal(size=(len(genes), 3))
    return write_matrix(f"{name}.tsv", values, genes=list(genes))


def genes_of(store, name):
    query = "SELECT DISTINCT gene, gene_id FROM expression WHERE dataset = ?"
    return dict(store.sql(query, [name]).values)


def test_mouse_symbols_never_match_human_aliases(store):
    store.add("names", write("hgnc.csv", *HGNC))
    added = store.add("expression", dataset("mouse", "Met", "Fli1", "Lone"))
    store.add("expression", dataset("human", "Met", "TP53", "FLI1"))
    assert "never by alias" in added["matches"][0]
    assert genes_of(store, "mouse") == {"Met": "MET", "Fli1": "FLI1", "Lone": "Lone"}
    assert genes_of(store, "human")["Met"] == "SLTM"
    assert sorted(column(store, "FROM gene_ids(['Met', 'Fli1'])")) == ["FLI1", "MET"]


@pytest.mark.parametrize("seed", range(3))
def test_orthologues_pair_one_to_one_in_any_order(store, seed):
    pairs = ["Met,MET", "Trp53,TP53", "Fli1,FLI1", "Fli1,FLII", "Ins1,INS", "Ins2,INS", "C6,"]
    expected = {"Met": "MET", "Trp53": "TP53", "Fli1": "FLI1", "C6": "C6 (mouse)"}
    expected |= {name: name for name in ("Ins1", "Ins2", "Lone", "Twin")}
    files = [
        ("orthologs", write("pairs.csv", "mouse,human", *pairs)),
        ("expression", dataset("mouse", *expected)),
        ("network", write("net.tsv", "TP53\tMET", "TP53\tTWIN", "TP53\tC6")),
        ("names", write("hgnc.csv", *HGNC)),
    ]
    for index in np.random.default_rng(seed).permutation(len(files)):
        store.add(*files[index])
    assert genes_of(store, "mouse") == expected
    assert sorted(column(store, "SELECT target FROM regulations")) == ["C6", "MET", "TWIN"]


def test_entrez_pairs_join_two_tables_of_names_until_removed(store):
    rows = [f"10090\t{n}\t{name}\t-\t{name}" for n, name in ((22059, "Trp53"), (17295, "Met"))]
    store.add("names", write("mouse.gene_info", GENE_INFO, *rows))
    store.add("names", write("hgnc.csv", *HGNC))
    store.add("expression", dataset("mouse", "Trp53", "Met"))
    store.add("orthologs", write("ncbi.tsv", "9606\t7157\tOrtholog\t10090\t22059"))
    assert genes_of(store, "mouse") == {"Trp53": "TP53", "Met": "Met"}
    store.remove("orthologs", "ncbi")
    assert genes_of(store, "mouse") == {"Trp53": "Trp53", "Met": "MET"}


def test_a_number_is_a_probe_in_one_data_set_and_an_entrez_id_in_another(store):
    probes = [str(number) for number in range(1, 14)]
    store.add("names", write("hgnc.csv", *HGNC))
    added = store.add("expression", dataset("array", *probes))
    assert "not Entrez ids" in added["matches"][0]
    assert genes_of(store, "array") == {probe: probe for probe in probes}
    rows = [f"{probe},{'TP53' if probe == '12' else ''}" for probe in probes]
    store.add("names", write("platform.csv", "ID,GENE_SYMBOL", *rows))
    store.add("expression", dataset("entrez", "1", "12", "4233"))
    assert genes_of(store, "array") == {probe: probe for probe in probes} | {"12": "TP53"}
    assert genes_of(store, "entrez") == {"1": "A1BG", "12": "SERPINA3", "4233": "MET"}


def test_a_blank_probe_does_not_pass_for_the_gene_with_its_number(store):
    store.add("names", write("GPL1.txt", "#ID = ", "ID\tGENE", "1\t", "2\t1", "3\t7157", "4\t"))
    added = store.add("expression", dataset("array", "1", "2", "3", "4"))
    assert "2 by id, 2 unknown" in added["matches"][0]
    assert genes_of(store, "array") == {"1": "probe 1", "2": "1", "3": "7157", "4": "4"}


@pytest.mark.parametrize("kind", ["names", "network"])
def test_joined_ids_match_by_their_parts(store, kind):
    store.add(kind, write("known.csv", *(HGNC if kind == "names" else ["TP53,MET"])))
    expected = {"MSTRG.12|TP53": "TP53", "MET|4233": "MET", "12|NEW": "12|NEW", "A|B": "A|B"}
    store.add("expression", dataset("assembled", *expected))
    assert genes_of(store, "assembled") == expected


def test_a_reference_that_shares_a_few_genes_is_called_wrong(store, caplog):
    store.add("expression", dataset("data", *(f"G{n}" for n in range(200))))
    store.add("network", write("net.tsv", *(f"R\tG{n}" for n in range(197, 400))))
    with reading(store.path) as catalog:
        require_shared_genes(catalog, find_dataset(catalog, "data"))
    assert "Only 3 of the 200 genes of data" in caplog.text


def test_a_protein_joins_its_gene_in_a_gaf(store):
    gene = gaf_row("WBGene1", "GO:1", symbol="tom-1", database="WB")
    protein = gaf_row("A0A0K3", "GO:2", symbol="tom-1", database="UniProtKB")
    store.add("annotations", write("worm.gaf", gene, protein))
    assert column(store, "FROM gene_ids(['tom-1', 'A0A0K3', 'WBGene1'])") == ["WBGene1"]


def test_the_official_row_of_gene_info_has_the_symbol(store):
    store.add("names", write("a.gene_info", GENE_INFO, "1\t5\tHBD\t-\t-", "1\t3045\tHBD\t-\tHBD"))
    assert column(store, "FROM gene_ids(['HBD', '3045'])") == ["HBD"]
    assert column(store, "FROM gene_ids(['5'])") == ["5"]


def test_biomart_gives_entrez_ids_and_synonyms(store):
    header = "Gene stable ID,Gene name,NCBI gene (formerly Entrezgene) ID,Gene Synonym"
    store.add("names", write("mart.csv", header, "ENSG00000141510,TP53,7157,LFS1"))
    assert column(store, "FROM gene_ids(['7157', 'LFS1'])") == ["TP53"]


def test_lps_activates_nf_kb_and_stats_through_orthologues(data, tmp_path):
    store = Store(tmp_path / "lps.duckdb")
    store.add("orthologs", data / "mouse/biomart_mouse_to_human.csv.gz")
    store.add("network", data / "human/collectri.csv")
    store.add("expression", data / "mouse/lps.tsv.gz", samples=data / "mouse/lps_samples.tsv")
    query = "SELECT name FROM activities WHERE time = ? ORDER BY score DESC LIMIT 10"
    named = {"RELA", "NFKB1", "STAT3", "STAT1"}
    leading = {time: named & set(column(store, query, time)) for time in (6, 24, 168)}
    assert leading == {6: named, 24: named, 168: set()}
