-- One row: a module of the latest run of a miner, on the version of a data set that was mined last.
CREATE OR REPLACE VIEW latest_modules AS
SELECT * FROM modules
WHERE run_id IN (
    SELECT run_id FROM runs
    QUALIFY is_latest AND dataset_version = max(dataset_version) OVER (PARTITION BY dataset)
);
