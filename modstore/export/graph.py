"""GraphML for Cytoscape: modules, their genes and their regulators, as one network."""

from itertools import count
from pathlib import Path

from modstore.db.catalog import Row
from modstore.export.selected import Selected
from modstore.output import xml_text


def write_graphml(selected: Selected, path: Path) -> None:
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    numbers = count()

    def link(start: str, end: str, interaction: str, values: Row) -> None:
        key = f"e{next(numbers)}"  # GraphML wants each edge's id to be unique in the file.
        graph.add_edge(start, end, key, **_attributes(values | {"interaction": interaction}))

    def gene(gene_id: str, symbol: str, kind: str) -> str:
        node = xml_text(f"gene:{gene_id}")
        graph.add_node(node, **_attributes({"name": symbol, "gene_id": gene_id, "type": kind}))
        return node

    for row in selected.modules.to_pylist():
        named = {"name": f"Module {row['module_id']}", "type": "module"}
        graph.add_node(_module(row["module_id"]), **_attributes(named | row))
    for row in selected.genes.to_pylist():
        member = gene(row["gene_id"], row["symbol"], "gene")
        link(member, _module(row["module_id"]), "member of", {"score": row["score"]})
    for row in selected.related("export/regulators").to_pylist():
        values = {key: row[key] for key in ("network", "rank", "hits", "p_adjusted")}
        regulator = gene(row["regulator"], row["symbol"], "regulator")
        link(regulator, _module(row["module_id"]), "regulates", values)
    for row in selected.related("report/module_overlap").to_pylist():
        link(_module(row.pop("module_a")), _module(row.pop("module_b")), "overlaps", row)
    nx.write_graphml_xml(graph, path, named_key_ids=False)


def _module(module_id: int) -> str:
    return f"module:{module_id}"


def _attributes(values: Row) -> Row:
    """GraphML has no missing value, and XML no control characters."""
    return {
        key: xml_text(value) if isinstance(value, str) else value
        for key, value in values.items()
        if value is not None
    }
