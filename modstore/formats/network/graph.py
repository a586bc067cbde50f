"""A networkx graph as a table that the network reader reads."""

from __future__ import annotations

import csv
from io import StringIO
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import networkx as nx


def edge_list_text(graph: nx.Graph[Any]) -> str:
    """One row an edge, with its `weight` and `sign`. An undirected edge goes both ways."""
    directed = graph if graph.is_directed() else graph.to_directed(as_view=True)
    rows = [
        [str(regulator), str(target), str(edge.get("weight", 1)), str(edge.get("sign", ""))]
        for regulator, target, edge in directed.edges(data=True)
    ]
    # With no column of signs, the reader takes them from the weights.
    width = 4 if any(row[3] for row in rows) else 3
    text = StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    # Sorted, so that the same graph has the same hash however it was built.
    header = ["regulator", "target", "weight", "sign"]
    writer.writerows(row[:width] for row in [header, *sorted(rows)])
    return text.getvalue()
