"""Activities beside decoupler's univariate linear model: agreement, and speed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.data import real_data
from benchmarks.harness import SkipError, Table, seconds
from modstore import Store
from modstore.db.publish import rehearsing

_EDGES = (
    "SELECT regulator AS source, target, sign::DOUBLE AS weight FROM regulations WHERE sign <> 0"
)
_CHANGES = "SELECT condition, time, gene_id, change FROM gene_changes"
_SAMPLES = "SELECT sample, gene_id, value FROM replicates"


def measure(folder: Path) -> Iterator[Table]:
    try:
        from decoupler.mt import ulm
    except ImportError as error:
        raise SkipError("install the `benchmark` extra") from error
    store, human = Store(folder / "egf.duckdb"), real_data() / "human"
    store.add("expression", human / "egf.tsv.gz", samples=human / "egf_samples.tsv")
    store.add("names", human / "hgnc.txt.gz")
    store.add("network", human / "collectri.csv")
    edges = store.sql(_EDGES)
    ours = store.sql("FROM activities WHERE is_signed").pivot_table(
        "score", ["condition", "time"], "id"
    )
    changes = store.sql(_CHANGES).pivot_table("change", ["condition", "time"], "gene_id")
    theirs = ulm(
        changes.loc[ours.index].reset_index(drop=True).rename(index=str), edges, empty=False
    )[0]
    samples = store.sql(_SAMPLES).pivot_table("value", "sample", "gene_id")
    rival = seconds(lambda: ulm(samples, edges, empty=False), 7)
    with rehearsing(store.path) as catalog:  # This is the step that fills the view.
        own = seconds(lambda: catalog.run("prepare/activities", reference_id=3, dataset_id=1), 7)
    yield [
        {"samples": len(samples), "regulators": ours.shape[1]}
        | {
            "largest difference": float(
                np.abs(ours.to_numpy() - theirs[ours.columns].to_numpy()).max()
            )
        }
        | {"modstore, s": own, "decoupler, s": rival, "times as fast": rival / own}
    ]
