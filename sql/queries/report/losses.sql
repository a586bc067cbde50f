-- One row: a reason why genes were left out, on import or by a run. $input_id. $run_ids: a list.
SELECT
    coalesce(miner, 'import') AS step,
    reason,
    count(condition) AS n_conditions,
    min(len(genes)) AS fewest,
    max(len(genes)) AS most
FROM _base.left_out AS lost LEFT JOIN _base.runs USING (run_id)
WHERE lost.input_id = $input_id AND (run_id IS NULL OR run_id IN (SELECT unnest($run_ids)))
GROUP BY run_id, miner, reason
ORDER BY run_id NULLS FIRST, most DESC, reason;
