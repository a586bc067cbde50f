"""Conditions grouped by the modules that they share, as the EDISA paper groups its patients."""

from collections.abc import Sequence

import networkx as nx

from modstore.db.catalog import Row


def condition_groups(conditions: Sequence[str], overlaps: Sequence[Row]) -> list[list[str]]:
    """The communities of the graph of overlaps, the largest first; none if nothing is shared."""
    if not overlaps:
        return []
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(conditions)
    graph.add_weighted_edges_from(
        (r["condition_a"], r["condition_b"], r["jaccard"]) for r in overlaps
    )
    groups = nx.community.greedy_modularity_communities(graph, weight="weight")
    return sorted(map(sorted, groups), key=lambda group: (-len(group), group))
