"""A regulatory network in any format: a list of edges, DREM's grid, or GMT."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.annotations.gmt import is_gmt, read_gmt
from modstore.formats.files import InputFile
from modstore.formats.network.edge_list import SHAPE, has_named_ends, read_named, read_unnamed
from modstore.formats.network.grid import is_grid, read_grid
from modstore.formats.tables.reference_headers import read_reference_table
from modstore.formats.tables.reference_rows import Remarks, matches, mostly
from modstore.formats.tables.several import genes_in
from modstore.formats.tables.table import split_cells
from modstore.notices import count, examples, notify

_NOT_GENES = {r"^GO:\d+": "term ids", r"^[+-]?\d*[.,]\d+$": "measurements"}


def read_network(file: InputFile, remarks: Remarks) -> pa.Table:
    """Return regulator, target, weight and sign. Weights are positive, whatever the sign."""
    edges = _from_gmt(file, remarks) if is_gmt(file) else _from_table(file, remarks)
    for role in ("regulator", "target"):
        for pattern, what in _NOT_GENES.items():
            if mostly(matches(edges[role], pattern)):
                raise file.error(f"this is not a network: its {role}s are {what}", SHAPE, 1)
        edges = _one_name_each(edges, role, file)
    weighted = edges.filter(pc.not_equal(edges["weight"], 0))
    if not len(weighted):
        raise file.error("no edge has two names and a weight other than 0", SHAPE, 1)
    if len(weighted) < len(edges):
        remarks.left_out.append(f"{count(len(edges) - len(weighted), 'edge')} of weight 0")
    return weighted


def _from_table(file: InputFile, remarks: Remarks) -> pa.Table:
    table = read_reference_table(file, "a network", SHAPE)
    if is_grid(table):
        return read_grid(table, remarks)
    return (read_named if has_named_ends(table.row(0)) else read_unnamed)(table, remarks)


def _from_gmt(file: InputFile, remarks: Remarks) -> pa.Table:
    sets = read_gmt(file, remarks)
    if not pc.any(pc.is_in(pc.utf8_upper(sets.names), pc.utf8_upper(sets.genes))).as_py():
        notify(
            f"The sets of {file.label} are read as regulators, but none is also a target "
            f"({examples(sets.names[:4].to_pylist())}). If they are not genes, add the file as "
            "annotations."
        )
    ends = {"regulator": sets.names.take(sets.set_of), "target": sets.genes}
    size = len(sets.genes)
    return pa.table(ends | {"weight": np.ones(size), "sign": np.zeros(size, np.int8)})


def _one_name_each(edges: pa.Table, role: str, file: InputFile) -> pa.Table:
    """Undo `A,B`, and DREM's `A|B` and `A (B)`. Synonyms merge again as names resolve."""
    encoded = edges[role].combine_chunks().dictionary_encode()
    if not matches(encoded.dictionary, r"[|,;]|\s\(").any():
        return edges
    cells = pc.replace_substring_regex(encoded.dictionary, r"^(\S+)\s+\([^()]*\)$", r"\1")
    parts = [
        list(dict.fromkeys(gene for name in names for gene in genes_in(name)))
        for names in split_cells(cells).to_pylist()
    ]
    if several := ["|".join(names) for names in parts if len(names) > 1]:
        notify(
            f"In {file.label}, each name in a {role} such as {examples(several)} gets its edges."
        )
    names = pa.array(parts, pa.large_list(pa.large_string())).take(encoded.indices)
    repeated = edges.take(names.value_parent_indices())
    return repeated.set_column(edges.column_names.index(role), role, names.flatten())
