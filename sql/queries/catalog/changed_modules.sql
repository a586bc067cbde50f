-- One row: what became of a module between two runs. $old_run_ids, $new_run_ids: lists of one length.
WITH asked AS (
    SELECT unnest($old_run_ids::INTEGER[]) AS old_run_id, unnest($new_run_ids::INTEGER[]) AS new_run_id
)
SELECT miner, changes.*
FROM _base.compare_pairs('asked') AS changes JOIN _base.runs ON run_id = new_run_id
ORDER BY new_run_id, new_module_id, old_module_id;
