-- One row: how many runs have newly come to follow another. Forgets those that no longer do.
DELETE FROM _base.history
WHERE (old_run_id, new_run_id) NOT IN (SELECT (old_run_id, new_run_id) FROM _base.successive_runs);

CREATE OR REPLACE TEMP TABLE uncompared AS
SELECT old_run_id, new_run_id FROM _base.successive_runs
ANTI JOIN _base.history USING (old_run_id, new_run_id);

SELECT count(*) AS n_pairs FROM uncompared;
