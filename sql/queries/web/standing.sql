-- One row: a run, and whether its data set has been replaced or its miner has run again since.
SELECT
    run_id, dataset, dataset_version, datasets.version AS current_version,
    if(dataset_version < datasets.version, 'replaced version', 'current version') AS status, is_latest
FROM runs JOIN datasets USING (dataset);
