-- One row: one of up to three terms that say what a module's genes do. Place 1 is its label.
-- run_ids: a list of runs.
CREATE OR REPLACE MACRO functions_of(run_ids) AS TABLE
SELECT
    module_id,
    row_number() OVER (
        PARTITION BY module_id ORDER BY namespace IN ('cellular_component', 'molecular_function'), log10_p, term
    )::INTEGER AS place,
    source, term, name, namespace, hits, module_size, term_size, fold, p_adjusted
FROM enrichment
WHERE module_id IN (SELECT module_id FROM _base.modules WHERE run_id IN (SELECT unnest(run_ids::INTEGER[])))
    AND p_adjusted <= 0.01 AND hits >= 3
QUALIFY place <= 3;
