-- One row: a significant regulator whose TFRank score for each gene of a module most exceeds its score for
-- each gene of the data set. $module_ids: a list. $input_id: the data set. $limit: how many in a network.
WITH everything AS MATERIALIZED (
    SELECT DISTINCT gene_id, 1::DOUBLE AS mass FROM _base.dataset_genes WHERE input_id = $input_id
)
SELECT
    module_id, network, regulators.symbol,
    (tfrank_score / module_size) / (usual.score / background_size) AS times_usual
FROM regulators JOIN _base.tfrank('everything', false) AS usual USING (network, regulator)
WHERE module_id IN (SELECT unnest($module_ids)) AND p_adjusted <= _base.significant() AND times_usual > 1
QUALIFY row_number() OVER (PARTITION BY module_id, network ORDER BY times_usual DESC, regulator) <= $limit
ORDER BY module_id, network, times_usual DESC;
