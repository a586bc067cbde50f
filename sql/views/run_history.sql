-- One row: an input that changed between a run and the one before it, of the same miner and data set.
CREATE OR REPLACE VIEW run_history AS
SELECT dataset, miner, old_run_id, new_run_id, input, old_value, new_value
FROM _base.successive_runs
JOIN _base.changed_inputs('_base.successive_runs') USING (old_run_id, new_run_id);
