-- One row: one miner applied to one version of a data set. Runs never change.
CREATE OR REPLACE VIEW runs AS
SELECT
    runs.run_id,
    inputs.name AS dataset,
    runs.miner,
    runs.params,
    runs.seed,
    runs.version,
    runs.created_at,
    runs.account,
    inputs.version AS dataset_version,
    inputs.sha256 AS dataset_sha256,
    inputs.options AS dataset_options,
    runs.run_id = max(runs.run_id) OVER (PARTITION BY inputs.name, runs.miner) AS is_latest
FROM _base.runs AS runs
JOIN _base.inputs AS inputs USING (input_id);
