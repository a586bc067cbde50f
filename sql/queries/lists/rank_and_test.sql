-- One row: as in rank.sql, with Fisher's test.
WITH list_genes AS MATERIALIZED (SELECT * FROM _base.list_sets('given_lists')),
list_scores AS (SELECT * FROM _base.score_sets('list_genes', $network_id, $dataset_id::INTEGER))
SELECT
    module_id, regulator_index, rank, score, hits, drawn AS module_size, marked AS n_targets, total AS background_size,
    exp(log_p) AS p_value, log_p / ln(10) AS log10_p, exp(log_p_adjusted) AS p_adjusted
FROM _base.test_regulators('list_scores');
