-- One row: an input that differs between two runs. $old_run_ids, $new_run_ids: lists of one length.
WITH asked AS (
    SELECT unnest($old_run_ids::INTEGER[]) AS old_run_id, unnest($new_run_ids::INTEGER[]) AS new_run_id
)
SELECT miner, changes.*
FROM _base.changed_inputs('asked') AS changes JOIN _base.runs ON run_id = new_run_id
ORDER BY new_run_id, input;
