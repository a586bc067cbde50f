"""The store's promoters and known motifs, and where the one matches the other."""

import numpy as np
import pyarrow as pa

from modstore.db.catalog import Catalog, Row
from modstore.motifs.known import P_VALUE, KnownMotif, best_matches


def known_motifs(catalog: Catalog) -> tuple[list[Row], list[KnownMotif]]:
    rows = catalog.rows("motifs/known")
    return rows, [KnownMotif(np.array(row["counts"]), row["is_consensus"]) for row in rows]


def matches(catalog: Catalog, input_id: int, p_value: float = P_VALUE) -> pa.Table:
    """Each gene and known motif that matches its promoter in one input, with the best's weight."""
    promoters = catalog.table("motifs/promoters", input_id=input_id, dataset_id=None)
    found = list(best_matches(promoters["sequence"].to_pylist(), known_motifs(catalog)[1], p_value))
    rows, weights = map(np.concatenate, zip(*found, strict=True))
    keys = np.repeat(np.arange(len(found)), [len(each) for each, _ in found])
    return pa.table(
        {"motif_key": keys, "gene_id": promoters["gene_id"].take(rows), "weight": weights}
    )


def store_sites(catalog: Catalog, input_id: int) -> None:
    if catalog.column("SELECT 1 FROM _base.given_motifs LIMIT 1"):
        catalog.insert("motif_sites", matches(catalog, input_id).drop("weight"), input_id=input_id)
