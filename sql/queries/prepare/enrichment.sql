-- Stores the enrichment of some runs of one data set. $run_ids, $dataset_id, $reference_id.
INSERT INTO _base.enrichment
WITH module_sets AS MATERIALIZED (SELECT * FROM _base.run_sets($run_ids))
SELECT $reference_id, *
FROM _base.enrich_sets('module_sets', $dataset_id, $reference_id, _base.significant())
ORDER BY module_id, log_p, term_key;
