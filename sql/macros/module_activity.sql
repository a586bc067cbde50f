-- One row: the activity of a module's genes in one condition at one time of any data set that measured
-- at least 5 of them, against that data set's reference. wanted_id: the module.
CREATE OR REPLACE MACRO module_activity(wanted_id) AS TABLE
WITH module_set AS MATERIALIZED (
    SELECT 0 AS set_key, gene_id, max(sign)::DOUBLE AS weight
    FROM module_genes
    WHERE module_id = wanted_id
    GROUP BY ALL
),
measured_members AS (
    SELECT * FROM _base.dataset_genes
    WHERE gene_id IN (SELECT gene_id FROM module_set)
        AND input_id IN (SELECT input_id FROM _base.inputs WHERE is_current)
)
SELECT
    inputs.name AS dataset, condition, time, n_genes, score,
    exp(log_p) AS p_value,
    exp(log_p_adjusted) AS p_adjusted,
    log_p / ln(10) AS log10_p,
    log_p_adjusted / ln(10) AS log10_p_adjusted
FROM _base.activity_of('module_set', 'measured_members')
JOIN _base.inputs AS inputs USING (input_id)
JOIN _base.points USING (input_id, point)
ORDER BY dataset, condition, time;
