-- One row: a significant regulator of one of the chosen modules, with its targets there.
-- $module_ids: a list.
WITH significant AS MATERIALIZED (
    FROM regulators WHERE module_id IN (SELECT unnest($module_ids::INTEGER[])) AND p_adjusted <= _base.significant()
),
target_genes AS (
    SELECT module_id, network, regulator, array_to_string(list_sort(list(coalesce(symbol, gene_id))), ', ') AS genes
    FROM (SELECT module_id, network, regulator, unnest(targets) AS gene_id FROM significant)
    LEFT JOIN _base.symbols USING (gene_id)
    GROUP BY ALL
)
SELECT
    module_id, network, regulator, symbol, rank, hits, module_size, n_targets, background_size,
    p_value, p_adjusted, log10_p, tfrank_rank, genes
FROM significant LEFT JOIN target_genes USING (module_id, network, regulator)
ORDER BY module_id, network, rank;
