-- One row: a list of the table given_lists (module_id, name), and a regulator with a target in it.
-- $network_id. $dataset_id: a data set that narrows the background, or null.
WITH list_genes AS MATERIALIZED (SELECT * FROM _base.list_sets('given_lists'))
SELECT module_id, regulator_index, rank, score, hits, drawn AS module_size, marked AS n_targets, total AS background_size
FROM _base.score_sets('list_genes', $network_id, $dataset_id::INTEGER);
