"""Which modules share genes, and which conditions share modules."""

import math
from collections.abc import Sequence

import networkx as nx
import numpy as np

from modstore.db.catalog import Row
from modstore.model import Floats
from modstore.report.figures.drawing import condition_label, text_width
from modstore.report.figures.figure import FULL, Figure

_ROOM = 46  # The least distance between the centres of two nodes.
_FILED = 0.1  # The weight of a line that only joins a finer module to its program.


def overlap_graph(modules: Sequence[Row], overlaps: Sequence[Row]) -> Figure:
    """Lay each connected group out by itself, and set the groups side by side, in rows."""
    by_id = {module["module_id"]: module for module in modules}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(by_id)
    graph.add_weighted_edges_from(
        (row["module_a"], row["module_b"], row["jaccard"])
        for row in overlaps
        if row["module_a"] in by_id and row["module_b"] in by_id
    )
    # A finer module may be too small a part of its program for their overlap to count.
    graph.add_weighted_edges_from(
        (key, module["family_id"], _FILED)
        for key, module in by_id.items()
        if key != module["family_id"] and not graph.has_edge(key, module["family_id"])
    )
    largest = max(module["n_genes"] for module in modules)
    nodes, left, top, bottom = {}, 0.0, 0.0, 0.0
    for group in sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True):
        places = _layout(graph.subgraph(group), group)
        width, height = places.max(axis=0) + _ROOM / 2 + 6
        if left + width > FULL:
            left, top = 0, bottom
        for key, (x, y) in zip(group, places, strict=True):
            radius = round(10 + 7 * math.sqrt(by_id[key]["n_genes"] / largest), 1)
            nodes[key] = by_id[key] | {"x": round(left + x), "y": round(top + y), "radius": radius}
        left, bottom = left + width, max(bottom, top + height)
    edges = [(nodes[a], nodes[b], data["weight"]) for a, b, data in graph.edges(data=True)]
    parts = {"nodes": list(nodes.values()), "edges": edges}
    return Figure("overlap", "Overlap between modules", FULL, math.ceil(bottom) + 24, parts)


def _layout(graph: "nx.Graph[int]", order: list[int]) -> Floats:
    spring = nx.spring_layout(graph, seed=0)
    places = np.array([spring[key] for key in order], float)
    places -= places.mean(axis=0)
    if len(order) > 1:  # Turn the group so that it lies along the page.
        places = places @ np.linalg.svd(places)[2].T * min(28 * math.sqrt(len(order)), FULL / 3)
    for _ in range(100):  # Springs treat nodes as points, so push apart those that touch.
        apart = places[:, None] - places + 1e-3 * np.subtract.outer(order, order)[..., None]
        distances = np.linalg.norm(apart, axis=2, keepdims=True) + np.eye(len(order))[..., None]
        places += (apart / distances * np.maximum(_ROOM - distances, 0)).sum(axis=1) / 3
    places -= places.min(axis=0)
    return places / max(places[:, 0].max() / (FULL - _ROOM - 6), 1) + _ROOM / 2


def condition_grid(modules: Sequence[Row], overlaps: Sequence[Row]) -> Figure:
    """Conditions in communities, as the EDISA paper groups its patients, against their modules."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_weighted_edges_from(
        (row["condition_a"], row["condition_b"], row["jaccard"]) for row in overlaps
    )
    found = nx.community.greedy_modularity_communities(graph, weight="weight")
    groups = sorted(map(sorted, found), key=lambda group: (-len(group), group))
    spanning = [module for module in modules if module["n_conditions"] > 1]
    left = round(min(max(map(text_width, graph)), 170)) + 8
    step = min(13, (FULL - left - 4) / len(spanning))
    parts = {
        "groups": [[(name, condition_label(name, 170)) for name in group] for group in groups],
        "modules": spanning,
        "left": left,
        "step": round(step, 2),
    }
    width, height = round(left + step * len(spanning)) + 4, 30 + 13 * len(graph) + 8 * len(groups)
    return Figure("conditions", "The modules of each condition", width, height, parts)
