-- One row: the latest run of a miner on one version of a data set. $input_id: that version.
SELECT *
FROM runs
WHERE run_id IN (SELECT max(run_id) FROM _base.runs WHERE input_id = $input_id GROUP BY miner)
ORDER BY run_id;
