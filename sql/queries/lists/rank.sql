-- One row: a list of the table given_lists (module_id, name), and a regulator with a target in it.
-- $network_id. $dataset_id: a data set that narrows the background, or null.
WITH list_genes AS MATERIALIZED (SELECT * FROM _base.list_sets('given_lists'))
SELECT
    module_id, regulator_index, rank, score, hits, module_size, n_targets, background_size,
    exp(log_p) AS p_value, log_p / ln(10) AS log10_p, exp(log_p_adjusted) AS p_adjusted
FROM _base.test_regulators('list_genes', $network_id, $dataset_id::INTEGER);
