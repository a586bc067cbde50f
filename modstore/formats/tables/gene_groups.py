"""The modules that another tool found: GMT, a table of genes and clusters, or Clust's output."""

import re
from dataclasses import dataclass

from modstore.formats.annotations.gmt import is_gmt, read_gmt
from modstore.formats.files import InputFile
from modstore.formats.tables.reference_headers import (
    heads,
    opening_text,
    read_reference_table,
    split_header,
)
from modstore.formats.tables.reference_rows import (
    Remarks,
    Rule,
    is_filled,
    no_wider_than,
    screen,
    whole_ids,
)
from modstore.formats.tables.table import Table, find_column, read_table
from modstore.notices import notify

_SHAPE = "Give a GMT, Clust's Clusters_Objects.tsv, or a table with columns `gene` and `cluster`."
GENE_HEADINGS = (
    *("gene", "genes", "geneid", "ensemblgeneid", "orf", "locus", "symbol", "genesymbol"),
    *("genename", "id", "probe", "probeid", "feature", "name"),
)
_CLUSTER = (
    *("moduleid", "clusterid", "cluster", "clusters", "module", "modules", "modulecolor"),
    *("modulecolors", "modulelabel", "modulelabels", "profile", "color", "colors", "label"),
    *("labels", "group", "class", "community", "set", "x"),
)
_CLUST_HEADING = re.compile(r"(C\d+) \(\d+ (genes|OGs)\)")
# WGCNA calls the genes that it leaves over grey, and density-based methods call them -1.
_UNASSIGNED = re.compile(
    r"|-1|-|#?N/?A|nan|none|noise|unassigned|unclustered|(ME)?gr[ae]y|ME0", re.I
)
# WGCNA's numbers go by these headings, or by R's `x`. Clusters and profiles may count from 0.
_WGCNA_HEADING = re.compile(r"module|colou?r|mods|wgcna|^x$", re.I)


@dataclass(frozen=True)
class GeneGroups:
    layout: str
    groups: dict[str, list[str]]


def read_gene_groups(file: InputFile, remarks: Remarks) -> GeneGroups:
    if is_gmt(file):
        return GeneGroups("GMT", _gmt_groups(file, remarks))
    # A lone cluster has no tab, and its heading would be split at its spaces.
    if _CLUST_HEADING.fullmatch(opening_text(file).partition("\n")[0].strip()):
        return GeneGroups("Clust's output", _clust_groups(read_table(file, delimiter="\t")))
    table = read_reference_table(file, "a list of modules", _SHAPE)
    if _CLUST_HEADING.fullmatch(table.row(0)[0]) or table.row(0)[0] == "OGs":
        return GeneGroups("Clust's output", _clust_groups(table))
    return GeneGroups("a table of genes and clusters", _table_groups(table, remarks))


def _gmt_groups(file: InputFile, remarks: Remarks) -> dict[str, list[str]]:
    sets = read_gmt(file, remarks)
    names = sets.names.to_pylist()
    labels, groups = [], dict[str, list[str]]()
    for row, name in enumerate(names):  # Two lines with one name are still two modules.
        labels.append(f"{name} ({row + 1})" if name in groups else name)
        groups[labels[-1]] = []
    for row, gene in zip(sets.set_of.tolist(), sets.genes.to_pylist(), strict=True):
        groups[labels[row]].append(gene)
    return groups


def _clust_groups(table: Table) -> dict[str, list[str]]:
    groups = {}
    for index, heading in enumerate(table.row(0)):
        match = _CLUST_HEADING.fullmatch(heading)
        if not match or match[2] == "OGs":
            remedy = "Give the file of one species, Clusters_Objects_SPECIES.tsv."
            raise table.error(0, "these clusters hold orthogroups, not genes", remedy)
        cells = whole_ids(table[1:].column(index)).to_pylist()
        genes = [
            gene.strip() for cell in cells[cells[:1] == ["Genes"] :] for gene in cell.split(";")
        ]
        groups[match[1]] = list(filter(None, genes))
    return groups


def _table_groups(table: Table, remarks: Remarks) -> dict[str, list[str]]:
    header, rows, gene, cluster = _columns(table)
    rules = [
        Rule(is_filled(rows.column(gene)), "the row has no gene", _SHAPE),
        no_wider_than(rows, max(rows.usual_width, gene + 1, cluster + 1)),
    ]
    rows = screen(rows, gene + 1, rules, remarks)
    groups: dict[str, list[str]] = {}
    genes, labels = (whole_ids(rows.column(index)).to_pylist() for index in (gene, cluster))
    for name, label in zip(genes, labels, strict=True):
        groups.setdefault(label, []).append(name)
    unassigned = [label for label in groups if _UNASSIGNED.fullmatch(label.removesuffix(".0"))]
    if "0" in groups and _is_zero_left_over(table, header[cluster:], unassigned):
        unassigned.append("0")
    if n_left := sum(len(groups.pop(label)) for label in unassigned):
        remarks.left_out.append(f"{n_left:,} in no cluster")
    is_named = re.search("cluster|module", " ".join(table.row(0)), re.IGNORECASE)
    if not groups or (not is_named and any(re.fullmatch(r"-?\d*[.,]\d+", x) for x in groups)):
        raise rows.error(0, "no column holds the names or numbers of clusters", _SHAPE)
    return {label: groups[label] for label in sorted(groups, key=_natural)}


def _is_zero_left_over(table: Table, headings: list[str], unassigned: list[str]) -> bool:
    """A file that marks its left-over genes with -1 counts its clusters from 0."""
    if any(label.startswith("-1") for label in unassigned):
        return False
    # The lone heading of a vector passes for a title.
    heading = headings[0] if headings else read_table(table.file, tidy=False).row(0)[-1]
    if _WGCNA_HEADING.search(heading):
        notify(
            f"In {table.file.label}, 0 is read as WGCNA's label for genes in no module. "
            "If it is a cluster, name the column `cluster`."
        )
        return True
    notify(
        f"In {table.file.label}, 0 is read as a cluster. "
        "If it is WGCNA's label for genes in no module, name the column `module`."
    )
    return False


def _columns(table: Table) -> tuple[list[str], Table, int, int]:
    """Any header, the rows below it, and the columns of genes and of clusters."""
    first = table.row(0)
    has_header = any(
        (
            find_column([cell], GENE_HEADINGS + _CLUSTER) is not None
            or heads(cell, table[1:].column(index))
        )
        and cell not in table[1:].column(index).to_pylist()
        for index, cell in enumerate(first[:10])
    )
    header, rows = split_header(table) if has_header or "" in first[:1] else ([], table)
    gene, cluster = find_column(header, GENE_HEADINGS), find_column(header, _CLUSTER)
    if gene is None and cluster is not None:
        others = [index for index in range(len(header)) if index != cluster]
        # R and pandas put row numbers under an empty heading, and those would pass for Entrez ids.
        if len(others) > 1 and not header[0] and whole_ids(rows.column(0))[0].as_py().isdecimal():
            others = others[1:] if len(others) == 2 else []
        gene = others[0] if others and (others[0] < cluster or len(others) == 1) else None
    if gene is not None and cluster is not None:
        return header, rows, gene, cluster
    if rows.usual_width != 2:
        raise table.error(0, "it is not clear which columns hold genes and clusters", _SHAPE)
    n_first, n_second = (len(rows.column(index).unique()) for index in (0, 1))
    if n_first == n_second:
        raise table.error(0, "it is not clear which of the two columns holds the clusters", _SHAPE)
    return (header, rows, 0, 1) if n_first > n_second else (header, rows, 1, 0)


def _natural(label: str) -> list[tuple[int, str]]:
    """So that cluster 2 comes before cluster 10."""
    return [(len(part) * part.isdecimal(), part) for part in re.split(r"(\d+)", label)]
