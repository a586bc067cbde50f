-- One row: a module's best regulators in one network, in one condition at one time.
-- $module_ids: a list. $limit: how many regulators.
SELECT
    module_id, network, condition, time,
    list(regulator ORDER BY rank) AS regulators,
    list(symbol ORDER BY rank) AS symbols,
    list(score ORDER BY rank) AS scores
FROM snapshots
WHERE list_contains($module_ids::INTEGER[], module_id) AND rank <= $limit
GROUP BY ALL
ORDER BY module_id, network, condition, time;
