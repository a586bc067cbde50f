-- One row: a condition of another data set in which a module's genes respond, at the time of their
-- strongest score. Those that could not be tested come last. $module_id. $dataset: its own. $limit.
SELECT
    dataset, condition,
    CASE WHEN reference IN ('first', 'zero', condition) THEN 'its start' ELSE reference END AS against,
    CASE WHEN score > 0 THEN 'up' ELSE 'down' END AS direction,
    score, time AS peak, time_unit, n_genes, log10_p_adjusted
FROM module_activity($module_id)
JOIN (
    SELECT name AS dataset, time_unit, reference FROM _base.datasets JOIN _base.inputs USING (input_id) WHERE is_current
) USING (dataset)
WHERE dataset <> $dataset AND coalesce(p_adjusted <= _base.significant(), true)
QUALIFY row_number() OVER (PARTITION BY dataset, condition ORDER BY p_adjusted IS NULL, abs(score) DESC, time) = 1
ORDER BY p_adjusted IS NULL, abs(score) DESC, dataset, condition
LIMIT $limit;
