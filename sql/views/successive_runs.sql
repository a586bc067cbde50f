-- One row: a run, and the one before it of the same miner on any version of the same data set.
CREATE OR REPLACE VIEW _base.successive_runs AS
SELECT dataset, miner, lag(run_id) OVER (PARTITION BY dataset, miner ORDER BY run_id) AS old_run_id,
    run_id AS new_run_id
FROM main.runs
QUALIFY old_run_id IS NOT NULL;
