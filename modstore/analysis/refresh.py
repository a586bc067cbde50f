"""Brings everything derived up to date, doing only what is missing or stale."""

from modstore.analysis.comparisons import compare_modules
from modstore.analysis.names import resolve_names
from modstore.db.catalog import Catalog, now
from modstore.notices import progress


def refresh(catalog: Catalog) -> None:
    resolve_names(catalog)
    _prepare_references(catalog)
    _annotate_runs(catalog)
    compare_modules(catalog)


def _prepare_references(catalog: Catalog) -> None:
    wanted = {row["input_id"]: row for row in catalog.rows("prepare/wanted")}
    for row in catalog.execute("SELECT * FROM _base.prepared WHERE step = 'reference'"):
        if row["basis"] == wanted.get(row["input_id"], {}).get("basis"):
            del wanted[row["input_id"]]
        else:
            catalog.run("prepare/discard", input_id=row["input_id"])
    for input_id, reference in wanted.items():
        if reference["kind"] == "network":
            from modstore.analysis.kernel import store_kernel  # It imports scipy.

            catalog.run("prepare/edges", input_id=input_id)
            store_kernel(catalog, input_id, reference["name"])
        elif reference["kind"] == "promoters":
            from modstore.analysis.promoters import store_sites

            store_sites(catalog, input_id)
        else:
            catalog.run("prepare/gene_terms", input_id=input_id)
        catalog.execute(
            "INSERT INTO _base.prepared VALUES (?, 'reference', ?)", input_id, reference["basis"]
        )


def _annotate_runs(catalog: Catalog) -> None:
    for pending in progress(catalog.rows("prepare/pending_runs"), "Annotating"):
        if pending["kind"] == "promoters":
            from modstore.analysis.motifs import store_motifs

            store_motifs(
                catalog, pending["reference_id"], pending["dataset_id"], pending["run_ids"]
            )
        else:
            query = "regulators" if pending["kind"] == "network" else "enrichment"
            catalog.run(f"prepare/{query}", **pending)
        catalog.execute(
            "INSERT INTO _base.annotated SELECT ?, unnest(?), ?",
            *(pending["reference_id"], pending["run_ids"], now()),
        )
