"""A networkx graph as a table that the network reader reads."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pyarrow as pa

if TYPE_CHECKING:
    import networkx as nx


def edge_table(graph: nx.Graph[Any]) -> pa.Table:
    """One row an edge, with its `weight` and `sign`. An undirected edge goes both ways."""
    directed = graph if graph.is_directed() else graph.to_directed(as_view=True)
    # Sorted, so that the same graph has the same hash however it was built.
    rows = sorted(
        (str(regulator), str(target), str(edge.get("weight", 1)), str(edge.get("sign", "")))
        for regulator, target, edge in directed.edges(data=True)
    )
    headings = ["regulator", "target", "weight"]
    # With no column of signs, the reader takes them from the weights.
    if any(sign for *_, sign in rows):
        headings.append("sign")
    columns = [[row[index] for row in rows] for index in range(len(headings))]
    return pa.table([pa.array(column, pa.large_string()) for column in columns], headings)
