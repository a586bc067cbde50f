-- One row: a significant regulator of one of the chosen modules. $module_ids: a list.
SELECT
    module_id, network, regulator, symbol, rank, hits, module_size, n_targets, background_size,
    p_value, p_adjusted, log10_p, tfrank_rank
FROM regulators
WHERE module_id IN (SELECT unnest($module_ids::INTEGER[])) AND p_adjusted <= 0.05
ORDER BY module_id, network, rank;
