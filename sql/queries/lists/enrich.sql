-- One row: a list of the table given_lists (module_id, name), and a term with p <= 0.05. $dataset_id.
WITH sets AS MATERIALIZED (SELECT * FROM _base.list_sets('given_lists')),
results AS (SELECT * FROM _base.enrich_sets('sets', $dataset_id, NULL, _base.significant()))
SELECT * FROM _base.label_enrichment('results') ORDER BY module_id, log10_p, source, term;
