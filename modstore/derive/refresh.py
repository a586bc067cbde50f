"""Brings everything derived up to date, doing only what is missing or stale."""

from modstore.db.catalog import Catalog, now
from modstore.derive.comparisons import compare_modules
from modstore.derive.names import resolve_names
from modstore.notices import progress


def refresh(catalog: Catalog) -> None:
    resolve_names(catalog)
    _prepare_references(catalog)
    _score_modules(catalog)
    for pending in progress(catalog.rows("prepare/pending_activities"), "Scoring activities"):
        catalog.run("prepare/activities", **pending)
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
            from modstore.derive.kernel import store_kernel  # It imports scipy.

            catalog.run("prepare/edges", input_id=input_id)
            store_kernel(catalog, input_id, reference["name"])
        elif reference["kind"] == "promoters":
            from modstore.derive.promoters import store_sites

            store_sites(catalog, input_id)
        else:
            query = "map_terms" if reference["kind"] == "maps" else "gene_terms"
            catalog.run(f"prepare/{query}", input_id=input_id)
        catalog.execute(
            "INSERT INTO _base.prepared VALUES (?, 'reference', ?)", input_id, reference["basis"]
        )


def _score_modules(catalog: Catalog) -> None:
    for pending in progress(catalog.rows("prepare/unscored"), "Testing"):
        from modstore.derive.activities import store_model
        from modstore.derive.responses import store_responses, test_genes  # It imports scipy.

        if not pending["is_tested"]:
            test_genes(catalog, pending["input_id"])
        if not pending["is_scorable"]:
            store_model(catalog, pending["input_id"])
        if pending["run_ids"]:
            store_responses(catalog, pending["input_id"], pending["run_ids"])


def _annotate_runs(catalog: Catalog) -> None:
    for pending in progress(catalog.rows("prepare/pending_runs"), "Annotating"):
        if pending["kind"] == "promoters":
            from modstore.derive.motifs import store_motifs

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
