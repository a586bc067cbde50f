-- One row: the run before one of some runs, which is new_run_id. $run_ids: a list.
SELECT runs.*, new_run_id
FROM runs JOIN _base.successive_runs ON run_id = old_run_id
WHERE list_contains($run_ids::INTEGER[], new_run_id)
ORDER BY new_run_id;
