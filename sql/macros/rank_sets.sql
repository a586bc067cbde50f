-- One row: a gene set and a regulator with a direct target in it: its rank, test, targets and TFRank.
-- sets, network_id, dataset_id: as for test_regulators.
CREATE OR REPLACE MACRO _base.rank_sets(sets, network_id, dataset_id) AS TABLE
WITH equal_seeds AS MATERIALIZED (
    SELECT module_id, gene_id, 1::DOUBLE AS mass
    FROM query_table(sets)
    WHERE dataset_id IS NULL OR gene_id IN (SELECT gene_id FROM _base.dataset_genes WHERE input_id = dataset_id)
),
reached AS (
    SELECT module_id, regulator_index, any_value(regulator) AS regulator, list_sort(list(gene_id)) AS targets
    FROM equal_seeds JOIN _base.edges ON target = gene_id
    WHERE input_id = network_id
    GROUP BY module_id, regulator_index
),
walks AS (
    SELECT module_id, regulator, score::FLOAT AS tfrank_score, rank AS tfrank_rank
    FROM _base.tfrank('equal_seeds', true)
    WHERE input_id = network_id
)
SELECT
    module_id, regulator, rank, score, hits, module_size, n_targets, background_size,
    log_p, log_p_adjusted, targets, tfrank_score, tfrank_rank
FROM _base.test_regulators(sets, network_id, dataset_id)
JOIN reached USING (module_id, regulator_index)
LEFT JOIN walks USING (module_id, regulator);
