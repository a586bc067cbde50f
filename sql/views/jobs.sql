-- One row: a task that `modstore sync` carried out, or failed at.
CREATE OR REPLACE VIEW jobs AS
SELECT
    job_id, kind, name, file, status, detail, started_at, seconds, run_ids,
    job_id = max(job_id) OVER (PARTITION BY kind, name) AS is_latest
FROM _base.jobs;
