-- One row: a run, with its number of modules. $dataset, $miner, $run_ids: null or empty for all.
SELECT run_id, dataset, miner, count(module_id) AS n_modules, seed, created_at, account, params
FROM runs LEFT JOIN (SELECT run_id, module_id FROM modules) USING (run_id)
WHERE dataset = coalesce($dataset, dataset)
    AND miner = coalesce($miner, miner)
    AND (len($run_ids::INTEGER[]) = 0 OR list_contains($run_ids::INTEGER[], run_id))
GROUP BY ALL
ORDER BY run_id;
